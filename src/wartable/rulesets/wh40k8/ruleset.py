"""This edition, as the registry offers it."""

from collections.abc import Mapping, Sequence

from wartable.armies.army import Army
from wartable.engine.events import Event
from wartable.engine.ruleset import Finding, mission_for
from wartable.engine.setup import Setup
from wartable.rulesets.wh40k8.audit import checklist
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.campaign.rules import Campaigning40k
from wartable.rulesets.wh40k8.lists.army_lists import ARMY_LISTS
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS, roll_for_mission
from wartable.rulesets.wh40k8.missions.kit import KIT
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.muster import open_battle
from wartable.rulesets.wh40k8.standing_orders import STANDING_ORDERS
from wartable.table.terrain_collections import WAR_ZONE


class Warhammer40k8:
    """The engine's Ruleset."""

    id = "wh40k8"
    missions: Mapping[str, Mission40k] = MISSIONS
    battlezones = BATTLEZONES
    campaigning = Campaigning40k(ARMY_LISTS)
    kit = KIT
    standing_orders = STANDING_ORDERS
    terrain = WAR_ZONE

    def roll_for_mission(self, seed: int, armies: Sequence[Army] = ()) -> str:
        """An Eternal War or a Maelstrom of War mission; for more than two armies, Carnage."""
        return roll_for_mission(seed, len(armies))

    def as_an_ally(self, army: Army) -> Army:
        """An army needs no change."""
        return army

    def open(self, setup: Setup) -> Battle40k:
        """A battle that is mustered, with its first activations on the agenda."""
        return open_battle(setup, mission_for(setup, self))

    def audit(self, setup: Setup, events: Sequence[Event]) -> list[Finding]:
        """What a record's events show to have broken this edition's rules."""
        return checklist.audit(setup, events, mission_for(setup, self))
