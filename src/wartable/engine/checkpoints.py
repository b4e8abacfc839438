"""Whether a battle can go on from a record's checkpoint, and whether it has come to the same place."""

from collections.abc import Iterable

import msgspec

from wartable.engine import agenda, events
from wartable.engine.events import Event
from wartable.engine.record import Record
from wartable.engine.state import State
from wartable.errors import BadInputError

_LASTING = (
    events.Deployed,
    events.Moved,
    events.Withdrawn,
    events.Joined,
    events.Parted,
    events.TerrainAdded,
    events.TerrainRemoved,
    events.TerrainAltered,
    events.Wounded,
    events.Healed,
    events.ShieldsChanged,
    events.Slain,
    events.Returned,
    events.StatusChanged,
    events.Scored,
    events.ZonesDrawn,
    events.ZoneClaimed,
    events.ZoneExtended,
    events.MarkerPlaced,
    events.MarkerRemoved,
    events.TokenPlaced,
    events.TokenRemoved,
)
_UNCREDITED: dict[type[Event], dict[str, object]] = {events.Slain: {"by": None}, events.Scored: {"units": ()}}


def check_resumable(record: Record, opening: State) -> None:
    """Raise BadInputError if a checkpoint does not belong to its record's battle, whose first state is given."""
    if flaw := _flaw(record, opening):
        raise BadInputError(f"The record is damaged, and its battle cannot go on: {flaw}. Use an unedited copy.")


def consequences(history: Iterable[Event]) -> list[Event]:
    """The events that change the battle, apart from their wording and who has the credit."""
    lasting = (event for event in history if isinstance(event, _LASTING))
    return [msgspec.structs.replace(event, rule="", **_UNCREDITED.get(type(event), {})) for event in lasting]


def _flaw(record: Record, opening: State) -> str:
    checkpoint, state = record.checkpoint, record.checkpoint.state
    if not 1 <= checkpoint.events <= len(record.events):
        return "events are missing"
    if _forces(state) != _forces(opening) or any(
        sorted(unit.models) != [model.id for model in state.models if model.unit == unit.id and not model.slain]
        for unit in state.units
        if opening.units[unit.id].models  # terrain has none until it is attacked
    ):
        return "its units are not those of its armies"
    if any(model.unit not in range(len(state.units)) for model in state.models):
        return "a model is in no unit"
    if unknown := [task.name for task in state.agenda if not agenda.is_known(task)]:
        return f"there is no such step as '{unknown[0]}'"
    if bool(state.agenda) == bool(state.outcome):
        return "it is neither over nor under way"
    if any((index == 0) != (each.answer is None) for index, each in enumerate(checkpoint.exchanges)):
        return "an answer is missing"
    return ""


def _forces(state: State) -> object:
    units = [(unit.id, unit.player in state.order) for unit in state.units]  # a unit can change sides
    return len(state.players), sorted(state.order), units, [model.id for model in state.models]
