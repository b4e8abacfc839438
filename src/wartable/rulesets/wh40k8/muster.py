"""From a set-up to a battle that is ready to begin."""

from collections.abc import Sequence

from wartable.engine import turns
from wartable.engine.events import Mustered
from wartable.engine.setup import Setup
from wartable.rulesets.discovery import import_all
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.displays import DisplayedBattle
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.profiles import Datasheet
from wartable.rulesets.wh40k8.terms import MATCHED_PLAY, Phase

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
    return battle
