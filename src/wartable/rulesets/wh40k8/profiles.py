"""Models, weapons and units with their printed values understood. They never change during a battle."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from wartable.dice import Dice
from wartable.effects.attack import ONE
from wartable.rulesets.wh40k8.keywords import Keyword, attacker_is, bearer_is, target_is
from wartable.table.footprints import Footprint

POINTS_A_WOUND = 10.0
"""For a list that gives no points."""
POINTS_A_POWER_RATING = 20.0


class Stat(StrEnum):
    """The characteristics, by their column headings."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    A = "A"
    LD = "Ld"
    SV = "Sv"


class Role(StrEnum):
    """The Battlefield Roles."""

    HQ = "HQ"
    TROOPS = "Troops"
    ELITES = "Elites"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    FLYER = "Flyer"
    DEDICATED_TRANSPORT = "Dedicated Transport"
    LORD_OF_WAR = "Lord of War"
    FORTIFICATION = "Fortification"


class WeaponType(StrEnum):
    """How a weapon is used."""

    ASSAULT = "Assault"
    HEAVY = "Heavy"
    RAPID_FIRE = "Rapid Fire"
    GRENADE = "Grenade"
    PISTOL = "Pistol"
    MELEE = "Melee"


@dataclass(frozen=True)
class Strength:
    """A weapon's Strength: `fixed`, or the wielder's own multiplied and added to."""

    fixed: Dice | None = None
    times: int = 1
    add: int = 0


@dataclass(frozen=True, eq=False)
class WeaponProfile:
    """One line of a weapon's profile. An army has one object for each line, shared by all who carry it."""

    name: str
    """With the mode, where the weapon has several: 'Plasma gun (Supercharge)'."""
    type: WeaponType
    strength: Strength = Strength()
    ap: int = 0
    """As printed: 0 or less."""
    damage: Dice = ONE
    shots: Dice = ONE
    min_range: float = 0.0
    max_range: float = 0.0
    rules: tuple[str, ...] = ()
    """Its abilities."""


@dataclass(frozen=True, eq=False)
class Weapon:
    """A weapon that a model carries. It is used in one of its modes at a time, unless an ability says otherwise."""

    name: str
    modes: tuple[WeaponProfile, ...]

    @cached_property
    def ranged_modes(self) -> tuple[WeaponProfile, ...]:
        """The lines of its profile that shoot."""
        return tuple(mode for mode in self.modes if mode.type is not WeaponType.MELEE)

    @cached_property
    def melee_modes(self) -> tuple[WeaponProfile, ...]:
        """The lines of its profile that fight."""
        return tuple(mode for mode in self.modes if mode.type is WeaponType.MELEE)


CLOSE_COMBAT_WEAPON = WeaponProfile("Close combat weapon", WeaponType.MELEE)
"""Every model has one."""


@dataclass(frozen=True, eq=False)
class Band:
    """A model's characteristics while it has at least so many Wounds left."""

    least_wounds: int
    characteristics: Mapping[Stat, Dice | None]
    """Every Stat. A dash is None, and WS, BS and Sv are the rolls needed."""
    minimum_move: int = 0


@dataclass(frozen=True, eq=False)
class ModelProfile:
    """All that is printed about a model. The models of a unit that are alike share one."""

    name: str
    wounds: int
    track: tuple[Band, ...]
    """Its healthiest band first. Most models have only one."""
    printed_keywords: frozenset[str]
    """In capitals, with its Faction keywords."""
    weapons: tuple[Weapon, ...]
    rules: tuple[str, ...]
    """Its own abilities, its unit's and its army's. An invulnerable save is one of them."""
    footprint: Footprint

    def band(self, wounds: int) -> Band:
        """Its characteristics with so many Wounds left."""
        for band in self.track:
            if wounds >= band.least_wounds:
                return band
        return self.track[-1]

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Those printed, and AIRCRAFT for a model that can FLY and has a minimum move."""
        is_aircraft = Keyword.FLY in self.printed_keywords and any(band.minimum_move for band in self.track)
        return self.printed_keywords | {Keyword.AIRCRAFT} if is_aircraft else self.printed_keywords

    @cached_property
    def as_bearer(self) -> frozenset[str]:
        """Its keywords as facts for its own abilities."""
        return frozenset(map(bearer_is, self.keywords))

    @cached_property
    def as_target(self) -> frozenset[str]:
        """Its keywords as facts for the abilities of a model that attacks it."""
        return frozenset(map(target_is, self.keywords))

    @cached_property
    def as_attacker(self) -> frozenset[str]:
        """Its keywords as facts for the abilities of a model that it attacks."""
        return frozenset(map(attacker_is, self.keywords))


@dataclass(frozen=True)
class Datasheet:
    """A unit as it takes the field, with one entry in `models` for each model."""

    name: str
    role: str
    points: float
    power: int
    models: tuple[ModelProfile, ...]

    @property
    def power_rating(self) -> int:
        """Its own, or where its list gives none, one for each twenty points."""
        worth = self.points_a_wound * sum(model.wounds for model in self.models)
        return self.power or round(worth / POINTS_A_POWER_RATING)

    @cached_property
    def points_a_wound(self) -> float:
        """Its points, or failing those its Power Rating, spread over its Wounds."""
        points = self.points or self.power * POINTS_A_POWER_RATING
        return points / sum(model.wounds for model in self.models) or POINTS_A_WOUND
