"""An army list with its values as printed. A battle's record holds these, so fields may be added but not changed."""

from typing import Any, TypeAlias

from msgspec import Struct

Printed: TypeAlias = dict[str, int | float | str]
"""A row of a rulebook's table: values as printed, under their column headings."""
WrittenEffect: TypeAlias = dict[str, Any]
"""One effect of a player's own rule, as its army file has it."""


class _Entry(Struct, frozen=True, omit_defaults=True):
    pass


class WeaponMode(_Entry, frozen=True):
    """One line of a weapon's profile. A weapon with a single line leaves `name` empty."""

    profile: Printed
    name: str = ""
    abilities: tuple[str, ...] = ()


class Carried(_Entry, frozen=True):
    """A weapon on a model, by its name in the army's `weapons`."""

    name: str
    mount: str = ""
    part: str = ""
    """On a model that has several profiles, the one that it is on. Empty for the usual one."""


class ModelEntry(_Entry, frozen=True):
    """`count` models that are alike in every way."""

    name: str
    profile: Printed
    count: int = 1
    type: str = ""
    weapons: tuple[Carried, ...] = ()
    rules: tuple[str, ...] = ()
    """Special rules and wargear."""
    base: str = ""
    keywords: tuple[str, ...] = ()
    factions: tuple[str, ...] = ()
    """The keywords that are also its Faction's."""
    track: tuple[Printed, ...] = ()
    """A damage track: each row has a band of Wounds left, and the values that then stand in for the profile's."""
    profiles: dict[str, Printed] = {}
    """The rows of a model that has one for each of its parts, such as a Titan, in place of `profile`."""
    traits: tuple[str, ...] = ()


class UnitEntry(_Entry, frozen=True):
    """A unit. Its `rules` belong to every model in it."""

    name: str
    models: tuple[ModelEntry, ...]
    role: str = ""
    points: int | float = 0
    rules: tuple[str, ...] = ()
    parent: int | None = None
    """For a retinue or a transport, the index in the army of the unit that it was bought with."""
    slot: str = ""
    """A label for units that were bought as one choice. Empty for a unit that is a choice by itself."""
    detachment: str = ""
    """Empty for the one that its ruleset would expect."""
    power: int = 0
    """Its Power Rating."""
    understrength: bool = False
    """Whether it has fewer models than its datasheet asks for."""
    faction: str = ""
    """The army list that it was chosen from. Empty for its army's."""
    prime: str = ""
    """The Prime Advantage that it has for filling a Prime slot."""


class Army(_Entry, frozen=True):
    """An army list. Its `rules` are those of the army as a whole."""

    ruleset: str
    name: str
    units: tuple[UnitEntry, ...]
    weapons: dict[str, tuple[WeaponMode, ...]] = {}
    rules: tuple[str, ...] = ()
    allegiance: str = ""
    chart: str = ""
    """The force organisation chart that it was chosen from, if that is not its ruleset's usual one."""
    points_limit: int = 0
    """The limit that it was chosen within, or 0 if the list does not say."""
    notes: tuple[str, ...] = ()
    """Remarks for its player, such as a value that was filled in."""
    special_rules: dict[str, tuple[WrittenEffect, ...]] = {}
    """The rules that its player has declared. They hold for this army only."""
    reinforcement_points: int = 0
    """The points set aside for units that are added during a battle."""
    command_points_spent: int = 0
    """Those spent before the battle, on relics and the like. Below 0 if the list gains more than it spends."""
    faction: str = ""
    """That of each unit that names none."""

    @property
    def points(self) -> int | float:
        """The sum of its units' points."""
        return sum(unit.points for unit in self.units)

    @property
    def power(self) -> int:
        """Its Power Level: the sum of its units' Power Ratings."""
        return sum(unit.power for unit in self.units)


class Verdict(_Entry, frozen=True):
    """What a check of an army list found, in sentences for its player. A list with no problems is legal."""

    problems: tuple[str, ...]
    unchecked: tuple[str, ...] = ()
    """The limits on the list that the check could not judge."""


class RuleUse(_Entry, frozen=True):
    """A rule, weapon type or item of wargear on an army, and whether all of it takes effect."""

    name: str
    units: int
    applied: bool
    army_wide: bool = False
    lacks: str = ""
    """For a rule that is partly applied, the part that is not."""
    readings: tuple[str, ...] = ()
    """What it was understood to do, where its name alone does not say. Its bearers may each have their own."""
