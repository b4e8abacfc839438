"""A map campaign's file."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from math import dist
from typing import Any, NamedTuple

from wartable.armies.tables import TomlTable
from wartable.campaigns.charts.reading import by_id, each_table, name_in, one_of, opened, reachable, slug, whole_in
from wartable.campaigns.charts.scenarios import SCENARIO_KEYS, Scenario, bonus_in, scenario_in
from wartable.errors import BadInputError, naming

MOST_COMMANDERS = 6
MOST_TERRITORIES = 40
MOST_ROUNDS = 12
FURTHEST = 100
WIDEST = 15
"""How many times the distance between its two nearest territories a map can be across, and still be drawn."""
_BONUSES = "attacker_bonus", "defender_bonus"
_KEYS = "name", "x", "y", "borders", "asset", "asset_bonus", *SCENARIO_KEYS, *_BONUSES


class Territory(NamedTuple):
    """A piece of land."""

    name: str
    at: tuple[int, int]
    borders: tuple[str, ...]
    scenario: Scenario
    """The battle for it. The attacker has the first seat."""
    asset: str
    asset_bonus: Counter[str]
    """What its holder has in every battle."""


class Map(NamedTuple):
    """Territories by their ids."""

    name: str
    rounds: int
    territories: Mapping[str, Territory]
    starts: Mapping[int, Mapping[str, int]]
    """For each number of commanders, the side that holds each territory at first. Any other is unclaimed."""
    spacing: float
    """The distance between the two nearest territories."""


@lru_cache
def read_map(text: str, source: str = "the campaign's map") -> Map:
    """Raises BadInputError, with the place and the cause, unless it is one land whose borders all go both ways."""
    table = opened(text, source, "map", "rounds", "territories", "starts")
    with naming(source):
        entries, listed = {}, []
        for place, values in each_table(table, "territories", "territory", MOST_TERRITORIES):
            with naming(place):
                entries[place] = TomlTable(values, *_KEYS)
                listed.append(entries[place].text("name"))
        names, territories = by_id(listed, "territory"), {}
        for place, entry in entries.items():
            with naming(place):
                territories[slug(entry.text("name"))] = _territory(entry, names)
        _check_borders(territories)
        name, rounds = name_in(table, "the map"), whole_in(table, "rounds", 1, MOST_ROUNDS)
        return Map(name, rounds, territories, _starts(table, names), _spacing(list(territories.values())))


def _territory(entry: TomlTable, names: Mapping[str, str]) -> Territory:
    name, borders = entry.text("name"), [one_of(each, "territory", names) for each in entry.names("borders")]
    if slug(name) in borders:
        raise BadInputError("it cannot border itself.")
    if "asset_bonus" in entry and "asset" not in entry:
        raise BadInputError("it has an 'asset_bonus' and no 'asset'. Name the asset.")
    return Territory(
        name,
        (whole_in(entry, "x", 0, FURTHEST), whole_in(entry, "y", 0, FURTHEST)),
        tuple(dict.fromkeys(borders)),
        scenario_in(entry, _BONUSES),
        name_in(entry, "its asset", "asset") if "asset" in entry else "",
        bonus_in(entry, "asset_bonus"),
    )


def _check_borders(territories: Mapping[str, Territory]) -> None:
    for id_, each in territories.items():
        for other in (territories[border] for border in each.borders):
            if id_ not in other.borders:
                raise BadInputError(
                    f"'{each.name}' borders '{other.name}', which does not border it. List a border on both sides."
                )
    first = next(iter(territories))
    reached = reachable(first, lambda each: territories[each].borders)
    if island := next((each for id_, each in territories.items() if id_ not in reached), None):
        raise BadInputError(f"no way leads from '{territories[first].name}' to '{island.name}'. Add a border.")


def _starts(table: TomlTable, names: Mapping[str, str]) -> dict[int, dict[str, int]]:
    starts: dict[int, dict[str, int]] = {}
    for place, values in each_table(table, "starts", "start", MOST_COMMANDERS):
        with naming(place):
            holdings = TomlTable(values, "holdings").get("holdings", list)
            if not 2 <= len(holdings) <= MOST_COMMANDERS:
                raise BadInputError(f"'holdings' has a list for each of 2 to {MOST_COMMANDERS} commanders.")
            if len(holdings) in starts:
                raise BadInputError(f"there is a start for {len(holdings)} commanders already. Remove one.")
            starts[len(holdings)] = _holders(holdings, names)
    return starts


def _holders(holdings: list[Any], names: Mapping[str, str]) -> dict[str, int]:
    holders: dict[str, int] = {}
    for side, holding in enumerate(holdings):
        key = f"commander {side + 1}"
        if not (held := TomlTable({key: holding}, key).names(key)):
            raise BadInputError(f"{key} holds nothing. Give each at least one territory.")
        for id_ in (one_of(each, "territory", names) for each in held):
            if id_ in holders:
                raise BadInputError(f"'{names[id_]}' is held twice. Remove one.")
            holders[id_] = side
    return holders


def _spacing(territories: list[Territory]) -> float:
    gaps = sorted((dist(one.at, other.at), one.name, other.name) for one, other in combinations(territories, 2))
    least, one, other = gaps[0]
    if not least or gaps[-1][0] > WIDEST * least:
        raise BadInputError(f"'{one}' and '{other}' are too near each other to be drawn. Change an 'x' or a 'y'.")
    return least
