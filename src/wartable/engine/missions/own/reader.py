"""Reads a mission file's tables, and refuses what could not be played."""

from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import category

import shapely

from wartable.engine.missions.own.offers import MOST_MARKERS, Offer, Part, ground
from wartable.engine.missions.own.plan import Plan, Style
from wartable.errors import BadInputError, naming
from wartable.table.entries import Entry, check_version
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone
from wartable.typography import check_not_misspelt, key_form

VERSION = 1
MOST_ROUNDS = 10
_KEYS = (
    *("version", "ruleset", "style", "name", "briefing", "rounds", "further_rounds", "map", "victory"),
    *("zones", "objectives", "scoring", "rules"),
)
_LONGEST_NAME, _LONGEST_BRIEFING = 60, 1000
_MOST_PARTS = 20


def heading_of(document: Mapping[str, Any]) -> Entry:
    """A file's own keys, if it is of a version that can be read."""
    check_version(document, VERSION, "mission")
    return Entry(document, _KEYS)


def read_plan(entry: Entry, styles: Sequence[Style]) -> Plan:
    """What a file says, in the style that it names or else the first."""
    named = {style.name: style for style in styles}
    style = named[entry.choice("style", named)] if "style" in entry else styles[0]
    table, rounds = Table(*style.like.venue.sizes[0]), entry.whole("rounds", 1, MOST_ROUNDS, style.like.rounds)
    if "map" in entry and "zones" in entry:
        raise BadInputError("it has both a 'map' and 'zones' of its own. Remove one or the other.")
    plan = Plan(
        style,
        _name(entry),
        _words(entry, "briefing", _LONGEST_BRIEFING),
        rounds,
        _further_rounds(entry, style, rounds),
        style.maps[entry.choice("map", style.maps)] if "map" in entry else None,
        _zones(entry, table) if "zones" in entry else (),
        _parts(entry, "objectives", style.objectives, table),
        _parts(entry, "scoring", style.scoring, table),
        _parts(entry, "rules", style.rules, table),
        _victory(entry, style, table),
    )
    _check_together(plan)
    return plan


def _words(entry: Entry, key: str, longest: int) -> str:
    words = entry.text(key)
    if len(words) > longest:
        raise BadInputError(f"'{key}' has {len(words)} characters, and may have at most {longest}.")
    if odd := next((character for character in words if category(character) == "Cc"), None):
        raise BadInputError(f"'{key}' has a character that cannot be shown, {odd!r}. Remove it.")
    return words


def _name(entry: Entry) -> str:
    if name := _words(entry, "name", _LONGEST_NAME):
        return name
    raise BadInputError("'name' is missing.")


def _each(entry: Entry, key: str) -> list[Entry]:
    """The values in a list, each as if it alone were the key's."""
    return [Entry({key: value}, [key]) for value in entry.array(key)]


def _further_rounds(entry: Entry, style: Style, rounds: int) -> tuple[int, ...]:
    key = "further_rounds"
    rolls = tuple(each.whole(key, 2, 6) for each in _each(entry, key))
    if rolls and not style.may_go_on:
        raise BadInputError(f"this ruleset's battles have a fixed length. Remove '{key}'.")
    if rounds + len(rolls) > MOST_ROUNDS:
        raise BadInputError(f"'rounds' and '{key}' come to {rounds + len(rolls)}. A battle has at most {MOST_ROUNDS}.")
    return rolls


def _zones(entry: Entry, table: Table) -> tuple[Zone, ...]:
    zones = []
    for number, values in enumerate(entry.array("zones"), start=1):
        with naming(f"zones {number}"):
            zones.append(_zone(Entry(values, ("name", "outline", "edges")), table))
    if len(zones) != 2:
        raise BadInputError(f"'zones' must have two entries, one for each army, not {len(zones)}.")
    if shapely.Polygon(zones[0].outline).intersection(shapely.Polygon(zones[1].outline)).area > 1e-9:
        raise BadInputError("the two 'zones' overlap. They may only touch.")
    if zones[0].name == zones[1].name:
        raise BadInputError(f"both 'zones' are called '{zones[0].name}'. Give each a 'name' of its own.")
    return tuple(zones)


def _zone(entry: Entry, table: Table) -> Zone:
    edges = tuple(dict.fromkeys(Edge(each.choice("edges", Edge)) for each in _each(entry, "edges")))
    if not edges:
        raise BadInputError(f"'edges' must list its army's own table edges. Choose from: {', '.join(Edge)}.")
    return Zone(_name(entry) if "name" in entry else "-".join(edges), ground(entry, "outline", table), edges)


def _parts(entry: Entry, key: str, offers: Mapping[str, Offer], table: Table) -> tuple[Part, ...]:
    parts: list[Part] = []
    for number, values in enumerate(entry.array(key, _MOST_PARTS), start=1):
        with naming(f"{key} {number}"):
            part = _part(values, offers, table)
            if not part.offer.repeats and any(other.kind == part.kind for other in parts):
                raise BadInputError(f"'{part.kind}' is there already. Remove one of them.")
        parts.append(part)
    return tuple(sorted(parts, key=lambda part: list(offers).index(part.kind)))


def _victory(entry: Entry, style: Style, table: Table) -> Part | None:
    if "victory" not in entry and not style.victory:
        return None
    with naming("victory"):
        return _part(entry["victory"] if "victory" in entry else next(iter(style.victory)), style.victory, table)


def _part(written: object, offers: Mapping[str, Offer], table: Table) -> Part:
    """One that has no settings to change may be written as its kind alone."""
    if not offers:
        raise BadInputError("this style of mission has none to choose from. Remove it.")
    values = {"kind": written} if isinstance(written, str) else written
    keys = values if isinstance(values, Mapping) else {}
    check_not_misspelt(keys, "kind")
    kind = Entry(values, map(key_form, keys)).choice("kind", offers)
    offer = offers[kind]
    with naming(kind):
        entry = Entry(values, ("kind", *offer.settings))
        return Part(kind, offer, {key: read(entry, key, table) for key, read in offer.settings.items()})


def _check_together(plan: Plan) -> None:
    style = plan.style
    if plan.markers > MOST_MARKERS:
        raise BadInputError(f"'objectives' places {plan.markers} markers, and may place at most {MOST_MARKERS}.")
    payers = [part.kind for part in plan.scoring if part.offer.scores_markers]
    if plan.markers and len(payers) != 1:
        choices = ", ".join(kind for kind, offer in style.scoring.items() if offer.scores_markers)
        raise BadInputError(f"'scoring' must have one way to score the markers, not {len(payers)}: {choices}.")
    if payers and not plan.markers:
        choices = ", ".join(style.objectives)
        raise BadInputError(f"'{payers[0]}' has no markers to score. Add 'objectives', from: {choices}.")
    if not plan.scoring and (plan.victory is None or plan.victory.kind == next(iter(style.victory))):
        raise BadInputError(f"nobody can score. Add 'scoring', from: {', '.join(style.scoring)}.")
