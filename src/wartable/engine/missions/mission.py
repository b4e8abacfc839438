"""A mission as a composition of parts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from wartable.armies.army import Army, RuleUse
from wartable.engine.agenda import activation
from wartable.engine.battle import Battle
from wartable.engine.decisions import Procedure
from wartable.engine.missions.house_rules import Devised, HouseRules
from wartable.engine.missions.stakes import Bounty, Contest, Holding, Stake, Watch
from wartable.engine.setup import Setup
from wartable.engine.state import Task, Unit
from wartable.errors import BadInputError
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point
from wartable.table.venues import OPEN_GROUND, Venue

_B = TypeVar("_B", bound=Battle, contravariant=True)


class Prize(NamedTuple):
    """Victory points to be had by holding a place at the end of a turn, or by destroying a unit."""

    points: float
    point: Point | None = None
    reach: float = 0.0
    """How near the place a model must be."""
    unit: int | None = None
    contest: Contest = Contest.ANY
    at_the_end: bool = False
    """Whether the place pays only as the battle ends."""
    only: tuple[int, ...] | None = None
    """The units that can earn it, if not all can."""
    area: Outline = ()
    """The ground in which a unit must stand, if the place is a zone. `point` is then its middle."""
    by_any: bool = False
    """Whether any unit can earn it, and not only those that hold objectives."""
    is_guarded: bool = False
    """Whether the points are the enemy's, which the player can only keep them from."""

    def is_open_to(self, unit: int) -> bool:
        """Whether a unit can earn it."""
        return self.only is None or unit in self.only


def stakes_in(prizes: Iterable[Prize], *, pays_once: bool = False) -> list[Stake]:
    """The stakes in some prizes, each of which pays for itself."""
    stakes: list[Stake] = []
    for prize in prizes:
        if prize.unit is not None:
            stakes.append(Bounty(prize.points, (prize.unit,)))
        elif prize.point:
            holding = Holding((prize.point,), prize.reach, partial(_for_each, prize.points), pays_once=pays_once)
            holding = holding._replace(areas=(prize.area,) if prize.area else (), by_any=prize.by_any)
            stakes.append(holding._replace(contest=prize.contest, at_the_end=prize.at_the_end, only=prize.only))
    return stakes


def _for_each(points: float, held: int, _round: int) -> float:
    return points * held


class Scoring(Generic[_B]):
    """One way to score. It also says where its points are, so that a bot can play a mission that it has never met."""

    def after_turn(self, battle: _B) -> Procedure[None] | None:  # noqa: ARG002
        """Score at the end of the active player's turn."""
        return None

    def after_battle(self, battle: _B) -> Procedure[None] | None:  # noqa: ARG002
        """Score once the last turn is over."""
        return None

    def prizes(self, battle: _B, player: int) -> list[Prize]:  # noqa: ARG002
        """What a player stands to score."""
        return []

    def stakes(self, battle: _B, player: int) -> list[Stake]:  # noqa: ARG002
        """The same in full, with when and how often it pays."""
        return []

    def watch(self, battle: _B, player: int) -> Watch | None:  # noqa: ARG002
        """Who is looking out for a player's army, for as long as it pays to go unnoticed."""
        return None


@dataclass(frozen=True)
class Mission(Generic[_B]):
    """How a battle is set up, how long it lasts and how it is scored."""

    id: str
    name: str
    rounds: int
    """Those that are certain to be played, if no army is beaten sooner."""
    set_up: tuple[Callable[[_B], Procedure[None] | None], ...]
    """Each step is one activation. A saved game holds a step's index, so released steps keep their order."""
    scoring: tuple[Scoring[_B], ...]
    players: int = 2
    most_players: int = field(default=0, kw_only=True)
    """If more than `players` can take part."""
    team_games: bool = field(default=False, kw_only=True)
    """Whether each side can be a team of several armies."""
    unapplied: tuple[str, ...] = ()
    """Rules of the mission that have no effect."""
    briefing: str = ""
    """How it is won, in a sentence, for a player who is choosing a mission."""
    family: str = field(default="", kw_only=True)
    """What it is listed under, if its ruleset has several kinds of mission."""
    setting: str = field(default="", kw_only=True)
    """The kind of place that it is fought in, if not the open field."""
    venue: Venue = field(default=OPEN_GROUND, kw_only=True)
    """How its table is generated, and which of the players' own will serve."""
    starters: tuple[str, ...] = field(default=(), kw_only=True)
    """The starter armies that are made for it, seat by seat, if the usual ones do not suit it."""
    house_rules: tuple[HouseRules[Any], ...] = field(default=(), kw_only=True)
    """The files of replaceable data that it reads."""
    devised: tuple[Devised, ...] = field(default=(), kw_only=True)
    """The parts of those that its briefing owns up to."""
    limits_of: str = field(default="", kw_only=True)
    """The id of the mission whose terms its armies are chosen on, if it has none of its own."""

    def brief(self) -> str:
        """Its briefing, with the parts that would be house rules in a new battle."""
        names = [each.name for each in self.devised if not each.is_from_the_book()]
        return self.briefing + f" House rule{'s' * (len(names) > 1)}: {', '.join(names)}." * bool(names)

    @property
    def army_terms(self) -> str:
        """The id by which an army is checked for it."""
        return self.limits_of or self.id

    @property
    def numbers(self) -> range:
        """The numbers of players that it can have."""
        return range(self.players, max(self.players, self.most_players) + 1)

    def check_number(self, armies: int) -> None:
        """Raise BadInputError unless it is for so many armies."""
        if armies not in self.numbers:
            raise BadInputError(f"{self.name} is for {' or '.join(map(str, self.numbers))} armies, not {armies}.")

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """Whether it is among those that some armies play when no mission is named."""
        return len(armies) in self.numbers

    def misfit(self, armies: Sequence[Army]) -> str:  # noqa: ARG002
        """Why it is not meant for some armies together, and how they play it all the same; empty if it suits them."""
        return ""

    def unapplied_with(self, uses: Iterable[RuleUse]) -> tuple[str, ...]:
        """Its own rules that have no effect, and then those of some armies, the army-wide ones first."""
        lacking = sorted((use for use in uses if not use.applied), key=lambda use: not use.army_wide)
        return tuple(dict.fromkeys([*self.unapplied, *(use.name for use in lacking)]))

    def issued(self, setup: Setup, player: int) -> Army | None:  # noqa: ARG002
        """The units that it adds to a player's army. They are numbered after that army's own."""
        return None

    def on_move(self, battle: _B, unit: Unit, steps: Steps) -> None:
        """Take note of a move that has just been made, if its ruleset reports them."""

    def set_up_tasks(self) -> list[Task]:
        """The activations that set it up."""
        return [_set_up(step) for step in range(len(self.set_up))]


@activation("mission: set-up step")
def _set_up(battle: Battle, step: int) -> Procedure[None] | None:
    return battle.mission.set_up[step](battle)


def score_turn(battle: Battle) -> Procedure[None]:
    """Score all that the mission scores at the end of a turn."""
    for part in battle.mission.scoring:
        yield from part.after_turn(battle) or ()


def score_battle(battle: Battle) -> Procedure[None]:
    """Score all that the mission scores at the end of the battle."""
    for part in battle.mission.scoring:
        yield from part.after_battle(battle) or ()
