"""Scoring Tactical Objectives."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Bounty, Contest, Holding, Stake
from wartable.engine.state import Lasts
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards import priority
from wartable.rulesets.wh40k8.missions.cards.deck import CARDS, NUMBERS, PRIORITY_ORDERS_NAME
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant
from wartable.rulesets.wh40k8.missions.cards.hand import RULE, Hand, Order
from wartable.rulesets.wh40k8.missions.cards.marker_goals import Secure, prize_on
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH, tell_who_holds
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission

PRECIOUS_CARGO = Note("Precious Cargo", Lasts.BATTLE)
"""On the battle."""
_ACHIEVED = Note("achieved", Lasts.BATTLE)
_CARDS_TO_COME = 0.2
"""What holding a marker is worth in a turn, for the cards that may yet name it."""


def share_secure_cards(battle: Battle40k) -> None:
    """A step: any player can achieve any player's Secure Objective cards, which cannot be discarded."""
    battle.note(battle.state, PRECIOUS_CARGO)


def is_a_secure_card(_battle: Battle40k, _player: int, number: int) -> bool:
    """Whether a card is one of the twelve that are called Secure Objective."""
    return number in CARDS and isinstance(CARDS[number].goal, Secure)


def is_shared(order: Order) -> bool:
    """Whether a card is Precious Cargo. The bonus card of Priority Orders is its Warlord's alone."""
    battle = order.claimant.battle
    return PRECIOUS_CARGO.on(battle.state) and is_a_secure_card(battle, order.claimant.player, order.numbers[0])


def priorities_in(order: Order) -> int:
    """How many of an order's cards are of the type that its player has nominated."""
    return sum(priority.is_a_priority(order.claimant.battle, order.claimant.player, each) for each in order.numbers)


class TacticalObjectives(Scoring[Battle40k]):
    """At the end of every turn, each player scores all the cards that they can."""

    def after_turn(self, battle: Battle40k) -> Procedure[None]:
        """The cards are all shown before any die is rolled for them."""
        tell_who_holds(battle)
        claims = [claim for player in battle.state.order for claim in _claims(battle, player)]
        rewards = [(hand, order, dice) for hand, order in claims if (dice := order.card.goal.reward(order.claimant))]
        for hand, order, _ in rewards:
            hand.reveal(order)
        for hand, order, dice in rewards:
            player = order.claimant.player
            whose = "" if player == hand.player else "the enemy's "
            battle.tell(Noted(f"achieves {whose}{order.name}", player=player, rule=RULE))
            points = yield from roll_for_the_mission(battle, player, dice, "points", rule=order.card.name)
            markers, units = order.card.goal.credit(order.claimant)
            score(battle, player, points, rule=order.card.name, markers=markers, units=units)
            score(battle, player, order.bonus, rule=PRIORITY_ORDERS_NAME)
            score(battle, player, priorities_in(order), rule=priority.RULE)
            for number in order.numbers:
                battle.tally(battle.state.players[player], _ACHIEVED.about(number))

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Those of the cards in hand, and a little on every marker. Prizes for the same thing are added together."""
        prizes = [prize_on(Claimant(battle, player), marker, _CARDS_TO_COME) for marker in battle.state.markers]
        for _, order in _claims(battle, player):
            prizes += (
                each._replace(points=each.points * _boost(order)) for each in order.card.goal.prizes(order.claimant)
            )
        totals: dict[Prize, float] = {}
        for prize in prizes:
            totals[prize._replace(points=0)] = totals.get(prize._replace(points=0), 0) + prize.points
        return [prize._replace(points=points) for prize, points in totals.items()]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """The same in full."""
        places = tuple(marker.point for marker in battle.state.markers)
        to_come = Holding(places, CONTROL_REACH, lambda held, _: _CARDS_TO_COME * held, contest=Contest.AS_MANY)
        orders = (order for _, order in _claims(battle, player))
        return [
            to_come,
            *(_boosted(each, order) for order in orders for each in order.card.goal.stakes(order.claimant)),
        ]


@dataclass(frozen=True)
class MostAchieved(Scoring[Battle40k]):
    """A point at the end for having achieved more cards of some sort than the enemy."""

    name: str
    counts: Callable[[Battle40k, int, int], bool]
    """Given a player and a card's number."""

    def after_battle(self, battle: Battle40k) -> None:
        """Equal counts score nothing."""
        for player in battle.state.order:
            if all(self._count(battle, player) > self._count(battle, enemy) for enemy in battle.opponents(player)):
                score(battle, player, 1, rule=self.name)

    def _count(self, battle: Battle40k, player: int) -> int:
        numbers = (number for number in NUMBERS if self.counts(battle, player, number))
        return sum(_ACHIEVED.about(number).of(battle.state.players[player]) or 0 for number in numbers)


def _claims(battle: Battle40k, player: int) -> list[tuple[Hand, Order]]:
    """The cards that a player can achieve, each with the hand that it is in."""
    own, others = Hand(battle, player), [Hand(battle, enemy) for enemy in battle.opponents(player)]
    shared = [(hand, order) for hand in others if PRECIOUS_CARGO.on(battle.state) for order in hand.orders]
    return [(own, order) for order in own.orders] + [
        (hand, it.for_player(player)) for hand, it in shared if is_shared(it)
    ]


def _boost(order: Order) -> float:
    """Roughly how many times its card's own points an order is worth."""
    return 1 + order.bonus + priorities_in(order)


def _boosted(stake: Stake, order: Order) -> Stake:
    times = _boost(order)
    if isinstance(stake, Holding):
        return stake._replace(pays=lambda held, number: times * stake.pays(held, number))
    return stake._replace(points=times * stake.points) if isinstance(stake, Bounty) and not order.bonus else stake
