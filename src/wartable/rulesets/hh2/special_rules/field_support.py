"""The tools of Apothecaries, medicae, Techmarines and gunners."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, ModifyRoll, Scope, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.wargear_terms import OCCUPIED, REPAIR_ROLL, UNCREWED, GearFact, GearQuantity, GearRoutine

_PATIENT = all_of(any_of(bearer_has("Infantry"), bearer_has("Cavalry")), unless(bearer_has("Artillery")))


@special_rule("Narthecium")
def narthecium() -> Effects:
    return [Grant("Feel No Pain (5+)", when=_PATIENT, scope=Scope.ANY)]


@special_rule("Auto-medicus")
def auto_medicus() -> Effects:
    return [Grant("Feel No Pain (6+)", when=_PATIENT, scope=Scope.ANY)]


@special_rule("Repair")
def repair() -> Effects:
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, GearRoutine.REPAIR)]


@special_rule("Battlesmith")
def battlesmith(on: int) -> Effects:
    return [Trigger(Timing.INSTEAD_OF_SHOOTING, GearRoutine.BATTLESMITH), Modify(GearQuantity.BATTLESMITH, add=on)]


@special_rule("Servo-arm")
def servo_arm() -> Effects:
    return [Modify(AssaultQuantity.SERVO_ARM, add=1)]


@special_rule("Machinator Array")
def machinator_array() -> Effects:
    """Its flamer and its meltagun are already among its bearer's weapons."""
    return [Modify(AssaultQuantity.MACHINATOR_ARRAY, add=2), ModifyRoll(REPAIR_ROLL, by=2)]


@special_rule(OCCUPIED.name)
def otherwise_occupied() -> Effects:
    return [Forbid(Act.SHOOT)]


@special_rule("Legion Artillerists")
def legion_artillerists() -> Effects:
    return [
        Trigger(Timing.START_OF_PHASE, GearRoutine.CREW_THE_GUNS),
        Allow(Act.PASS_PINNING_TESTS, when=GearFact.FULLY_CREWED),
        Modify(Stat.LD, add=1, when=all_of(GearFact.GUNNER, GearFact.FULLY_CREWED)),
    ]


@special_rule(UNCREWED.name)
def without_a_gunner() -> Effects:
    return [Forbid(Act.SHOOT)]
