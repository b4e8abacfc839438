"""Why a unit may not shoot, or not at some target, in a player's words."""

from wartable.engine.answers import Fault
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.shooting.field_of_fire import SPENT, UNSEEN, FieldOfFire, distant_shots, fields_of_fire
from wartable.rulesets.hh3.shooting.guns import guns_of
from wartable.rulesets.hh3.shooting.manner import AIMED
from wartable.rulesets.hh3.shooting.shots import circumstances, licence
from wartable.rulesets.hh3.shooting.terms import FiringFact
from wartable.rulesets.hh3.sight import can_see

TARGETING = "Select Target Unit"
WHO_CAN_SHOOT = "Attack Sub-phase"
_ANY_TARGET = frozenset({FiringFact.TITANIC_TARGET})


def why_silent(battle: Battle3e, unit: Unit) -> Fault | None:
    """Why a unit may not be selected to shoot; None if it may."""
    if not battle.on_table(unit):
        return Fault(WHO_CAN_SHOOT, "it is not on the table")
    facts, faults = circumstances(battle, unit, AIMED), []
    for gun in (gun for model in battle.kinds(unit) for gun in guns_of(battle, model)):
        for mode in gun.weapon.ranged_modes:
            if not isinstance(verdict := licence(battle, gun, mode, AIMED, facts, _ANY_TARGET), Fault):
                return None
            faults.append(verdict)
    return Fault(faults[0].rule, "it may not shoot") if faults else Fault(WHO_CAN_SHOOT, "it has no ranged weapon")


def why_not_shoot(battle: Battle3e, unit: int, target: int | None) -> Fault | None:
    """The same, or why it may not shoot at a target."""
    firer = battle.units[unit]
    if fault := why_silent(battle, firer):
        return fault
    if target is None:
        has_a_target = fields_of_fire(battle, firer) or distant_shots(battle, firer)
        return None if has_a_target else Fault(TARGETING, "it has no target in range and in sight")
    enemy = battle.units[target]
    if enemy not in battle.enemies_of(firer.player):
        return Fault(TARGETING, "the target must be an enemy on the table")
    if battle.is_engaged(enemy):
        return Fault(TARGETING, "the target is locked in combat")
    if lines := FieldOfFire(battle, firer, enemy):
        return None
    if not can_see(battle, firer, enemy):
        return Fault(UNSEEN.rule, "no model can see the target")
    gun, fault = max(lines.silenced.items(), key=lambda each: max(mode.max_range for mode in each[0].weapon.modes))
    return Fault(fault.rule, f"the {gun.weapon.name} cannot be fired: {fault.reason}")


def account_for_silent_guns(battle: Battle3e, unit: Unit, target: Unit) -> None:
    """Tell why each weapon that a unit cannot fire at its target is silent, unless it is simply spent."""
    for gun, fault in FieldOfFire(battle, unit, target).silenced.items():
        if fault is not SPENT:
            battle.tell(NotApplied(fault.reason, unit.id, rule=gun.label))
