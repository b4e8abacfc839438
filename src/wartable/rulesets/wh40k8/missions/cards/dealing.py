"""How many Tactical Objectives a player generates at the start of their turn."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards.discarding import A_FRESH_CARD, discard_one, in_points
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant
from wartable.rulesets.wh40k8.missions.cards.hand import Hand
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.stratagems import Stratagem

UPLINK = Stratagem("Temporary Comms Uplink", 3)


class Deal(MissionRule, ABC):
    """A mission that uses Tactical Objectives has one of these."""

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """Bring the active player's hand to its size. Some cards will ask who held what at this moment."""
        for player in battle.state.order:
            Claimant(battle, player).remember_control()
            Claimant(battle, player, by_the_warlord=True).remember_control()
        hand = Hand(battle, battle.state.active)
        size = self.size(battle, hand)
        for _ in range(len(hand) - size):
            yield from discard_one(battle, hand, f"You may keep only {size}: discard a Tactical Objective")
        for _ in range(size - len(hand)):
            yield from hand.generate()

    @abstractmethod
    def size(self, battle: Battle40k, hand: Hand) -> int:
        """How many cards a player is to have now."""


@dataclass(frozen=True)
class DealUpTo(Deal):
    """A hand is filled to a size, which may change with each round."""

    cards: int
    more_each_round: int = 0

    def size(self, battle: Battle40k, hand: Hand) -> int:
        """Only a size that dwindles makes a player discard."""
        size = max(0, self.cards + self.more_each_round * (battle.state.round - 1))
        return size if self.more_each_round < 0 else max(size, len(hand))


@dataclass(frozen=True)
class DealForMarkers(Deal):
    """One card in a player's first turn, and after that one for each marker that they control."""

    most: int

    def size(self, battle: Battle40k, hand: Hand) -> int:
        """Up to the most that a hand may hold."""
        held = sum(map(Claimant(battle, hand.player).controls, battle.state.markers))
        return min(self.most, len(hand) + (held if battle.state.round > 1 else 1))


@dataclass(frozen=True)
class CommsUplink(MissionRule):
    """A Stratagem for one more card, while a hand has fewer than so many."""

    most: int

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """It is offered once the turn's cards have been generated."""
        hand, prompt = Hand(battle, battle.state.active), "Generate one more Tactical Objective?"
        if len(hand) >= self.most or not hand.has_more:
            return
        if (yield from stratagems.offer(battle, hand.player, UPLINK, prompt, lambda: in_points(battle, A_FRESH_CARD))):
            yield from hand.generate()
