"""The order in which three or more players act within a phase, which the player whose turn it is decides."""

from collections.abc import Iterable, Sequence

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.narration.names import told_apart
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k

RULE = "Order of Players"
_PLACE = Note("place in the order of players", Lasts.PHASE)


def is_multiplayer(battle: Battle40k) -> bool:
    """Whether there are more than two sides."""
    return len(battle.state.players) > 2


def army_name(battle: Battle40k, player: int) -> str:
    """What the report calls a player's army."""
    return told_apart(army.name for army in battle.setup.armies)[player]


def choose_a_player(
    battle: Battle40k, chooser: int, players: Sequence[int], *, rule: str, prompt: str, routine: bool = False
) -> Procedure[int]:
    """The one of some players whom another picks. The first is the suggestion."""
    if len(players) == 1:
        return players[0]
    choices = [(Option(army_name(battle, each) + " (you)" * (each == chooser)), each) for each in players]
    return (yield from choose(choices, player=chooser, rule=rule, prompt=prompt, routine=routine))


def in_order(battle: Battle40k) -> list[int]:
    """Every player: as chosen for this phase, and any others in turn from the active one."""
    order, players = battle.state.order, battle.state.players
    start = order.index(battle.state.active)
    return sorted(order[start:] + order[:start], key=lambda each: _PLACE.of(players[each]) or len(order) + 1)


def settle_order(battle: Battle40k, players: Iterable[int], deed: str) -> Procedure[list[int]]:
    """Some players in this phase's order. The active player chooses the places of those who have none yet."""
    concerned, marks = set(players), battle.state.players
    if not is_multiplayer(battle):
        return [each for each in in_order(battle) if each in concerned]
    while unplaced := [each for each in in_order(battle) if each in concerned and not _PLACE.on(marks[each])]:
        placed = sum(map(_PLACE.on, marks))
        prompt = f"Who is {'next' if placed else 'first'} to {deed}?"
        player = yield from choose_a_player(battle, battle.state.active, unplaced, rule=RULE, prompt=prompt)
        battle.note(marks[player], _PLACE, placed + 1)
    return [each for each in in_order(battle) if each in concerned]
