"""A tree campaign's file."""

from collections.abc import Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from wartable.armies.tables import TomlTable
from wartable.campaigns.charts.reading import by_id, each_table, name_in, one_of, opened, reachable, slug
from wartable.campaigns.charts.scenarios import SCENARIO_KEYS, Scenario, scenario_in
from wartable.errors import BadInputError, naming

SIDES = "Attacker", "Defender"
MOST_BATTLES = 31
_BRANCHES = "if_attacker_wins", "if_defender_wins"
_BONUSES = "attacker_bonus", "defender_bonus"
_KEYS = "name", *SCENARIO_KEYS, *_BRANCHES, *_BONUSES, "roles_reversed", "from_the_book"


class Fork(NamedTuple):
    """A battle, and where it leads."""

    name: str
    scenario: Scenario
    branches: tuple[str | None, ...]
    """For each side, the id of the battle that follows its win; None if that wins the campaign."""
    roles_reversed: bool
    from_the_book: bool

    @property
    def mission(self) -> str:
        """What is played, in a few words."""
        return self.scenario.name + ", roles reversed" * self.roles_reversed

    @property
    def sequels(self) -> list[str]:
        """The battles that can follow it."""
        return [each for each in self.branches if each]


class Tree(NamedTuple):
    """Battles by their ids. The first is fought first."""

    name: str
    forks: Mapping[str, Fork]
    tiers: Mapping[str, int]
    """For each battle, the most that can come before it."""
    draws_go_to: int


@lru_cache
def read_tree(text: str, source: str = "the campaign's tree") -> Tree:
    """Raises BadInputError, with the place and the cause, unless every battle can be reached and every path ends."""
    table = opened(text, source, "tree", "draws_go_to", "battles")
    with naming(source):
        entries, listed = {}, []
        for place, values in each_table(table, "battles", "battle", MOST_BATTLES):
            with naming(place):
                entries[place] = TomlTable(values, *_KEYS)
                listed.append(entries[place].text("name"))
        names, forks = by_id(listed, "battle"), {}
        for place, entry in entries.items():
            with naming(place):
                forks[slug(entry.text("name"))] = _fork(entry, names)
        side = one_of(table.text("draws_go_to", SIDES[1]), "side", {each: each for each in SIDES})
        return Tree(name_in(table, "the tree"), forks, _tiers(forks), SIDES.index(side))


def _fork(entry: TomlTable, names: Mapping[str, str]) -> Fork:
    branches = tuple(one_of(entry.text(key), "battle", names) if key in entry else None for key in _BRANCHES)
    scenario = scenario_in(entry, _BONUSES)
    if entry.flag("roles_reversed") and not scenario.has_an_attacker:
        raise BadInputError(f"{scenario.name} has no Attacker. Remove 'roles_reversed'.")
    return Fork(entry.text("name"), scenario, branches, entry.flag("roles_reversed"), entry.flag("from_the_book"))


def _tiers(forks: Mapping[str, Fork]) -> dict[str, int]:
    before = {id_: [other for other, fork in forks.items() if id_ in fork.branches] for id_ in forks}
    try:
        in_order = list(TopologicalSorter(before).static_order())
    except CycleError as error:
        circle = " leads to ".join(f"'{forks[each].name}'" for each in error.args[1])
        raise BadInputError(f"{circle}, so the campaign might never end. Change one of those branches.") from error
    first = next(iter(forks))
    reached = reachable(first, lambda each: forks[each].sequels)
    if lost := next((fork for id_, fork in forks.items() if id_ not in reached), None):
        raise BadInputError(
            f"no path leads to '{lost.name}' from the first battle, '{forks[first].name}'. Add a branch, or remove it."
        )
    tiers: dict[str, int] = {}
    for id_ in in_order:
        tiers[id_] = max((tiers[each] + 1 for each in before[id_]), default=0)
    return tiers
