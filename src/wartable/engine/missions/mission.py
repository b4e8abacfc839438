"""A mission as a composition of parts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from wartable.engine.agenda import activation
from wartable.engine.battle import Battle
from wartable.engine.decisions import Procedure
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Task
from wartable.table.measure import Point

_B = TypeVar("_B", bound=Battle, contravariant=True)


class Prize(NamedTuple):
    """Victory points to be had by holding a place at the end of a turn, or by destroying a unit."""

    points: float
    point: Point | None = None
    reach: float = 0.0
    """How near the place a model must be."""
    unit: int | None = None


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


@dataclass(frozen=True)
class Mission(Generic[_B]):
    """How a battle is set up, how long it lasts and how it is scored."""

    id: str
    name: str
    rounds: int
    set_up: tuple[Callable[[_B], Procedure[None] | None], ...]
    """Each step is one activation. A saved game holds a step's index, so released steps keep their order."""
    scoring: tuple[Scoring[_B], ...]
    players: int = 2
    unapplied: tuple[str, ...] = ()
    """Rules of the mission that have no effect."""
    briefing: str = ""
    """How it is won, in a sentence, for a player who is choosing a mission."""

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
