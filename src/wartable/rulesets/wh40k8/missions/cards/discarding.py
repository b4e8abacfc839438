"""Giving up Tactical Objectives, and advice on which."""

from dataclasses import dataclass
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask
from wartable.engine.turns import score
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards import priority
from wartable.rulesets.wh40k8.missions.cards.achieving import is_shared, priorities_in
from wartable.rulesets.wh40k8.missions.cards.hand import Hand, Order
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.stratagems import Stratagem

RULE = "Discarding Tactical Objectives"
NEW_ORDERS = Stratagem("New Orders", 2)
A_FRESH_CARD = 0.4
"""The victory points that a card can be expected to score in its first turn."""
_A_VICTORY_POINT = 0.04
"""As a share of an army."""


def in_points(battle: Battle40k, victory_points: float) -> float:
    """The points' worth of models that bots would give for some victory points."""
    return (
        victory_points * _A_VICTORY_POINT * sum(card.points for card in battle.unit_cards) / len(battle.state.players)
    )


@dataclass(frozen=True)
class MayDiscard(MissionRule):
    """Once a turn has been scored, its player may discard one card."""

    advised_from: int = 1
    """The size of hand from which a poor card is in the way of a better one."""

    def after_turn(self, battle: Battle40k) -> None:
        """It is an activation of its own, so that a battle imagined meanwhile does not score guessed cards."""
        battle.schedule(_offer_a_discard(self.advised_from))


@activation("wh40k8: discard a Tactical Objective")
def _offer_a_discard(battle: Battle40k, advised_from: int) -> Procedure[None]:
    """The suggestion is the least promising card, if a fresh one would promise more."""
    hand = Hand(battle, battle.state.active)
    if orders := _discardable(hand):
        gains = [A_FRESH_CARD - _promise(order) for order in orders]
        best = gains.index(max(gains)) if len(hand) >= advised_from and max(gains) > 0 else len(orders)
        options = [*(Option(f"Discard {order.name}") for order in orders), Option("Keep them all", Intent.PASS)]
        picked = yield from _pick(hand, RULE, "You may discard one Tactical Objective", options, best)
        if picked < len(orders):
            _discard(battle, hand, orders[picked])


class NewOrders(MissionRule):
    """A Stratagem that swaps one card for a fresh one, once a turn's cards have been generated."""

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """The suggestion is to keep the Command Points, unless a swap is worth them."""
        hand = Hand(battle, battle.state.active)
        if not (
            hand.has_more and stratagems.may_use(battle, hand.player, NEW_ORDERS) and (orders := _discardable(hand))
        ):
            return
        cost = stratagems.price(battle, NEW_ORDERS)
        weigh = partial(stratagems.net_of_cost, battle, hand.player, NEW_ORDERS)
        forecasts = [partial(weigh, in_points(battle, A_FRESH_CARD - _promise(order))) for order in orders]
        options = [Option("Keep the Command Points", Intent.PASS)]
        options += (
            Option(f"Replace {order.name} ({cost} CP)", Intent.SUPPORT, forecast=forecast)
            for order, forecast in zip(orders, forecasts, strict=True)
        )
        gains = [0.0, *(forecast().gain for forecast in forecasts)]
        prompt = "New Orders: swap a Tactical Objective for a fresh one?"
        if picked := (yield from _pick(hand, NEW_ORDERS.name, prompt, options, gains.index(max(gains)))):
            stratagems.use(battle, hand.player, NEW_ORDERS)
            _discard(battle, hand, orders[picked - 1])
            yield from hand.generate()


def discard_one(battle: Battle40k, hand: Hand, prompt: str) -> Procedure[None]:
    """A player must discard a card, if they have one that can be. The suggestion is the least promising."""
    if orders := _discardable(hand):
        promises, options = list(map(_promise, orders)), [Option(f"Discard {order.name}") for order in orders]
        picked = yield from _pick(hand, RULE, prompt, options, promises.index(min(promises)))
        _discard(battle, hand, orders[picked])


def _discardable(hand: Hand) -> list[Order]:
    return [order for order in hand.orders if not is_shared(order)]


def _promise(order: Order) -> float:
    """The points that keeping a card for a turn can be expected to gain, or to save."""
    priorities = priorities_in(order)
    return order.card.goal.chance(order.claimant) * (1 + order.bonus + priorities) + priorities


def _pick(hand: Hand, rule: str, prompt: str, options: list[Option], suggested: int) -> Procedure[int]:
    """The cards stay in the order of the hand, so that nothing but their labels tells of them."""
    decision = Pick(player=hand.player, rule=rule, prompt=prompt, options=options, default=(suggested,))
    return (yield from ask(decision)).options[0]


def _discard(battle: Battle40k, hand: Hand, order: Order) -> None:
    hand.discard(order)
    score(battle, hand.player, -priorities_in(order), rule=priority.RULE)
