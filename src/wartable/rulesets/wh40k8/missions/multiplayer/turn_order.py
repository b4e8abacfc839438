"""Who has each turn of a battle round, when there are more than two players."""

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_off
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.precedence import army_name, choose_a_player

RULE = "Turn Order"
ORDINALS = "first", "second", "third", "fourth"
SETTLED = Note("the turns are settled for round", Lasts.BATTLE)
"""On the battle, by a mission that has its own way for one round."""


def still_to_play(battle: Battle40k, place: int) -> list[int]:
    """The players who have an army left, and have had none of the round's first so many turns."""
    return [player for player in battle.state.order[place:] if army(battle, player)]


def who_is_next(battle: Battle40k, place: int) -> Procedure[int | None]:
    """Those who have yet to play roll off, and the winner picks one of them. None if nobody has the turn."""
    if SETTLED.of(battle.state) == battle.state.round:
        return player if army(battle, player := battle.state.order[place]) else None
    if not (waiting := still_to_play(battle, place)):
        return None
    chooser = waiting[0]
    if len(waiting) > 1:
        chooser = yield from roll_off(battle, f"the {ORDINALS[place]} turn", among=waiting)
    return (yield from give_the_turn(battle, chooser, place, sorted(waiting, key=lambda each: each == chooser)))


def give_the_turn(battle: Battle40k, chooser: int, place: int, players: list[int]) -> Procedure[int]:
    """A player picks which of some has a place in the round."""
    turn = f"the {ORDINALS[place]} turn"
    player = yield from choose_a_player(battle, chooser, players, rule=RULE, prompt=f"Who takes {turn} of the round?")
    battle.state.order.remove(player)
    battle.state.order.insert(place, player)
    if len(players) > 1:
        text = f"takes {turn}" if player == chooser else f"gives {turn} to {army_name(battle, player)}"
        battle.tell(Noted(text, player=chooser, rule=RULE))
    return player
