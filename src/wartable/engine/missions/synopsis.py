"""A mission in words, for a real table. It is put together from the wordings of the mission's own parts."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

import shapely
from msgspec import Struct

from wartable.engine.missions.maps import DRAWN_FOR, DeploymentMap
from wartable.table.measure import Outline
from wartable.table.zones import Zone
from wartable.typography import listed


class Clause(Struct, frozen=True):
    """One thing that the players must know."""

    text: str
    name: str = ""


class Section(Struct, frozen=True):
    """The clauses on one topic, in the order of the mission's parts."""

    title: str
    clauses: tuple[Clause, ...]


class Topic(StrEnum):
    """The sections, in order."""

    ARMIES = "The armies"
    SET_UP = "Set-up and deployment"
    FIRST_TURN = "First turn"
    LENGTH = "Length"
    VICTORY = "How it is won"
    SECONDARY = "Secondary objectives"
    SPECIAL = "Special rules"
    STRATAGEMS = "The mission's Stratagems"

    def says(self, text: str, name: str = "") -> "Said":
        """One clause on this topic, which can be added to others. Its text may begin in lower case."""
        return (Entry(self, Clause(text[0].upper() + text[1:], name)),)


class Entry(NamedTuple):
    """A clause, and where it belongs."""

    topic: Topic
    clause: Clause


Said: TypeAlias = tuple[Entry, ...]
Wordings: TypeAlias = Mapping[object, Said | Callable[[Any], Said]]
"""What is said of each part, by its class or, for a plain function, by itself. A part with fields is given to its
wording, which takes its figures from them."""
NOTHING: Said = ()
"""For a part that the core rules or another part's wording cover."""
ON_THE_USUAL_TABLE = f'On a {DRAWN_FOR.width:g}" by {DRAWN_FOR.depth:g}" table, measure from the south-west corner.'


def synopsis(parts: Iterable[object], wordings: Wordings) -> tuple[Section, ...]:
    """The sections for some parts; or none if any has no wording, since half of a mission's rules would mislead."""
    entries: list[Entry] = []
    for part in parts:
        key = getattr(part, "__func__", part) if hasattr(part, "__qualname__") else type(part)
        if (wording := wordings.get(key)) is None:
            return ()
        entries += wording(part) if callable(wording) else wording
    clauses = {topic: tuple(dict.fromkeys(it.clause for it in entries if it.topic is topic)) for topic in Topic}
    return tuple(Section(topic.value, each) for topic, each in clauses.items() if each)


def table_of_maps(maps: Iterable[DeploymentMap]) -> Said:
    """Each after the roll that gives it."""
    rows = (Topic.SET_UP.says(each.gist, f"{roll}: {each.name}") for roll, each in enumerate(maps, start=1))
    return sum(rows, NOTHING)


def laid_out(outline: Outline, across: str = "east", up: str = "north") -> str:
    """An outline as it is measured out: by its extent if it is a rectangle, or else by its corners."""
    area = shapely.Polygon(outline)
    if not area.equals(area.envelope):
        return "corners at " + listed(f'{x:g}" {across} by {y:g}" {up}' for x, y in outline)
    left, bottom, right, top = area.bounds
    return f'{left:g}-{right:g}" {across} and {bottom:g}-{top:g}" {up}'


def zone_in_words(zone: Zone) -> str:
    """Where a zone of a map is, and its player's edges."""
    edges = f", with the {listed(zone.edges)} edge{'s' * (len(zone.edges) > 1)}" if zone.edges else ""
    return laid_out(zone.outline) + edges
