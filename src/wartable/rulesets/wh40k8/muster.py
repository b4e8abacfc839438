"""From a set-up to a battle that is ready to begin."""

from collections.abc import Sequence

from wartable.engine import turns
from wartable.engine.events import Mustered
from wartable.engine.setup import Setup
from wartable.rulesets.discovery import import_all
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.campaign.rules import bring_campaign_rules
from wartable.rulesets.wh40k8.cover import survey_the_terrain
from wartable.rulesets.wh40k8.displays import DisplayedBattle
from wartable.rulesets.wh40k8.lists.coverage import rule_uses
from wartable.rulesets.wh40k8.lists.datasheets import fielded
from wartable.rulesets.wh40k8.lists.detachments import command_points
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.profiles import Datasheet
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, MATCHED_PLAY, Phase
from wartable.rulesets.wh40k8.turn import battle_round, before_deployment, end_of_phase

import_all("wartable.rulesets.wh40k8.abilities")


def muster(
    setup: Setup, mission: Mission40k, armies: Sequence[Sequence[Datasheet]], unapplied: Sequence[str] = ()
) -> Battle40k:
    """A battle with its armies mustered and none of it played."""
    battle = DisplayedBattle(setup, mission, armies)
    battle.tell(Mustered(mission.name, battle.unit_cards, battle.model_cards, tuple(unapplied)))
    turns.begin_phase(battle, Phase.DEPLOYMENT)
    if mission.matched_play:
        battle.give(battle.state, MATCHED_PLAY)
    survey_the_terrain(battle)
    return battle


def open_battle(setup: Setup, mission: Mission40k) -> Battle40k:
    """A mustered battle with its set-up and its first battle round on the agenda."""
    unapplied = mission.unapplied_with(use for army in setup.armies for use in rule_uses(army))
    sheets = [fielded(army, mission.issued(setup, player)) for player, army in enumerate(setup.armies)]
    battle = muster(setup, mission, sheets, unapplied)
    for player, army in zip(battle.state.players, setup.armies, strict=True):
        if (points := command_points(army)) is not None:
            battle.note(player, COMMAND_POINTS, points)
    bring_campaign_rules(battle)
    battle.schedule(before_deployment(), *mission.set_up_tasks(), end_of_phase(), battle_round())
    return battle
