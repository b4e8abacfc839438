"""Which Decisions are answered without a person, and by whom."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.bots.registry import BOTS, DEFAULT_BOT
from wartable.dice import derive_seed
from wartable.engine.answers import Answer
from wartable.engine.decisions import Decision, MoveModels, PlacePoint, ThrowDice
from wartable.engine.game import Game
from wartable.engine.standing_orders import StandingOrder
from wartable.errors import unknown
from wartable.rulesets.registry import ruleset_named
from wartable.store.saved import Arrangements, Wishes

_ROUTINE = "Take the suggested answer"


def phase_of(game: Game) -> tuple[int, str]:
    """What tells the phase in progress from every other."""
    return game.battle.state.turn, game.battle.state.phase


def orders_of(game: Game, wishes: Wishes) -> tuple[StandingOrder, ...]:
    """A player's standing orders: the ruleset's, and one for each other rule whose routine Decisions they have met."""
    orders = {order.rule: order for order in _offered(game)}
    for rule, on in wishes.orders:
        orders[rule] = replace(orders.get(rule) or StandingOrder(rule, _ROUTINE), on=on)
    return tuple(orders.values())


def with_order(wishes: Wishes, rule: str, *, on: bool) -> Wishes:
    """A player's wishes, with one order turned on or off."""
    return replace(wishes, orders=tuple((dict(wishes.orders) | {rule: on}).items()))


def having_met(game: Game, wishes: Wishes, decision: Decision[Any]) -> Wishes:
    """A player's wishes, with the order for a Decision among them if it is routine and has none yet."""
    if decision.routine and all(order.rule != decision.rule for order in orders_of(game, wishes)):
        return with_order(wishes, decision.rule, on=not _is_placed_by_hand(decision))
    return wishes


def is_suggestion_enough(game: Game, arrangements: Arrangements, decision: Decision[Any]) -> bool:
    """Whether a person has left a Decision to be answered as it suggests."""
    if arrangements.players[decision.seat].bot:
        return False
    wishes = arrangements.wishes[decision.seat]
    if isinstance(decision, ThrowDice):
        return not wishes.own_dice
    order = _order_for(game, wishes, decision)
    return order is not None and not order.weighed


def bot_for(game: Game, arrangements: Arrangements, decision: Decision[Any]) -> str | None:
    """The bot that has to think about a Decision: its player, or one to whom a person has left it."""
    player, wishes = arrangements.players[decision.seat], arrangements.wishes[decision.seat]
    if player.bot:
        return player.name
    order = _order_for(game, wishes, decision)
    return DEFAULT_BOT if wishes.finishing == phase_of(game) or (order and order.weighed) else None


def automatic_answer(game: Game, arrangements: Arrangements, decision: Decision[Any]) -> Answer | None:
    """The answer of a standing order or a bot; None if a person must give it."""
    if is_suggestion_enough(game, arrangements, decision):
        suggestion: Answer = decision.suggest()
        return suggestion
    if (name := bot_for(game, arrangements, decision)) is None:
        return None
    if name not in BOTS:
        raise unknown("bot", name, BOTS)
    bot = BOTS[name](derive_seed(game.battle.setup.seed, "bot", decision.seat))
    return bot.decide(game.view(decision.player), decision)


def _offered(game: Game) -> Sequence[StandingOrder]:
    return ruleset_named(game.battle.setup.ruleset).standing_orders


def _order_for(game: Game, wishes: Wishes, decision: Decision[Any]) -> StandingOrder | None:
    """The order that is in force for a Decision. One that the ruleset does not offer is only for routine ones."""
    if not (decision.routine or any(each.rule == decision.rule and not each.only_routine for each in _offered(game))):
        return None
    orders = orders_of(game, having_met(game, wishes, decision))
    return next((order for order in orders if order.rule == decision.rule and order.on), None)


def _is_placed_by_hand(decision: Decision[Any]) -> bool:
    return isinstance(decision, PlacePoint) or (isinstance(decision, MoveModels) and decision.allowance is None)
