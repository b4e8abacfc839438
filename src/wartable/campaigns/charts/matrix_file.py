"""A matrix campaign's file."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from wartable.armies.tables import TomlTable
from wartable.campaigns.charts.reading import by_id, each_table, name_in, one_of, opened, whole_in
from wartable.campaigns.charts.scenarios import SCENARIO_KEYS, Scenario, scenario_in
from wartable.errors import BadInputError, naming

MOST_STRATEGIES = 8
MOST_BATTLES = 20
_BONUSES = "a_bonus", "b_bonus"


class Attacker(StrEnum):
    """Who a cell says it is. The first two are the sides."""

    A = "A"
    B = "B"
    RANDOM = "random"


class Cell(NamedTuple):
    """What two strategies come to."""

    scenario: Scenario
    attacker: Attacker | None


class Matrix(NamedTuple):
    """A cell for each of A's strategies against each of B's."""

    name: str
    battles: int
    strategies: Mapping[str, str]
    """Their names, by id."""
    cells: Mapping[tuple[str, str], Cell]
    from_the_book: bool


@lru_cache
def read_matrix(text: str, source: str = "the campaign's matrix") -> Matrix:
    """Raises BadInputError, with the place and the cause, unless each pair of strategies has one cell."""
    table = opened(text, source, "matrix", "battles", "strategies", "cells", "from_the_book")
    with naming(source):
        strategies = by_id(table.names("strategies"), "strategy")
        if not 2 <= len(strategies) <= MOST_STRATEGIES:
            raise BadInputError(f"'strategies' must name from 2 to {MOST_STRATEGIES}, not {len(strategies)}.")
        name, battles = name_in(table, "the matrix"), whole_in(table, "battles", 1, MOST_BATTLES)
        return Matrix(name, battles, strategies, _cells(table, strategies), table.flag("from_the_book"))


def _cells(table: TomlTable, strategies: Mapping[str, str]) -> dict[tuple[str, str], Cell]:
    cells: dict[tuple[str, str], Cell] = {}
    for place, values in each_table(table, "cells", "cell", MOST_STRATEGIES**2):
        with naming(place):
            entry = TomlTable(values, "a", "b", "attacker", *SCENARIO_KEYS, *_BONUSES)
            a, b = (one_of(entry.text(key), "strategy", strategies) for key in "ab")
            if (a, b) in cells:
                raise BadInputError(f"A's {strategies[a]} against B's {strategies[b]} has a cell already. Remove one.")
            cells[a, b] = _cell(entry)
    for a, b in product(strategies, repeat=2):
        if (a, b) not in cells:
            raise BadInputError(f"there is no cell for A's {strategies[a]} against B's {strategies[b]}. Add one.")
    return cells


def _cell(entry: TomlTable) -> Cell:
    scenario = scenario_in(entry, _BONUSES)
    if "attacker" not in entry:
        return Cell(scenario, None)
    if not scenario.has_an_attacker:
        raise BadInputError(f"{scenario.name} has no Attacker. Remove 'attacker'.")
    return Cell(scenario, Attacker(one_of(entry.text("attacker"), "attacker", {each: each for each in Attacker})))
