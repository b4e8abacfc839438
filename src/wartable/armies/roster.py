"""A BattleScribe or New Recruit roster as a tree that belongs to no game. Every name in it is trimmed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from wartable.armies.limits import MOST_POINTS_FOR_A_UNIT

POINTS = ("pts", "points", "point(s)")
"""What rosters call the cost that is in points, in lower case."""


@dataclass(frozen=True)
class Profile:
    """A row of a table, of a kind that the game's catalogue names: 'Unit', 'Weapon', 'Wargear Item'."""

    name: str
    kind: str
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule:
    """A rule that a selection has, or merely refers to."""

    name: str
    text: str = ""


@dataclass(frozen=True, eq=False)
class Selection:
    """Anything chosen in the list builder: a unit, a model, a weapon, an option."""

    name: str
    type: str = "upgrade"
    """'unit', 'model' or 'upgrade'. Catalogues often get it wrong."""
    number: int = 1
    """How many there are in all, over all of its parent's number."""
    costs: Mapping[str, float] = field(default_factory=dict)
    """For its whole number, without what is inside it."""
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    categories: tuple[str, ...] = ()
    primary_category: str = ""
    group: str = ""
    """The heading under which it was offered, if the roster says."""
    selections: tuple["Selection", ...] = ()
    category_ids: tuple[str, ...] = ()
    """The oldest rosters have these in place of the names of its categories."""

    @property
    def points(self) -> float:
        """What it costs, with all that is inside it."""
        return sum(cost for each in self.walk() for name, cost in each.costs.items() if name.casefold() in POINTS)

    def walk(self) -> Iterator["Selection"]:
        """Itself, then everything inside it."""
        yield self
        for selection in self.selections:
            yield from selection.walk()


@dataclass(frozen=True)
class Force:
    """A detachment, drawn from one catalogue."""

    name: str
    catalogue: str = ""
    selections: tuple[Selection, ...] = ()
    rules: tuple[Rule, ...] = ()
    forces: tuple["Force", ...] = ()

    def walk(self) -> Iterator["Force"]:
        """Itself, then every force inside it."""
        yield self
        for force in self.forces:
            yield from force.walk()


@dataclass(frozen=True)
class Roster:
    """A whole list, and the game that it is for."""

    name: str
    game_system_id: str
    game_system: str
    forces: tuple[Force, ...] = ()
    cost_limits: Mapping[str, float] = field(default_factory=dict)
    """Under the name of each kind of cost. Builders write -1 for no limit."""

    @property
    def points_limit(self) -> int:
        """The limit that it was built within, or 0 if it has none."""
        given = (limit for name, limit in self.cost_limits.items() if name.casefold() in POINTS)
        return next((int(limit) for limit in given if 0 < limit <= MOST_POINTS_FOR_A_UNIT), 0)

    def all_forces(self) -> Iterator[Force]:
        """Its forces, nested or not."""
        for force in self.forces:
            yield from force.walk()
