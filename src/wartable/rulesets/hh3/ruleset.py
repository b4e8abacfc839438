"""This edition, as the registry offers it."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.armies.army import Army
from wartable.engine.campaigning import NoCampaignRules
from wartable.engine.events import Event
from wartable.engine.missions.battlezones import NO_BATTLEZONES
from wartable.engine.missions.mission import Mission
from wartable.engine.ruleset import Finding, mission_for
from wartable.engine.setup import Setup
from wartable.rulesets.hh3.audit import checklist
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.lists.army_lists import ARMY_LISTS
from wartable.rulesets.hh3.missions.catalogue import MISSIONS, roll_for_mission
from wartable.rulesets.hh3.missions.kit import KIT
from wartable.rulesets.hh3.muster import open_battle
from wartable.rulesets.hh3.standing_orders import STANDING_ORDERS
from wartable.table.terrain_collections import OUTSKIRTS


class HorusHeresy3:
    """The engine's Ruleset."""

    id = "hh3"
    missions: Mapping[str, Mission[Any]] = MISSIONS
    battlezones = NO_BATTLEZONES
    campaigning = NoCampaignRules(ARMY_LISTS)
    kit = KIT
    standing_orders = STANDING_ORDERS
    terrain = OUTSKIRTS

    def roll_for_mission(self, seed: int, armies: Sequence[Army] = ()) -> str:
        """A Core Mission, or an Engine Kill Mission for a Titan Ordinal."""
        return roll_for_mission(seed, armies)

    def as_an_ally(self, army: Army) -> Army:
        """An army needs no change."""
        return army

    def open(self, setup: Setup) -> Battle3e:
        """A battle that is mustered, with its first activations on the agenda."""
        return open_battle(setup, mission_for(setup, self))

    def audit(self, setup: Setup, events: Sequence[Event]) -> list[Finding]:
        """What a record's events show to have broken this edition's rules."""
        mission_for(setup, self)
        return checklist.audit(setup, events)
