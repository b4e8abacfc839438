"""The ways of arriving from Reserve, and which of them a unit is committed to."""

from enum import Enum

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import with_passengers
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import all_may, disperse
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.missions.terms import FROM_RESERVE, HELD_BACK, Arrival
from wartable.table.marching import Steps

_COMMITTED = Note("is committed to a Reserves Action", Lasts.BATTLE)
DUE = Note("is due to arrive", Lasts.PHASE)


class ReservesAction(Enum):
    """A way for several units to arrive together, on one roll."""

    DROP_POD = "Drop Pod Assault"
    SUBTERRANEAN = "Subterranean Assault"
    DEEP_STRIKE = "Deep Strike Assault"
    FLANKING = "Flanking Assault"

    def commit(self, battle: HeresyBattle, unit: Unit) -> None:
        """Assign a unit to this action."""
        battle.note(unit, _COMMITTED.about(self.value))

    def includes(self, unit: Unit) -> bool:
        """Whether a unit is assigned to this action."""
        return _COMMITTED.about(self.value).on(unit)

    def is_open_to(self, battle: HeresyBattle, unit: Unit) -> bool:
        """Whether a unit's rules let it take part."""
        ranges_ahead = self is ReservesAction.FLANKING and any(
            has_or_carries(battle, unit, act) for act in (Arrival.INFILTRATE, Arrival.SCOUT)
        )
        return ranges_ahead or all_may(battle, unit, _NEEDS[self])


_NEEDS = {
    ReservesAction.DROP_POD: Arrival.DROP_IN,
    ReservesAction.SUBTERRANEAN: Arrival.BURROW,
    ReservesAction.DEEP_STRIKE: Arrival.DEEP_STRIKE,
    ReservesAction.FLANKING: Arrival.OUTFLANK,
}


def action_of(unit: Unit) -> ReservesAction | None:
    """The Reserves Action that a unit is assigned to."""
    return next((action for action in ReservesAction if action.includes(unit)), None)


def has_or_carries(battle: HeresyBattle, unit: Unit, act: str) -> bool:
    """Whether a rule allows something to a model of a unit or, if that is a Dedicated Transport, to one inside it."""
    units = with_passengers(battle, unit) if battle.parent(unit) else [unit]
    return any(battle.allows(each, act) for each in units)


def arrive(battle: HeresyBattle, unit: Unit, steps: Steps, *, rule: str) -> list[Unit]:
    """Set a unit down from Reserve. Returns the units that are on the table as a result."""
    for note in (HELD_BACK, DUE, *(_COMMITTED.about(action.value) for action in ReservesAction)):
        unit.notes.pop(note.name, None)
    battle.deploy(unit, steps, rule=rule)
    for each in with_passengers(battle, unit):
        battle.give(each, FROM_RESERVE)
    for part in mission_of(battle).rules:
        part.on_arrival(battle, unit, rule)
    return disperse(battle, unit)
