"""From a set-up to a battle that is ready to begin."""

from collections.abc import Sequence

from wartable.engine import turns
from wartable.engine.events import Mustered
from wartable.engine.setup import Setup
from wartable.rulesets.discovery import import_all
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.displays import DisplayedBattle
from wartable.rulesets.hh3.lists.coverage import rule_uses
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.missions.mission import Mission3e
from wartable.rulesets.hh3.profiles import Datasheet
from wartable.rulesets.hh3.terms import Phase
from wartable.rulesets.hh3.transports.buildings import raise_buildings
from wartable.rulesets.hh3.turn import battle_turn, end_of_phase
from wartable.rulesets.hh3.umpiring import tidy_the_table

import_all("wartable.rulesets.hh3.abilities")


def muster(
    setup: Setup, mission: Mission3e, armies: Sequence[Sequence[Datasheet]], unapplied: Sequence[str] = ()
) -> Battle3e:
    """A battle with its armies mustered and none of it played."""
    battle = DisplayedBattle(setup, mission, armies)
    battle.tidying = (tidy_the_table(),)
    battle.tell(Mustered(mission.name, battle.unit_cards, battle.model_cards, tuple(unapplied)))
    turns.begin_phase(battle, Phase.DEPLOYMENT)
    raise_buildings(battle)
    return battle


def open_battle(setup: Setup, mission: Mission3e) -> Battle3e:
    """A mustered battle with its set-up and its first Battle Turn on the agenda."""
    unapplied = mission.unapplied_with(use for army in setup.armies for use in rule_uses(army))
    battle = muster(setup, mission, [datasheets(army) for army in setup.armies], unapplied)
    battle.schedule(*mission.set_up_tasks(), end_of_phase(), battle_turn())
    return battle
