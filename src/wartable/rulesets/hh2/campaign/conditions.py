"""The Zone Mortalis Campaign Conditions."""

from dataclasses import replace
from typing import ClassVar

from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.mortalis.missions.deployment import FIRST_STRIKE, first_strike
from wartable.rulesets.hh2.mortalis.missions.mission import Boon, Favour, MortalisMission, force_of
from wartable.table.terrain import Kind


class Condition(CampaignEffect):
    """It changes the terms on which one player fights in a Zone Mortalis."""

    favour: ClassVar[Favour]
    amount: ClassVar[int] = 1

    def why_not(self, mission: HeresyMission) -> str:
        """It is for a Zone Mortalis only."""
        return "" if isinstance(mission, MortalisMission) else f"{mission.name} is not fought in a Zone Mortalis"

    def over(self, mission: HeresyMission) -> HeresyMission:
        """The mission, with one more boon."""
        assert isinstance(mission, MortalisMission)
        return replace(mission, boons=(*mission.boons, Boon(self.player, self.favour, self.amount, self.name)))


class ReservesForward(Condition):
    """A point more each Game Turn."""

    id, name, favour = "reserves-forward", "Reserves Forward", Favour.INCOME
    effect = "At the end of each Game Turn you gain 1 Reinforcement Point more than the mission gives."


class FlankAssault(Condition):
    """A Counter Assault from a flank is a point cheaper."""

    id, name, favour = "flank-assault", "Flank Assault", Favour.FLANK_DISCOUNT
    effect = (
        "A Counter Assault by a Flank edge is 1 Reinforcement Point cheaper for you, down to the unit's own "
        "cost. An edge that is Unavailable stays so."
    )

    def before_game_turn(self, battle: HeresyBattle) -> None:
        """Only once the roles are known can it be said that the flanks are closed."""
        if battle.state.round == 1 and force_of(battle, self.player).flank is None:
            battle.tell(NotApplied("its player's Flank edges are Unavailable", rule=self.name))


class CarryTheFight(Condition):
    """A First Strike is easier."""

    id, name, favour = "carry-the-fight", "Carry the Fight", Favour.FIRST_STRIKE
    effect = "Add 1 to your First Strike roll, on top of any points spent. A natural 1 still fails."

    def why_not(self, mission: HeresyMission) -> str:
        """The mission must allow a First Strike."""
        return super().why_not(mission) or ("" if first_strike in mission.set_up else f"there is no {FIRST_STRIKE}")


class FirewallEngaged(Condition):
    """The enemy's System Override must succeed twice."""

    id, name, favour = "firewall-engaged", "Firewall Engaged", Favour.BLOCK_OVERRIDES
    effect = "Whenever your opponent passes a System Override roll, you may make them re-roll it."

    def why_not(self, mission: HeresyMission) -> str:
        """There must be doors to override."""
        has_doors = any(piece.kind is Kind.DOOR for piece in self.setup.table.terrain)
        return super().why_not(mission) or ("" if has_doors else "the board has no doors")


class CommittedToVictory(Condition):
    """More points to start with, and no holding them back."""

    id, name, favour, amount = "committed-to-victory", "Committed to Victory", Favour.COMMITMENT, 10
    effect = (
        "You start with 10 Reinforcement Points in place of the mission's total, and must go on deploying, "
        "even after your opponent has stopped, until no unit is left that you can pay for."
    )
