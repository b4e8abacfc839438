"""Winning Command Points back when Stratagems are used, within the limit of Tactical Restraint."""

from collections.abc import Iterator

from wartable.dice import D6
from wartable.effects.rulebook import spelling
from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.abilities.terms import Refund
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS

RESTRAINT = "Tactical Restraint"
_GAINED_IN_ROUND = Note("gained a Command Point in round", Lasts.BATTLE)
_UNRESTRAINED = frozenset(map(spelling, ("Moment Shackle", "The Seven-fold Chant", "Player of the Twilight")))


def after_spending(battle: Battle40k, spender: int, cost: int) -> None:
    """Any rolls for a Stratagem follow the activation that it was used in. There are none before the battle."""
    if battle.state.round and any(_refunds(battle, spender)):
        battle.schedule(_roll_for_refunds(spender, cost))


@activation("wh40k8: roll for Command Points")
def _roll_for_refunds(battle: Battle40k, spender: int, cost: int) -> Procedure[None]:
    for unit, refund, rule in _refunds(battle, spender):
        for _ in range(1 if refund.enemy or refund.whole else cost):
            if _may_gain(battle, unit.player) and (yield from roll(battle, unit, D6, "refund", rule=rule)) >= refund.on:
                _gain(battle, unit.player, cost if refund.whole else 1, rule)


def _refunds(battle: Battle40k, spender: int) -> Iterator[tuple[Unit, Refund, str]]:
    """The abilities on the table that a player's Stratagem sets off; of each name, one for each player."""
    seen = set()
    for unit in filter(battle.on_table, battle.units):
        for each in (it for model in battle.concerned(unit, Refund.at) for it in battle.in_force(model, Refund.at)):
            refund = each.effect
            assert isinstance(refund, Refund)
            is_due = battle.are_enemies(unit.player, spender) if refund.enemy else unit.player == spender
            if is_due and _may_gain(battle, unit.player) and (unit.player, each.rule) not in seen:
                seen.add((unit.player, each.rule))
                yield unit, refund, each.rule


def _may_gain(battle: Battle40k, player: int) -> bool:
    purse = battle.state.players[player]
    return COMMAND_POINTS.on(purse) and not (
        battle.is_matched_play and _GAINED_IN_ROUND.of(purse) == battle.state.round
    )


def _gain(battle: Battle40k, player: int, points: int, rule: str) -> None:
    purse = battle.state.players[player]
    if battle.is_matched_play and spelling(rule) not in _UNRESTRAINED:
        points = 1
    battle.tally(purse, COMMAND_POINTS, points)
    battle.note(purse, _GAINED_IN_ROUND, battle.state.round)
    limit = f"; by {RESTRAINT}, no more in this round" if battle.is_matched_play else ""
    battle.tell(Noted(f"gains {points} CP, and has {COMMAND_POINTS.of(purse)}{limit}", player=player, rule=rule))
