"""For campaign rules that add to a mission's set-up, and that both players may have."""

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll_off
from wartable.rulesets.hh2.apex.pyre_deployment import deploy_vanguards
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.mission import HeresyMission, Step
from wartable.rulesets.hh2.mortalis.missions.deployment import deploy_armies as deploy_by_turns

_DEPLOYMENTS = deploy_armies, deploy_vanguards, deploy_by_turns


def before_deployment(mission: HeresyMission, step: Step) -> HeresyMission:
    """A mission with a step just before the first unit is deployed."""
    return mission.with_step(step, before=next(each for each in mission.set_up if each in _DEPLOYMENTS))


def declarers(battle: HeresyBattle, stratagem: type[CampaignEffect]) -> list[int]:
    """The players who have a Stratagem."""
    return [player for player in sorted(battle.state.order) if battle.setup.has_campaign_rule(stratagem.id, player)]


def sole_user(battle: HeresyBattle, stratagem: type[CampaignEffect]) -> Procedure[int]:
    """The player who gains by a Stratagem that only one can use. If both have it, they roll off."""
    players = declarers(battle, stratagem)
    if len(players) == 1:
        return players[0]
    winner = yield from roll_off(battle, stratagem.name)
    battle.tell(Noted("has spent its Stratagem for nothing", player=battle.opponents(winner)[0], rule=stratagem.name))
    return winner
