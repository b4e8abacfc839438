"""The Stratagems for units in Reserve: Lightning Strike and Into Hel's Heart."""

from wartable.engine.events import NotApplied
from wartable.rulesets.heresy.presence import outermost
from wartable.rulesets.hh2.apex.mission import ApexMission
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.campaign.set_up_steps import before_deployment
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction, action_of
from wartable.rulesets.hh2.mortalis.missions.mission import MortalisMission
from wartable.rulesets.hh2.stratagem_terms import SWIFT, UNERRING


class LightningStrike(CampaignEffect):
    """Reserves come sooner."""

    id, name, scope = "lightning-strike", SWIFT.name, Scope.ARMY
    effect = (
        "Your Reserves rolls pass on a 2+. In your third turn, you may bring on any of your Reserves with no roll. "
        "Those that a mission makes you buy must still be paid for."
    )

    def why_not(self, mission: HeresyMission) -> str:
        """It needs Reserves."""
        return "a Zone Mortalis has Reinforcements, and no Reserves" if isinstance(mission, MortalisMission) else ""

    def at_muster(self, battle: HeresyBattle) -> None:
        """Any unit may come to be in Reserve."""
        for unit in self.units(battle):
            battle.give(unit, SWIFT)


class IntoHelsHeart(CampaignEffect):
    """A Deep Strike Assault comes down where it is aimed."""

    id, name, scope = "into-hels-heart", UNERRING.name, Scope.ARMY
    effect = (
        "Your units that arrive in a Deep Strike Assault do not scatter as they land, and no other rule scatters their "
        "models for the rest of the battle. Drop Pod and Subterranean Assaults gain nothing."
    )

    def why_not(self, mission: HeresyMission) -> str:
        """It needs a Deep Strike Assault."""
        is_barred = isinstance(mission, ApexMission | MortalisMission)
        return f"{mission.name} allows no {ReservesAction.DEEP_STRIKE.value}" if is_barred else ""

    def over(self, mission: HeresyMission) -> HeresyMission:
        """One more step, by when the Reserves Actions are declared."""
        return before_deployment(mission, self.steady_the_assault)

    def steady_the_assault(self, battle: HeresyBattle) -> None:
        """It is each model's, so that a character keeps it on leaving a unit, and passengers have it too."""
        own = {unit.id for unit in self.units(battle)}
        striking = [
            model
            for model in battle.models
            if battle.own_unit(model.id).id in own
            and ReservesAction.DEEP_STRIKE is action_of(outermost(battle, battle.units[model.unit]))
        ]
        for model in striking:
            battle.give(model, UNERRING)
        if not striking:
            army = self.setup.seats[self.rule.seat or 0].name
            battle.tell(NotApplied(f"no unit of {army} makes a {ReservesAction.DEEP_STRIKE.value}", rule=self.name))
