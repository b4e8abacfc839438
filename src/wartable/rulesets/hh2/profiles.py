"""Models, weapons and units with their printed values understood. They never change during a battle."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from wartable.dice import Dice
from wartable.table.footprints import Footprint
from wartable.table.templates import Teardrop


class Stat(StrEnum):
    """The characteristics, by their column headings."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    LD = "Ld"
    FRONT = "Front"
    SIDE = "Side"
    REAR = "Rear"
    HP = "HP"


class WeaponType(StrEnum):
    """How a weapon is used."""

    MELEE = "Melee"
    ASSAULT = "Assault"
    HEAVY = "Heavy"
    ORDNANCE = "Ordnance"
    PISTOL = "Pistol"
    RAPID_FIRE = "Rapid Fire"
    DESTROYER = "Destroyer"
    BOMB = "Bomb"


class Mount(StrEnum):
    """Where a weapon is on a Vehicle or a Building, as printed."""

    NONE = ""
    """Carried by a model that has no facings."""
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
    ARM = "Arm"
    CARAPACE = "Carapace"


AVERTED_MOUNTS = (Mount.HULL_REAR, Mount.HULL_LEFT, Mount.HULL_RIGHT, Mount.HULL_SIDE)
"""The mounts that do not bear on a target that their Vehicle has turned to face."""
USUAL_ACCESS = (Stat.SIDE, Stat.REAR)
"""The facings with an Access Point, where a profile does not say."""
POINTS_A_WOUND = 10.0
"""For a list that gives no points."""
PRIMARY = "Primary"
"""The name of the Primary Detachment."""


@dataclass(frozen=True)
class Strength:
    """A weapon's Strength: `fixed`, or the wielder's own multiplied and added to. A dash is a fixed 0."""

    fixed: int | None = None
    times: int = 1
    add: int = 0


@dataclass(frozen=True, eq=False)
class WeaponProfile:
    """One line of a weapon's profile. An army has one object for each line, shared by all who carry it."""

    name: str
    """With the mode, where the weapon has several: 'Missile launcher (Krak)'."""
    type: WeaponType
    strength: Strength = Strength()
    ap: int | None = None
    shots: Dice = Dice(plus=1)  # noqa: RUF009
    min_range: float = 0.0
    max_range: float = 0.0
    """For a template, its length."""
    template: Teardrop | None = None
    special_rules: tuple[str, ...] = ()
    outer_zones: tuple["WeaponProfile", ...] = ()
    """The weapon as it strikes the middle and the outer zone of its marker, where each has its own Strength or AP."""

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """Its type and its special rules, under their names in the rulebook."""
        return self.type.value, *(("Template",) if self.template else ()), *self.special_rules

    def with_rules(self, special_rules: tuple[str, ...]) -> "WeaponProfile":
        """The same line with other special rules."""
        zones = tuple(zone.with_rules(special_rules) for zone in self.outer_zones)
        return replace(self, special_rules=special_rules, outer_zones=zones)


@dataclass(frozen=True, eq=False)
class Weapon:
    """A weapon that a model carries. It is used in one of its modes at a time."""

    name: str
    modes: tuple[WeaponProfile, ...]
    mount: Mount = Mount.NONE

    @cached_property
    def ranged_modes(self) -> tuple[WeaponProfile, ...]:
        """The lines of its profile that have a Range."""
        return tuple(mode for mode in self.modes if mode.max_range)


@dataclass(frozen=True, eq=False)
class ModelProfile:
    """All that is printed about a model. The models of a unit that are alike share one."""

    name: str
    unit_type: str
    """'Infantry', 'Cavalry', 'Vehicle' and so on."""
    sub_types: tuple[str, ...]
    characteristics: Mapping[Stat, int]
    """Every Stat. A dash, or a column that the model lacks, is 0."""
    armour_save: int | None
    invulnerable_save: int | None
    weapons: tuple[Weapon, ...]
    special_rules: tuple[str, ...]
    """Its own, its unit's and its army's, with its wargear."""
    footprint: Footprint
    capacity: int = 0
    """Its Transport Capacity."""
    access: tuple[Stat, ...] = USUAL_ACCESS
    """The facings that have an Access Point."""
    fire_points: int = 0
    """How many of the models inside it can fire at one target."""

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """Its type, its sub-types and its special rules, under their names in the rulebook."""
        return self.unit_type, *(f"{name} Sub-type" for name in self.sub_types), *self.special_rules

    @cached_property
    def is_armoured(self) -> bool:
        """Whether it has Armour Values and Hull Points, and not Toughness and Wounds."""
        return bool(self.characteristics[Stat.HP])

    @cached_property
    def pattern(self) -> object:
        """What is equal for models of one army that are printed alike, in whichever units."""
        weapons = tuple((weapon.modes, weapon.mount) for weapon in self.weapons)
        saves = self.armour_save, self.invulnerable_save
        return self.name, self.rules, tuple(self.characteristics.items()), saves, weapons, self.capacity


@dataclass(frozen=True)
class Datasheet:
    """A unit as it takes the field, with one entry in `models` for each model."""

    name: str
    role: str
    points: float
    models: tuple[ModelProfile, ...]
    parent: int | None = None
    """For a Retinue or a Dedicated Transport, the index in the army of the unit that it was bought with."""
    slot: str = ""
    """Units with the same label were bought as one choice, like a Talon. Empty for a choice by itself."""
    detachment: str = PRIMARY
    """'Primary', 'Allied' or 'Lords of War', with a number if the army has several of a kind."""

    @cached_property
    def points_a_wound(self) -> float:
        """Its points, spread over its Wounds or Hull Points."""
        wounds = sum(each.characteristics[Stat.W] or each.characteristics[Stat.HP] for each in self.models)
        return self.points / wounds or POINTS_A_WOUND
