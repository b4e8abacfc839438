"""Cuts a battle into the scenes that a replay steps through."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct

from wartable.engine import events
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.events import Event, Mustered
from wartable.engine.narration.lines import Kind, Line
from wartable.engine.narration.names import Names
from wartable.engine.picture import Picture, PicturedUnit
from wartable.engine.retelling import Retelling, muster_of
from wartable.engine.setup import Setup

_DRAWN = (
    events.Moved,
    events.Declared,
    events.Reacted,
    events.WeaponUsed,
    events.AreaCovered,
    events.Wounded,
    events.ShieldsChanged,
    events.Slain,
    events.Scored,
)


class Cards(Struct, frozen=True):
    """What never changes about the armies, with the names that the report gives them."""

    armies: tuple[str, ...]
    units: tuple[UnitCard, ...]
    models: tuple[ModelCard, ...]


def cards_of(setup: Setup, muster: Mustered) -> Cards:
    """A battle's cards."""
    names = Names(setup, muster)
    units = (msgspec.structs.replace(card, name=name) for card, name in zip(muster.units, names.units, strict=True))
    return Cards(names.armies, tuple(units), muster.models)


class Scene(Struct, frozen=True):
    """One deed with its dice and casualties, and how it changes the Picture that the scene before it left."""

    lines: tuple[Line, ...]
    last_event: int
    drawn: tuple[Event, ...]
    """Those of its events that show on the table."""
    changed: dict[str, object]
    """The Picture's fields that have new values, but for its units."""
    units: tuple[PicturedUnit, ...]
    """The units that are not as they were."""
    gone: tuple[int, ...]
    """The units that are in the Picture no more."""


def scenes_of(setup: Setup, history: Sequence[Event], report: Sequence[Line]) -> Iterator[Scene]:
    """Scenes that between them hold every line of a report and every event, in order."""
    return Cutter(setup, muster_of(history)).cut(history, report)


class Cutter:
    """Cuts a battle into scenes as it goes on."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        self._told = Retelling(setup, muster)
        self._shown: Picture | None = None
        self._followed = 0

    def cut(self, history: Sequence[Event], report: Sequence[Line]) -> Iterator[Scene]:
        """The scenes for the next lines of the report, given all the events so far."""
        for start, end in pairwise([*_openings(report), len(report)] if report else ()):
            lines = tuple(report[start:end])
            last = max(index for line in lines for index in line.events) if end < len(report) else len(history) - 1
            yield self._scene(lines, history[self._followed : last + 1])

    def _scene(self, lines: tuple[Line, ...], happened: Sequence[Event]) -> Scene:
        self._followed += len(happened)
        for event in happened:
            self._told.follow(event)
        before, after = self._shown, self._told.picture()
        self._shown = after
        drawn = tuple(event for event in happened if isinstance(event, _DRAWN))
        return Scene(lines, self._followed - 1, drawn, _changed_fields(before, after), *_changed_units(before, after))


def _openings(report: Sequence[Line]) -> Iterator[int]:
    """The lines that begin a scene. A heading goes with what follows it, and a detail with what it is about."""
    yield 0
    for index, (previous, line) in enumerate(pairwise(report), start=1):
        if line.kind not in (Kind.PREFACE, Kind.DETAIL) and previous.kind not in (Kind.ROUND, Kind.PHASE):
            yield index


def _changed_fields(before: Picture | None, after: Picture) -> dict[str, object]:
    fields = msgspec.structs.asdict(after).items()
    return {name: value for name, value in fields if name != "units" and value != getattr(before, name, None)}


def _changed_units(before: Picture | None, after: Picture) -> tuple[tuple[PicturedUnit, ...], tuple[int, ...]]:
    were = {unit.id: unit for unit in before.units} if before else {}
    changed = tuple(unit for unit in after.units if were.get(unit.id) != unit)
    return changed, tuple(sorted(were.keys() - {unit.id for unit in after.units}))
