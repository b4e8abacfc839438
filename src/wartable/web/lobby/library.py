"""The armies, tables and missions that a player can choose from."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeAlias

from fastapi import Depends

from wartable.armies.armoury import armoury
from wartable.armies.army import Army
from wartable.armies.army_writer import army_as_toml
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import OwnMission
from wartable.errors import BadInputError, naming
from wartable.rulesets.armies import army_in, catalogue, check_army, starter_armies, title_of, validate
from wartable.rulesets.own_missions import mission_in
from wartable.rulesets.registry import RULESETS, mission_named, ruleset_named
from wartable.rulesets.rivals import rivals_of
from wartable.table.table_file import table_in
from wartable.table.table_writer import table_as_toml
from wartable.web.lobby.army_edits import Weapons, merged
from wartable.web.lobby.shelf import Shelf
from wartable.web.server.dependencies import SiteHere

Menu: TypeAlias = dict[str, dict[str, Army]]
"""Armies by their keys, under headings."""


@cache
def starters() -> dict[str, Army]:
    """The starter armies of every ruleset, read once."""
    return starter_armies()


def menu_of(armies: Mapping[str, Army], shelf: str) -> Menu:
    """Some armies, with a heading for each ruleset."""
    menu: Menu = {}
    for key, army in armies.items():
        menu.setdefault(f"{shelf}: {title_of(army.ruleset)}", {})[key] = army
    return menu


def starter_weapons(ruleset: str) -> Weapons:
    """Every weapon that is built into a ruleset or is in its starters."""
    built_in = armoury(catalogue(ruleset).weapons)
    return merged(built_in, *(army.weapons for army in starters().values() if army.ruleset == ruleset))


class Library:
    """The starters, and what is kept in the player's home folder."""

    def __init__(self, site: SiteHere) -> None:
        self.armies = Shelf(site.home / "armies", "army", army_in, army_as_toml)
        self.tables = Shelf(site.home / "tables", "table", table_in, table_as_toml)
        self.missions = Shelf(site.home / "missions", "mission", mission_in, lambda own: own.text)

    def mission(self, key: str) -> str | OwnMission:
        """The player's own mission that is kept under a key, or else the key as a built-in mission's id."""
        return self.missions.stock().sound.get(key, key)

    def mission_menu(self, ruleset: str) -> dict[str, Mission[Any]]:
        """A ruleset's missions by their keys: the built-in ones, and then the player's own."""
        kept = self.missions.stock().sound.items()
        own = {key: mission_named(each) for key, each in kept if each.ruleset == ruleset}
        return {**ruleset_named(ruleset).missions, **own}

    def ruleset_with(self, mission: str) -> str | None:
        """The ruleset that has a mission's key on its menu."""
        return next((ruleset for ruleset in RULESETS if mission in self.mission_menu(ruleset)), None)

    def army(self, key: str) -> Army:
        """A starter or one of the player's armies, with its values not yet checked."""
        return starters().get(key) or self.armies.get(key)

    def playable_army(self, key: str) -> Army:
        """An army with every value understood."""
        army = self.army(key)
        with naming(army.name):
            validate(army)
        return army

    def army_menu(self) -> Menu:
        """Every army: the player's own, and then the starters."""
        return menu_of(self.armies.stock().sound, "Your armies") | menu_of(starters(), "Starters")


LibraryHere: TypeAlias = Annotated[Library, Depends()]


def rival_of(army: Army) -> str:
    """The key of the starter that makes the fairest enemy for an army."""
    rivals = rivals_of(army)
    fairest = next(iter(rivals))
    equals = (key for key in rivals if rivals[key].points == rivals[fairest].points)
    return next((key for key in equals if _may_meet(army, rivals[key])), fairest)


def _may_meet(*armies: Army) -> bool:
    """Whether some armies are legal in a mission that might be rolled for them."""
    try:
        for army in armies:
            validate(army)
        mission = ruleset_named(armies[0].ruleset).roll_for_mission(0, armies)
        return not any(check_army(army, mission=mission).problems for army in armies)
    except BadInputError:
        return False
