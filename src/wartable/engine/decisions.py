"""The questions that rules put to players. They are the same for people, for bots and in every ruleset."""

import math
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, cast

from msgspec import Struct

from wartable.engine.answers import Answer, Arranged, Fault, Picked, Pointed, Shared, Thrown
from wartable.engine.bounds import LARGEST_NUMBER
from wartable.odds.answer import Odds
from wartable.table.marching import March, Steps
from wartable.table.measure import Outline, Point

_A = TypeVar("_A", bound=Answer)
_Result = TypeVar("_Result")


class Intent(StrEnum):
    """What an option means, in words that hold for every ruleset."""

    CHOOSE = "choose"
    PASS = "pass"
    """Do nothing, or nothing more."""
    ACTIVATE = "activate"
    """Act with `unit` next."""
    MOVE = "move"
    """Move `unit` up to `inches`."""
    RUN = "run"
    """Move `unit` up to `inches`, giving up its attacks."""
    APPROACH = "approach"
    """Move `unit` so many `inches` straight towards `target`."""
    RETREAT = "retreat"
    """Move `unit` so many `inches` straight away from `target`."""
    EMBARK = "embark"
    """`unit` boards `target`."""
    DISEMBARK = "disembark"
    """`unit` leaves `target`, and then moves up to `inches`."""
    JOIN = "join"
    """`unit` becomes part of `target`."""
    LEAVE = "leave"
    """`unit` stops being part of `target`."""
    HOLD_BACK = "hold back"
    """`unit` starts in reserve."""
    SUPPORT = "support"
    """`unit` uses a power or a tool, whose forecast says what it is worth."""
    SHOOT = "shoot"
    CHARGE = "charge"
    PROTECT = "protect"
    """Lessen the harm that `target` is about to do to `unit`."""
    OPEN = "open"
    """Open the door that is `piece`."""
    SHUT = "shut"
    """Shut the door that is `piece`."""
    OVERRIDE = "override"
    """Pay `cost` for a `chance` to take control of every door."""
    DEPLOY = "deploy"
    """Pay `cost` to bring `unit` onto the table, by one of `places` if there are any."""
    SEIZE = "seize"
    """Pay `cost` for a `chance` to take the first turn."""


class Forecast(NamedTuple):
    """What an option is expected to cost each side, in points' worth of models. Harm avoided is a negative loss."""

    inflicted: float = 0.0
    suffered: float = 0.0

    @property
    def gain(self) -> float:
        """The balance in the player's favour."""
        return self.inflicted - self.suffered


class Shares(NamedTuple):
    """Where all that an option inflicts falls, when that is not on one target."""

    harms: tuple[tuple[int, float], ...] = ()
    """Some units, each with the points' worth that it is expected to lose."""
    points: float = 0.0
    """The Victory points that are scored outright."""


class Option(Struct, frozen=True):
    """One thing that a player may pick."""

    label: str
    intent: Intent = Intent.CHOOSE
    unit: int | None = None
    target: int | None = None
    model: int | None = None
    marker: int | None = None
    inches: float = 0.0
    forgoes: tuple[Intent, ...] = ()
    """What the unit can then no longer do this turn."""
    unnerves: bool = False
    """Whether it may put `target` to flight, however little harm it does."""
    forecast: Callable[[], Forecast] | None = None
    """Worked out only when asked for, and only while the Decision is open."""
    odds: Callable[[], Odds] | None = None
    """The exact outcome of the attack that it leads to, on the same terms. A player can wait for it; a bot cannot."""
    binds_charge: bool = True
    """For a shot, whether `unit` may afterwards charge only `target`."""
    part: str = ""
    """The part of `target` that it is aimed at, if that has parts."""
    shares: Callable[[], Shares] | None = None
    """The parts of its forecast, for an attack with several targets or with one that is no unit."""
    piece: int | None = None
    """The piece of terrain that it is done to."""
    cost: int = 0
    """What it takes from the player's purse."""
    chance: float = 1.0
    """The probability that it works, where no forecast says so."""
    places: tuple[Point, ...] = ()


Barring: TypeAlias = Callable[[int, int | None], Fault | None]
"""Given a unit and perhaps a target, the rule that keeps that from being among the options, if one does."""


def _unexplained(_unit: int, _target: int | None) -> None:
    return None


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
    barred: Barring = _unexplained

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


Procedure: TypeAlias = Generator[Decision[Any], Answer, _Result]
"""A rule at work. It yields each Decision and is sent the answer, which has already been found legal."""


def ask(decision: Decision[_A]) -> Procedure[_A]:
    """Put a Decision to its player."""
    return cast(_A, (yield decision))


def choose(
    choices: Sequence[tuple[Option, _Result]],
    *,
    player: int,
    rule: str,
    prompt: str,
    unit: int | None = None,
    routine: bool = False,
    barred: Barring = _unexplained,
) -> Procedure[_Result]:
    """The value of the option that a player picks. The first is the suggestion, and a lone one is not asked about."""
    if len(choices) == 1:
        return choices[0][1]
    options = [option for option, _ in choices]
    pick = Pick(player=player, rule=rule, prompt=prompt, unit=unit, routine=routine, options=options, barred=barred)
    return choices[(yield from ask(pick)).options[0]][1]
