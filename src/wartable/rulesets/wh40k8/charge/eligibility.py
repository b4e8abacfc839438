"""Which units may charge, and at what."""

from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.mobility import is_mobile
from wartable.rulesets.wh40k8.fight.reach import out_of_reach
from wartable.rulesets.wh40k8.fight.terms import BEGAN_ENGAGED, CHARGE_RANGE, DECLARED_A_CHARGE, MeleeAct
from wartable.rulesets.wh40k8.terms import ADVANCED, FELL_BACK, Act
from wartable.table.measure import within

RULE = "Declare Charge"


def why_it_stays(battle: Battle40k, unit: Unit) -> Fault | None:
    """What keeps a unit from charging anything at all."""
    if not battle.on_table(unit):
        return Fault(RULE, "it is not on the table")
    if rule := battle.forbids(unit, Act.CHARGE):
        return Fault(rule, "it may not charge")
    reasons = (
        (DECLARED_A_CHARGE.on(unit), "it has already been chosen to charge in this phase"),
        (ADVANCED.on(unit) and not battle.allows(unit, MeleeAct.CHARGE_AFTER_ADVANCING), "it Advanced"),
        (FELL_BACK.on(unit) and not battle.allows(unit, MeleeAct.CHARGE_AFTER_FALLING_BACK), "it Fell Back"),
        (BEGAN_ENGAGED.on(unit), 'it began the phase within 1" of an enemy'),
        (battle.is_engaged(unit), 'it is within 1" of an enemy'),
        (not is_mobile(battle, unit), "it cannot move"),
    )
    return next((Fault(RULE, reason) for holds, reason in reasons if holds), None)


def why_not_a_target(battle: Battle40k, unit: Unit, target: Unit) -> Fault | None:
    """What keeps a unit from being a target of another's charge. It need not be visible."""
    if not (battle.on_table(target) and battle.are_enemies(unit.player, target.player)):
        return Fault(RULE, "that is not an enemy on the table")
    if not within(battle.distance(unit, target), CHARGE_RANGE):
        return Fault(RULE, f'it is more than {CHARGE_RANGE}" away')
    rule = out_of_reach(battle, unit, target)
    return Fault(rule, "only a unit that can FLY may charge it") if rule else None


def charge_targets(battle: Battle40k, unit: Unit) -> list[Unit]:
    """The units at which a unit may declare a charge now."""
    if why_it_stays(battle, unit):
        return []
    return [each for each in battle.units_within(unit.models, CHARGE_RANGE) if not why_not_a_target(battle, unit, each)]
