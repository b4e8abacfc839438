"""What a ruleset offers for odds. It is apart from battles so that an answer loads none of their geometry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from wartable.armies.army import Army
from wartable.odds.answer import Losses, Odds
from wartable.odds.question import Question


class Side(NamedTuple):
    """Some units of an army, by their indices: any characters, and last the unit that they join or stand by."""

    army: Army
    units: tuple[int, ...]


class Cell(NamedTuple):
    """What one unit's attack does to another, and the ways in which that is not exact."""

    losses: Losses
    approximations: Sequence[str]


class Calculator(Protocol):
    """One ruleset's odds."""

    @property
    def options(self) -> frozenset[str]:
        """Those that not every ruleset has: fields of a Question, and 'joined' if characters join units."""

    @property
    def choices(self) -> Mapping[str, Sequence[str]]:
        """For each of those that takes one of the ruleset's own names, the names."""

    @property
    def examples(self) -> tuple[str, str]:
        """A rule that an attacker might be given, and one that a target might."""

    def odds(self, attacker: Side, target: Side, question: Question) -> Odds:
        """The outcome of one attack, explained."""

    def grid(self, attackers: Army, targets: Army, question: Question) -> list[list[Cell]]:
        """A row for each unit of one army, with its attack on each unit of another."""

    def rule_names(self) -> list[str]:
        """The rules that a question can add by name."""
