"""What an agent chooses among."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from wartable.engine.decisions import Option
from wartable.table.measure import Point


class Act(StrEnum):
    """What taking a candidate does."""

    PICK = "pick"
    DONE = "done"
    """Pick no more."""
    ALLOT = "allot"
    """Give one of a total to an option."""
    POINT = "point"
    REGION = "region"
    """Choose next among the points around this one."""
    GO = "go"
    """Bring the models as near a place as the rules allow."""
    MORE = "more"
    """Pass these candidates by, and see those that did not fit."""


class Candidate(NamedTuple):
    """One action that is open to an agent."""

    act: Act
    option: Option
    suggested: bool = False
    """Whether it leads to the Decision's own suggestion."""
    point: Point | None = None
    level: float = 0.0
    allotted: int = 0
    """How many of the total its option has had."""


class Offer(NamedTuple):
    """One step towards an answer. Action k takes candidate k."""

    candidates: Sequence[Candidate]
    left: int = 1
    """How many more may be picked, or must be allotted."""
