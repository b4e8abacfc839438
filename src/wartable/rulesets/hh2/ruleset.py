"""This edition, as the registry offers it."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.armies.army import Army
from wartable.dice import SeededDice, derive_seed
from wartable.engine.events import Event
from wartable.engine.missions.battlezones import NO_BATTLEZONES
from wartable.engine.missions.mission import Mission
from wartable.engine.ruleset import Finding, mission_for
from wartable.engine.setup import Setup
from wartable.rulesets.discovery import import_all
from wartable.rulesets.hh2.apex.ashes_of_victory import ASHES_OF_VICTORY
from wartable.rulesets.hh2.apex.pyre_of_ambition import PYRE_OF_AMBITION
from wartable.rulesets.hh2.audit import checklist
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.campaigning import HeresyCampaigning
from wartable.rulesets.hh2.campaign.in_force import under_campaign_rules
from wartable.rulesets.hh2.kit import KIT
from wartable.rulesets.hh2.lists.allies import as_an_ally
from wartable.rulesets.hh2.lists.army_lists import ARMY_LISTS
from wartable.rulesets.hh2.missions.core_missions import MISSION_TABLE
from wartable.rulesets.hh2.missions.mission import are_for_a_zone_mortalis
from wartable.rulesets.hh2.mortalis.missions.catalogue import MORTALIS_MISSIONS, MORTALIS_TABLE
from wartable.rulesets.hh2.muster import open_battle
from wartable.rulesets.hh2.standing_orders import STANDING_ORDERS
from wartable.table.terrain_collections import PLAINS

import_all("wartable.rulesets.hh2.abilities")
import_all("wartable.rulesets.hh2.campaign")


class HorusHeresy2:
    """The engine's Ruleset."""

    id = "hh2"
    missions: Mapping[str, Mission[Any]] = {
        mission.id: mission for mission in (*MISSION_TABLE, PYRE_OF_AMBITION, ASHES_OF_VICTORY, *MORTALIS_MISSIONS)
    }
    battlezones = NO_BATTLEZONES
    campaigning = HeresyCampaigning(ARMY_LISTS)
    kit = KIT
    standing_orders = STANDING_ORDERS
    terrain = PLAINS

    def roll_for_mission(self, seed: int, armies: Sequence[Army] = ()) -> str:
        """A Core Mission, or a Zone Mortalis one for armies that were chosen for that, by the roll of a D6."""
        (face,) = SeededDice(derive_seed(seed, "mission")).throw("mission", 1)
        return (MORTALIS_TABLE if are_for_a_zone_mortalis(armies) else MISSION_TABLE)[face - 1].id

    def as_an_ally(self, army: Army) -> Army:
        """An army with its detachments and its army-wide rules written on its units."""
        return as_an_ally(army)

    def open(self, setup: Setup) -> HeresyBattle:
        """A battle that is mustered, with its first activations on the agenda."""
        return open_battle(setup, under_campaign_rules(mission_for(setup, self), setup))

    def audit(self, setup: Setup, events: Sequence[Event]) -> list[Finding]:
        """What a record's events show to have broken this edition's rules."""
        mission_for(setup, self)
        return checklist.audit(setup, events)
