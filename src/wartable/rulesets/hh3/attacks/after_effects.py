"""What waits for the end of a Shooting Attack or an Initiative Step: the Vehicle Damage Table, Shock and Phage."""

from wartable.dice import D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Marked, Model, Unit
from wartable.rulesets.hh3.attacks.terms import (
    GLANCES,
    HURRIED_GLANCES,
    HURT_BY,
    JOLTED,
    OVERKILL,
    SAPPED,
    AttackAct,
    sapped,
)
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import PINNED, STUNNED, SUPPRESSED, TACTICAL_STATUSES

RULE = "Vehicle Damage Table"
VEHICLE_DAMAGE = "vehicle damage"
"""The purpose of its die."""
VEHICLE_DAMAGE_TABLE = STUNNED, STUNNED, PINNED, PINNED, SUPPRESSED, SUPPRESSED


def roll_for_glances(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """Roll on the Vehicle Damage Table for each Glancing Hit that a Vehicle has taken, for as long as it lasts."""
    for vehicle in battle.models_of(unit):
        for note in (GLANCES, HURRIED_GLANCES):
            for _ in range(_collect(vehicle, note)):
                if vehicle.wounds:
                    yield from _glance(battle, vehicle, gives_a_status=note is GLANCES)


def leave_marks(battle: Battle3e, unit: Unit) -> None:
    """Give the survivors of an attack the statuses that its special rules have earned."""
    for model in battle.models_of(unit):
        model.notes.pop(OVERKILL.name, None)
    if not any(name.startswith((JOLTED.name, SAPPED.name)) for name in unit.notes):
        return
    for status in TACTICAL_STATUSES:
        if _collect(unit, JOLTED.about(status.name)) and battle.allows(unit, AttackAct.BE_SHOCKED):
            afflict(battle, unit, status, rule="Shock")
    for stat in Stat:
        if _collect(unit, SAPPED.about(stat)) and unit.models:
            battle.give(unit, sapped(stat), rule="Phage")


def hurt_by(battle: Battle3e, model: Model) -> Unit | None:
    """The last unit to get past a model's saves in this turn."""
    by = HURT_BY.of(model)
    return None if by is None else battle.units[by]


def _glance(battle: Battle3e, vehicle: Model, *, gives_a_status: bool) -> Procedure[None]:
    unit, by = battle.unit_of(vehicle.id), hurt_by(battle, vehicle)
    if rule := battle.allows(vehicle.id, AttackAct.SHRUG_OFF_GLANCES):
        battle.wound(vehicle, 1, rule=f"a Glancing Hit on a {rule.removesuffix(' Sub-type')}", by=by)
        return
    status = VEHICLE_DAMAGE_TABLE[(yield from roll(battle, by or unit, D6, VEHICLE_DAMAGE, rule=RULE)) - 1]
    if status.on(unit):
        battle.tell(Noted(f"is already {status.name}", unit.id, rule=RULE))
        battle.wound(vehicle, 1, rule=RULE, by=by)
    elif gives_a_status:
        afflict(battle, unit, status, rule=RULE)
    else:
        battle.tell(NotApplied(f"volleys and Reactions leave nothing {status.name}", unit.id, rule=RULE))


def _collect(marked: Marked, note: Note) -> int:
    mark = marked.notes.pop(note.name, None)
    return mark.value if mark else 0
