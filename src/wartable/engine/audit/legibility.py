"""Refuses a record that is too damaged to be measured."""

from collections.abc import Iterator, Sequence

from wartable.engine.bounds import is_sane
from wartable.engine.events import Event, TerrainAdded, TerrainAltered, ZoneExtended, ZonesDrawn
from wartable.engine.references import check_references, damaged
from wartable.engine.setup import Setup
from wartable.table.measure import Outline

_SOURCE = "The audit cannot be made"


def check_legible(setup: Setup, history: Sequence[Event], source: str = _SOURCE) -> None:
    """Raise BadInputError unless every id exists, every number is of a sane size and every outline has corners."""
    check_references(setup, history, source)
    places = {"its set-up": (setup.armies, setup.table)} | {f"event {at}": each for at, each in enumerate(history)}
    for place, content in places.items():
        if not is_sane(content):
            raise damaged(source, f"{place} has a number that no battle has")
    if any(len(outline) < 3 for outline in _outlines(setup, history)):
        raise damaged(source, "a zone or a piece of terrain has fewer than three corners")


def _outlines(setup: Setup, history: Sequence[Event]) -> Iterator[Outline]:
    later = (event.terrain for event in history if isinstance(event, TerrainAdded | TerrainAltered))
    for piece in (*setup.table.terrain, *later):
        yield piece.outline
        yield from (solid.outline for solid in piece.solids)
        yield from (floor.outline for floor in piece.floors)
    yield from (zone.outline for event in history if isinstance(event, ZonesDrawn) for zone in event.zones)
    yield from (event.outline for event in history if isinstance(event, ZoneExtended))
