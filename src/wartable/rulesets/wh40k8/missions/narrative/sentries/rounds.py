"""The Sentries' rounds: the players contest each one's move."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import RULE, intruders, leeway, sentries
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED
from wartable.table.marching import Steps
from wartable.table.measure import bearing, offset

ORDER = "Order of Sentries"
CONTEST = "sentry's move"


@dataclass(frozen=True)
class _Steered(FreeMove):
    """A Sentry's move, made by whoever has won it."""

    standing_order: ClassVar[str] = "Moving a Sentry"
    winner: int = 0

    @property
    def player(self) -> int:
        return self.winner

    @property
    def is_routine(self) -> bool:
        """Unless the move could decide whether an intruder is spotted in this phase."""
        inches = max(self.moves.values())
        return all(leeway(self.battle, self.unit, intruder) > inches for intruder in intruders(self.battle))

    def default(self) -> Steps:
        """Towards the intruder that it is nearest to spotting, or for the Attacker straight away from it."""
        battle, sentry = self.battle, self.unit
        if (quarry := min(intruders(battle), key=partial(leeway, battle, sentry), default=None)) is None:
            return ()
        nearest = quarry.models[int(battle.field.distances(sentry.models, quarry.models).argmin())]
        here, there = (battle.field.position(model).point for model in (sentry.models[0], nearest))
        inches = max(self.moves.values()) * (1 if self.winner == sentry.player else -1)
        steps = self.ways[0].toward(offset(here, bearing(here, there), inches), 0.0)
        return () if self.faults(steps) else steps


@activation("wh40k8: move a Sentry")
def move_a_sentry(battle: Battle40k) -> Procedure[None]:
    """Both players roll for one more Sentry. The higher roll moves it up to that many inches."""
    waiting = [each for each in sentries(battle) if not HAS_MOVED.on(each)]
    if not (choices := [(Option(battle.name(each), unit=each.id), each) for each in waiting]):
        return
    players = Side.DEFENDER.player(battle), Side.ATTACKER.player(battle)
    sentry = yield from choose(choices, player=players[0], rule=ORDER, prompt="Roll for which Sentry?", routine=True)
    battle.schedule(move_a_sentry())
    battle.note(sentry, HAS_MOVED)
    battle.tell(Noted("walks its round", sentry.id, opens=True, rule=RULE))
    rolled = []
    for player in players:
        rolled.append((yield from rolls.roll(battle, player, D6, CONTEST, rule=RULE)))
    if min(rolled) == (inches := max(rolled)):
        battle.tell(Noted("stands still, since the rolls are tied", sentry.id, rule=RULE))
    else:
        moves = dict.fromkeys(sentry.models, inches)
        yield from _Steered(battle, sentry, RULE, moves, winner=players[rolled.index(inches)]).make()
