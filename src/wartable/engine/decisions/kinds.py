"""The five kinds of Decision. Each can say why an answer is illegal, and suggest one that is legal."""

import math
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeAlias, TypeVar, cast

from wartable.engine.answers import Answer, Arranged, Fault, Picked, Pointed, Shared, Thrown
from wartable.engine.bounds import LARGEST_NUMBER
from wartable.engine.decisions.options import Option
from wartable.table.marching import March, Steps
from wartable.table.measure import Outline, Point

_A = TypeVar("_A", bound=Answer)

Barring: TypeAlias = Callable[[int, int | None], Fault | None]
"""Given a unit and perhaps a target, the rule that keeps that from being among the options, if one does."""


def unexplained(_unit: int, _target: int | None) -> None:
    """The Barring that names no rule."""


@dataclass(frozen=True, kw_only=True)
class Decision(ABC, Generic[_A]):
    """A question for one player."""

    answered_by: ClassVar[type]

    player: int
    rule: str
    """The rule that gives the choice. Standing orders are kept by this name."""
    prompt: str
    unit: int | None = None
    routine: bool = False
    """Whether the suggestion is nearly always what a player wants, so that a standing order may give it."""
    commander: int | None = None
    """In a team game, the seat that answers for the player."""

    @property
    def seat(self) -> int:
        """Who must answer."""
        return self.player if self.commander is None else self.commander

    def faults(self, answer: Answer) -> list[Fault]:
        """Why an answer is illegal; empty if it is legal."""
        if not isinstance(answer, self.answered_by):
            return [Fault(self.rule, f"the answer must be {self.answered_by.__name__}, not {type(answer).__name__}")]
        return self._faults(cast(_A, answer))

    @abstractmethod
    def suggest(self) -> _A:
        """A legal and sensible answer."""

    @property
    def fingerprint(self) -> int:
        """A number that changes if the question does, and not if only its wording does."""
        return zlib.crc32(repr((self.answered_by.__name__, self.player, self.unit, self._terms())).encode())

    @abstractmethod
    def _faults(self, answer: _A) -> list[Fault]: ...

    def _terms(self) -> object:
        return None


@dataclass(frozen=True, kw_only=True)
class _AmongOptions(Decision[_A]):
    options: Sequence[Option]

    def _terms(self) -> object:
        return [(each.intent.value, each.unit, each.target, each.model, each.marker) for each in self.options]


@dataclass(frozen=True, kw_only=True)
class Pick(_AmongOptions[Picked]):
    """Pick from `least` to `most` of some options."""

    answered_by = Picked

    least: int = 1
    most: int = 1
    default: tuple[int, ...] = (0,)
    barred: Barring = unexplained

    def suggest(self) -> Picked:
        """The default options."""
        return Picked(self.default)

    def _faults(self, answer: Picked) -> list[Fault]:
        picked = answer.options
        if len(set(picked)) < len(picked) or not all(index in range(len(self.options)) for index in picked):
            return [Fault(self.rule, f"pick different options from 0 to {len(self.options) - 1}")]
        if not self.least <= len(picked) <= self.most:
            wanted = self.least if self.least == self.most else f"from {self.least} to {self.most}"
            return [Fault(self.rule, f"pick {wanted}, not {len(picked)}")]
        return []


@dataclass(frozen=True, kw_only=True)
class Allocate(_AmongOptions[Shared]):
    """Share a total among some options."""

    answered_by = Shared

    total: int
    default: int = 0
    """The option that is suggested for all of it."""

    def suggest(self) -> Shared:
        """Everything on the default option."""
        return Shared(tuple(self.total * (index == self.default) for index in range(len(self.options))))

    def _faults(self, answer: Shared) -> list[Fault]:
        if len(answer.shares) != len(self.options) or min(answer.shares) < 0 or sum(answer.shares) != self.total:
            return [Fault(self.rule, f"share exactly {self.total} among the {len(self.options)} options")]
        return []


@dataclass(frozen=True, kw_only=True)
class PlacePoint(Decision[Pointed]):
    """Choose a point: for a marker, or to aim at."""

    answered_by = Pointed

    check: Callable[[Point], list[Fault]]
    candidates: Sequence[Point]
    """Legal points, the suggested one first."""
    covers: Callable[[Point], Outline] | None = None
    """The ground under a marker or a template that is aimed at a point."""

    def suggest(self) -> Pointed:
        """The first candidate."""
        return Pointed(self.candidates[0])

    def near(self, point: Point) -> Pointed:
        """The candidate nearest to a point."""
        return Pointed(min(self.candidates, key=lambda candidate: math.dist(candidate, point)))

    def _faults(self, answer: Pointed) -> list[Fault]:
        if not all(map(math.isfinite, answer.point)):
            return [Fault(self.rule, "that is not a point on the table")]
        return self.check(answer.point)


@dataclass(frozen=True, kw_only=True)
class MoveModels(Decision[Arranged]):
    """Move some models, or set them down."""

    answered_by = Arranged

    models: Sequence[int]
    allowance: float | None
    """The furthest that any may go; None if they are being set down."""
    check: Callable[[Steps], list[Fault]]
    default: Callable[[], Steps]
    plan: Callable[[Point, float], Steps] | None = None
    """Gives legal steps towards a point and a level. None if the rules leave no say in where the models go."""
    ways: Callable[[], Sequence[March]] = tuple
    """The terms on which a path may be found for one model at a time, if the rules let it go round things."""
    area: Outline = ()
    """Where models that are being set down must stand."""
    berth: float = 0.0
    """How far from every enemy they must be set down, where that is known."""
    turns_freely: bool = True
    """Whether a model that turns on the spot loses nothing by it."""

    def suggest(self) -> Arranged:
        """The least that the rules ask for: often, no move at all."""
        return Arranged(self.default())

    def toward(self, point: Point, level: float = 0.0) -> Arranged:
        """A legal answer that brings the models as near a point, and a level, as they can get."""
        return Arranged(self.plan(point, level)) if self.plan else self.suggest()

    def _faults(self, answer: Arranged) -> list[Fault]:
        moved = [model for model, _ in answer.steps]
        if len(set(moved)) < len(moved) or not set(moved) <= set(self.models):
            return [Fault(self.rule, f"only models {list(self.models)} may be moved, each once")]
        for _, path in answer.steps:
            if not path or not all(abs(number) <= LARGEST_NUMBER for position in path for number in position):
                return [Fault(self.rule, "a path is empty, or has a position that is not on the table")]
        return self.check(answer.steps)

    def _terms(self) -> object:
        return list(self.models), self.allowance


@dataclass(frozen=True, kw_only=True)
class ThrowDice(Decision[Thrown]):
    """Throw real dice and say what they show."""

    answered_by = Thrown

    count: int
    sides: int
    offered: tuple[int, ...]
    """The battle's own throw, for a player who would rather not."""

    def suggest(self) -> Thrown:
        """The battle's own throw."""
        return Thrown(self.offered)

    def _faults(self, answer: Thrown) -> list[Fault]:
        if len(answer.faces) != self.count or not all(face in range(1, self.sides + 1) for face in answer.faces):
            return [Fault(self.rule, f"give {self.count} dice, each from 1 to {self.sides}")]
        return []

    def _terms(self) -> object:
        return self.count, self.sides
