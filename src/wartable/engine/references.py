"""Checks that a record's events speak only of players, units and models that its battle has."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from wartable.engine import events
from wartable.engine.events import Event
from wartable.engine.record import DamagedRecordError, History
from wartable.engine.retelling import muster_of
from wartable.engine.setup import Setup

_FIELDS = {
    "player": ("player",),
    "unit": ("unit", "units", "target", "targets", "against", "by"),
    "model": ("model", "models"),
    "piece": ("piece",),
}
"""The fields in which events of any kind give ids."""
_WITH_STEPS = (events.Deployed, events.Moved, events.Rearranged)
_WITH_PARTS = (events.Wounded, events.Healed)


def check_references(setup: Setup, history: Sequence[Event], source: str) -> None:
    """Refuse events that cannot be retold. Whether they keep to the rules is for the audit to say."""
    muster = muster_of(history)
    counts = {"player": len(setup.armies), "unit": len(muster.units), "model": len(muster.models)}
    counts["piece"] = len(setup.table.terrain)
    if setup.teams and len(setup.teams) != len(setup.armies):
        raise damaged(source, "its teams do not match its armies")
    if {seat.player for seat in setup.seats} != set(range(len(setup.armies))):
        raise damaged(source, "its seats do not match its armies")
    for index, event in enumerate(history):
        if flaw := _flaw(event, muster, counts):
            raise damaged(source, f"event {index} {flaw}", History(setup, tuple(history[:index])))


def damaged(source: str, cause: str, sound: History | None = None) -> DamagedRecordError:
    """The error for a record that can be read, but not believed."""
    return DamagedRecordError(f"{source}: the record is damaged: {cause}. Use a copy that has not been edited.", sound)


def _flaw(event: Event, muster: events.Mustered, counts: Mapping[str, int]) -> str:
    for what, number in _references(event):
        if number not in range(counts[what]):
            return f"speaks of {what} {number}, and the battle has none"
    if isinstance(event, _WITH_STEPS) and not all(path for _, path in event.steps):
        return "moves a model along no path"
    if isinstance(event, _WITH_PARTS) and event.part not in ("", *dict(muster.models[event.model].parts)):
        return "speaks of a part that its model does not have"
    return ""


def _references(event: Event) -> Iterator[tuple[str, int]]:
    match event:
        case events.Mustered():
            yield from (("player", card.player) for card in event.units)
            yield from (("unit", card.unit) for card in event.models)
        case events.Tested():  # what it is `against` is a characteristic
            yield "unit", event.unit
        case events.MarkersHeld():
            yield from (("player", player) for _, player in event.holders)
        case events.Ended():
            yield from (("player", player) for player in event.outcome.winners)
        case _:
            for what, field in _id_fields(event.__struct_fields__):
                for number in _ids(getattr(event, field)):
                    yield what, number
            yield from (("model", step.model) for step in getattr(event, "steps", ()))


@cache
def _id_fields(present: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(what, field) for what, fields in _FIELDS.items() for field in fields if field in present]


def _ids(value: int | tuple[int, ...] | None) -> tuple[int, ...]:
    return (value,) if isinstance(value, int) else value or ()
