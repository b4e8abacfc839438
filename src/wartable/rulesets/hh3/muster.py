"""From a set-up to a battle that is ready to begin."""

from collections.abc import Sequence

from wartable.engine import turns
from wartable.engine.events import Mustered
from wartable.engine.setup import Setup
from wartable.rulesets.discovery import import_all
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.displays import DisplayedBattle
from wartable.rulesets.hh3.missions.mission import Mission3e
from wartable.rulesets.hh3.profiles import Datasheet
from wartable.rulesets.hh3.terms import Phase

import_all("wartable.rulesets.hh3.abilities")


def muster(
    setup: Setup, mission: Mission3e, armies: Sequence[Sequence[Datasheet]], unapplied: Sequence[str] = ()
) -> Battle3e:
    """A battle with its armies mustered and none of it played."""
    battle = DisplayedBattle(setup, mission, armies)
    battle.tell(Mustered(mission.name, battle.unit_cards, battle.model_cards, tuple(unapplied)))
    turns.begin_phase(battle, Phase.DEPLOYMENT)
    return battle
