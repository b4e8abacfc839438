"""Each player's store of Reinforcement Points."""

from wartable.engine.battle import Battle
from wartable.engine.events import Gained, Spent
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

RULE = "Reinforcement Points"
CURRENCY = "RP"
_POINTS = Note(RULE, Lasts.BATTLE)


def reinforcement_points(battle: Battle, player: int) -> int:
    """How many a player has."""
    return _POINTS.of(battle.state.players[player]) or 0


def gain_points(battle: Battle, player: int, points: int, *, rule: str = RULE) -> None:
    """Give a player more, or take away some that buy nothing."""
    if points:
        battle.tally(battle.state.players[player], _POINTS, points)
        battle.tell(Gained(player, points, reinforcement_points(battle, player), CURRENCY, rule=rule))


def spend_points(battle: Battle, player: int, points: int, *, rule: str) -> None:
    """A player pays for what a rule names. They must have enough."""
    assert points <= reinforcement_points(battle, player), "only what can be paid for is offered"
    if points:
        battle.tally(battle.state.players[player], _POINTS, -points)
        battle.tell(Spent(player, points, reinforcement_points(battle, player), CURRENCY, rule=rule))
