"""Models, weapons and units with their printed values understood. They never change during a battle."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from wartable.dice import Dice
from wartable.effects.attack import ONE
from wartable.rulesets.hh3.titan_profiles import Crew, Part, TitanClass, TitanProfile
from wartable.table.footprints import Footprint
from wartable.table.templates import Teardrop

POINTS_A_WOUND = 10.0
"""For a list that gives no points."""


class Stat(StrEnum):
    """A model's characteristics, by their column headings."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    LD = "LD"
    CL = "CL"
    WP = "WP"
    IN = "IN"
    FRONT = "Front"
    SIDE = "Side"
    REAR = "Rear"
    HP = "HP"


class WeaponStat(StrEnum):
    """A weapon's characteristics, by their column headings. A rule may modify these as it does a model's."""

    R = "R"
    FP = "FP"
    RS = "RS"
    IM = "IM"
    AM = "AM"
    SM = "SM"
    AP = "AP"
    D = "D"


ADVANCED = Stat.LD, Stat.CL, Stat.WP, Stat.IN
"""The characteristics that Checks are made against."""


class Mount(StrEnum):
    """Where a weapon is on a Vehicle, as printed."""

    NONE = ""
    HULL_FRONT = "Hull (Front)"
    HULL_REAR = "Hull (Rear)"
    HULL_LEFT = "Hull (Left)"
    HULL_RIGHT = "Hull (Right)"
    HULL_SIDE = "Hull (Side)"
    TURRET = "Turret"
    CENTRELINE = "Centreline"
    PINTLE = "Pintle"
    SPONSON_LEFT = "Sponson (Left)"
    SPONSON_RIGHT = "Sponson (Right)"
    CO_AXIAL = "Co-axial"
    FRONT = "Front"
    """This and the rest are a Titan's."""
    REAR = "Rear"
    BORESIGHT = "Boresight"
    CARAPACE = "Carapace"
    ARM_LEFT = "Arm (Left)"
    ARM_RIGHT = "Arm (Right)"


@dataclass(frozen=True)
class Modifier:
    """A melee weapon's IM, AM or SM: `fixed`, or the wielder's own value multiplied and added to."""

    fixed: Dice | None = None
    times: int = 1
    add: int = 0

    def of(self, own: int) -> Dice:
        """What it makes of the wielder's value."""
        return self.fixed or Dice(plus=max(0, own * self.times + self.add))


@dataclass(frozen=True, eq=False)
class WeaponProfile:
    """One line of a weapon's profile. An army has one object for each line, shared by all who carry it."""

    name: str
    """With the mode, where the weapon has several: 'Titan plasma blastgun (Maximal fire)'."""
    ap: int | None = None
    damage: int = 1
    special_rules: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    max_range: float = 0.0
    """0 for a melee weapon. For a template, its length."""
    min_range: float = 0.0
    template: Teardrop | None = None
    firepower: Dice = ONE
    ranged_strength: int = 0

    initiative: Modifier = Modifier()
    attacks: Modifier = Modifier()
    strength: Modifier = Modifier()

    @property
    def is_melee(self) -> bool:
        """Whether it has no Range."""
        return not self.max_range

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """Its special rules and its Traits, under their names in the rulebook."""
        return *self.special_rules, *map(trait_rule, self.traits)

    def with_rules(self, special_rules: tuple[str, ...]) -> "WeaponProfile":
        """The same line with other special rules."""
        return replace(self, special_rules=special_rules)


UNARMED = WeaponProfile("Basic close combat weapon")


@dataclass(frozen=True, eq=False)
class Weapon:
    """A weapon that a model carries. It is used in one of its modes at a time."""

    name: str
    modes: tuple[WeaponProfile, ...]
    mount: Mount = Mount.NONE
    part: Part | None = None
    """The Profile of a Titan that it is on."""

    @cached_property
    def ranged_modes(self) -> tuple[WeaponProfile, ...]:
        """The lines of its profile that have a Range."""
        return tuple(mode for mode in self.modes if not mode.is_melee)

    @cached_property
    def melee_modes(self) -> tuple[WeaponProfile, ...]:
        """The rest."""
        return tuple(mode for mode in self.modes if mode.is_melee)


@dataclass(frozen=True, eq=False)
class ModelProfile:
    """All that is printed about a model. The models of a unit that are alike share one."""

    name: str
    unit_type: str
    """'Infantry', 'Cavalry', 'Walker', 'Automata', 'Paragon', 'Vehicle' or 'Building'."""
    sub_types: tuple[str, ...]
    characteristics: Mapping[Stat, int]
    """Every Stat. A dash, or a column that it lacks, is 0. A Titan has its best M and BS, and all its HP."""
    armour_save: int | None
    invulnerable_save: int | None
    weapons: tuple[Weapon, ...]
    special_rules: tuple[str, ...]
    """Its own, its unit's and its army's, with its wargear."""
    footprint: Footprint
    traits: tuple[str, ...] = ()
    """With its Allegiance and its Faction, and a Titan's Class and Crew."""
    parts: tuple[tuple[Part, TitanProfile], ...] = ()
    """A Titan's or an Ordinatus's Profiles. The one that it stands on is last."""
    capacity: int = 0
    """Its Transport Capacity."""
    access: tuple[Stat, ...] = (Stat.SIDE, Stat.REAR)
    """The facings that have an Access Point."""

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """Its type, sub-types, special rules and Traits, under their names in the rulebook."""
        sub_types = (f"{name} Sub-type" for name in self.sub_types)
        return self.unit_type, *sub_types, *self.special_rules, *map(trait_rule, self.traits)

    @cached_property
    def is_armoured(self) -> bool:
        """Whether it has Armour Values and Hull Points, and not Toughness and Wounds."""
        return bool(self.characteristics[Stat.HP])

    @property
    def is_titan(self) -> bool:
        """Whether it is a Titan or an Ordinatus."""
        return bool(self.parts)

    @property
    def wounds(self) -> int:
        """Its Wounds or Hull Points."""
        return self.characteristics[Stat.W] or self.characteristics[Stat.HP]

    @cached_property
    def titan_class(self) -> TitanClass:
        """A Titan's Class. An Ordinatus, which has none, counts as Light Battle."""
        return next((each for each in TitanClass if each in self.traits), TitanClass.LIGHT_BATTLE)

    @cached_property
    def crew(self) -> Crew:
        """A Titan's Crew. An Ordinatus, which has none, counts as Senioris."""
        return next((each for each in Crew if each in self.traits), Crew.SENIORIS)

    @cached_property
    def pattern(self) -> object:
        """What is equal for models of one army that are printed alike, in whichever units."""
        weapons = tuple((weapon.modes, weapon.mount, weapon.part) for weapon in self.weapons)
        saves = self.armour_save, self.invulnerable_save
        return self.name, self.rules, tuple(self.characteristics.items()), saves, weapons, self.parts, self.capacity


@dataclass(frozen=True)
class Datasheet:
    """A unit as it takes the field, with one entry in `models` for each model."""

    name: str
    role: str
    points: float
    models: tuple[ModelProfile, ...]
    faction: str = ""
    """The Army List that it was chosen from, such as 'Legio Titanicus' or 'Imperial Fists'. Empty if not known."""

    @cached_property
    def points_a_wound(self) -> float:
        """Its points, spread over its Wounds or Hull Points."""
        return self.points / sum(each.wounds for each in self.models) or POINTS_A_WOUND


def trait_rule(trait: str) -> str:
    """The name under which the effects of a Trait are declared. Most Traits have none."""
    return f"{trait} Trait"
