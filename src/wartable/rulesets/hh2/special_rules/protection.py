"""The special rules that keep a model alive."""

from wartable.effects.conditions import any_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Effects,
    Forbid,
    Mitigate,
    Modify,
    Save,
    Trigger,
)
from wartable.rulesets.hh2.shooting.terms import NIGHT_VISION
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import (
    INVULNERABLE,
    Act,
    Fact,
    Quantity,
    Timing,
)
from wartable.rulesets.hh2.vehicles.damage_terms import GLANCING, PENETRATING
from wartable.rulesets.hh2.wound_terms import WoundAct, WoundQuantity, WoundRoutine, WoundTrait

SHROUDING_WORKS = unless(Fact.MELEE, Fact.IGNORES_COVER, Fact.OVERHEATING, NIGHT_VISION, WoundTrait.NO_SHROUDING)


@special_rule("Feel No Pain")
def feel_no_pain(on: int) -> Effects:
    return [Mitigate(on, when=unless(Fact.INSTANT_DEATH, GLANCING, PENETRATING))]


@special_rule("Shrouded")
def shrouded(on: int = 6) -> Effects:
    return [Mitigate(on, when=SHROUDING_WORKS)]


@special_rule("Eternal Warrior")
def eternal_warrior() -> Effects:
    return [Forbid(Act.DIE_INSTANTLY)]


@special_rule("Battle-hardened")
def battle_hardened(bonus: int = 1) -> Effects:
    return [Modify(Quantity.INSTANT_DEATH_TOUGHNESS, add=bonus)]


@special_rule("Adamantium Will")
def adamantium_will(on: int = 5) -> Effects:
    return [Save(INVULNERABLE, on, when=any_of(Fact.FORCE, WoundTrait.PSYCHIC))]


@special_rule("It Will Not Die")
def it_will_not_die(on: int) -> Effects:
    return [Modify(WoundQuantity.REGENERATE_ON, to=on), Trigger(Timing.END_OF_TURN, WoundRoutine.REGENERATE)]


@special_rule("Atomantic Deflector")
def atomantic_deflector() -> Effects:
    return [Save(INVULNERABLE, 5), Allow(WoundAct.BLUNT_INSTANT_DEATH), Allow(WoundAct.DIE_EXPLOSIVELY)]


@special_rule("Æthereal Invulnerability", "Aethereal Invulnerability")
def aethereal_invulnerability(on: int) -> Effects:
    return [Save(INVULNERABLE, on, when=unless(Fact.FORCE))]


@special_rule("Malefic Aegis")
def malefic_aegis(on: int) -> Effects:
    return [Save(INVULNERABLE, on)]


@special_rule("Swarm")
def swarm() -> Effects:
    return [Modify(WoundQuantity.WOUNDS_LOST, times=2, when=any_of(Fact.BLAST, Fact.TEMPLATE))]
