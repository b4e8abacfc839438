"""What each kind of campaign supplies."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from wartable.campaigns.course import Course
from wartable.campaigns.displays import Diagram, Sheet
from wartable.campaigns.questions import Option
from wartable.engine.missions.house_rules import HouseRules


class Verdict(NamedTuple):
    """How a campaign ended."""

    winner: int | None
    """A side."""
    text: str


class System(ABC):
    """A campaign's rules, and what they have worked out in one run."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.charter = course.charter

    @abstractmethod
    def play(self) -> Verdict:
        """Go through the whole campaign, unless the course has to wait."""

    @abstractmethod
    def sheets(self, reader: int | None) -> list[Sheet]:
        """How it stands where the run ended, as a commander may see it. None is anyone else."""

    def diagram(self) -> Diagram | None:
        """The same as a drawing, which anyone may see."""
        return None


class Chart(NamedTuple):
    """The file that a kind of campaign is fought over."""

    noun: str
    shipped: Callable[[], str]
    """The text of the one that comes with wartable."""
    check: Callable[[str, str], object]
    """Given a file's text and its name, raises BadInputError if it cannot be used."""


@dataclass(frozen=True, kw_only=True)
class Kind:
    """One kind of campaign."""

    id: str
    name: str
    summary: str
    ruleset: str
    system: Callable[[Course], System]
    sides: tuple[str, ...] = ()
    """What they are called. If there are none, each commander is a side."""
    most_in_a_team: int = 1
    most_sides: int = 2
    starters: tuple[str, ...]
    """The army that each side fields when its commander has none."""
    options: tuple[Option, ...] = ()
    usual_options: tuple[str, ...] = ()
    house_rules: tuple[HouseRules[Any], ...] = ()
    chart: Chart | None = None
