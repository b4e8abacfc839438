"""The special rules that keep a model alive."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import (
    Effects,
    Forbid,
    Mitigate,
    Modify,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import (
    Act,
    Fact,
    Quantity,
)


@special_rule("Feel No Pain")
def feel_no_pain(on: int) -> Effects:
    return [Mitigate(on, when=unless(Fact.INSTANT_DEATH))]


@special_rule("Shrouded")
def shrouded(on: int = 6) -> Effects:
    return [Mitigate(on, when=unless(Fact.MELEE, Fact.IGNORES_COVER, Fact.OVERHEATING))]


@special_rule("Eternal Warrior")
def eternal_warrior() -> Effects:
    return [Forbid(Act.DIE_INSTANTLY)]


@special_rule("Battle-hardened")
def battle_hardened(bonus: int = 1) -> Effects:
    return [Modify(Quantity.INSTANT_DEATH_TOUGHNESS, add=bonus)]
