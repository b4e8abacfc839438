"""The rules that keep a model from harm, and what becomes of one when they fail."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Effects, Ignore, Incoming, Mitigate, Modify, Trait
from wartable.rulesets.hh3.attacks.terms import AttackFact, AttackQuantity, weapon_has
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans.terms import VOID_SHIELDS


@special_rule("Feel No Pain")
def feel_no_pain(on: int) -> Effects:
    return [Mitigate(on, when=unless(AttackFact.GLANCING))]


@special_rule("Shrouded")
def shrouded(on: int) -> Effects:
    hidden = unless(Fact.MELEE, Fact.OVERWATCH, AttackFact.HAZARD, AttackFact.SCANNED)
    return [
        Mitigate(on, when=all_of(hidden, unless(AttackFact.SEARCHLIT))),
        Mitigate(min(6, on + 1), when=all_of(hidden, AttackFact.SEARCHLIT)),
    ]


@special_rule("Searchlights", "Searchlight")
def searchlights() -> Effects:
    return [Trait(AttackFact.SEARCHLIT, when=all_of(Fact.SHOOTING, unless(AttackFact.UNSEEN))), Ignore("Shrouded")]


@special_rule("Eternal Warrior")
def eternal_warrior(by: int) -> Effects:
    return [Modify(AttackQuantity.DAMAGE_SUFFERED, add=-by)]


@special_rule("Reinforced Structure")
def reinforced_structure(by: int) -> Effects:
    """It is proof against weapons, and not against a fall or an explosion."""
    heavy_enough = weapon_has("Strategic"), weapon_has("Ordnance"), AttackFact.HAZARD
    return [Modify(AttackQuantity.DAMAGE_SUFFERED, add=-by, when=unless(*heavy_enough))]


@special_rule("Flare Shield")
def flare_shield() -> Effects:
    return [Incoming(Trait(AttackFact.FLARE_SHIELDED))]


@special_rule("Void Shields", "Void Shield")
def void_shields(count: int) -> Effects:
    return [Modify(VOID_SHIELDS, add=count)]


@special_rule("Explodes")
def explodes(on: int) -> Effects:
    return [Modify(AttackQuantity.EXPLODES_ON, to=on)]
