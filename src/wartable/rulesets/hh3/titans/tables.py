"""The Titan Damage Table and the Titan Critical Damage Table, as data that the dice and the odds both read."""

from enum import StrEnum
from typing import NamedTuple

from wartable.rulesets.hh3.titan_profiles import Crew, Part, TitanProfile


class Result(StrEnum):
    """The rows of the two tables."""

    ARMOUR_SCAR = "Armour Scar"
    SYSTEM_BURNOUT = "System Burnout"
    SUPERFICIAL_DAMAGE = "Superficial Damage"
    STRUCTURAL_DAMAGE = "Structural Damage"
    SECONDARY_EXPLOSIONS = "Secondary Explosions"
    REACTOR_FAILURE = "Reactor Failure"


class Explosion(StrEnum):
    """What Secondary Explosions can be."""

    MORTAL_BLOW = "A Mortal Blow"
    REACTOR_CASCADE = "Reactor Cascade"
    WEAPON_BREAK = "Weapon Break"
    TITAN_FALL = "Titan Fall"
    REACTOR_BREACH = "Reactor Breach"


class Strike(NamedTuple):
    """A Glancing or Penetrating Hit on a Profile, with its Damage after every modifier."""

    strength: int
    damage: int
    is_glancing: bool = False
    breaks_armour: bool = False
    """Whether it has Armourbane or Armour-breaker."""


class CriticalRoll(NamedTuple):
    """A roll on the Critical Damage Table: the highest of so many dice, and what is added to it."""

    dice: int
    modifier: int


BURNOUT_ON = 5
LIGHT_STRENGTH = 8
"""A hit that is no stronger adds only 1 to a critical roll."""
GREAT_STRENGTH = 10
"""A hit that is stronger rolls two dice."""
CRITICAL_DAMAGE = (
    (20, Result.REACTOR_FAILURE),
    (7, Result.SECONDARY_EXPLOSIONS),
    (5, Result.STRUCTURAL_DAMAGE),
)
"""Each result above Superficial Damage, with the least that gives it."""
SECONDARY_EXPLOSIONS = {
    Part.HEAD: Explosion.MORTAL_BLOW,
    Part.CARAPACE: Explosion.REACTOR_CASCADE,
    Part.ARMS: Explosion.WEAPON_BREAK,
    Part.LEGS: Explosion.TITAN_FALL,
    Part.GUN: Explosion.WEAPON_BREAK,
    Part.CARRIAGE: Explosion.REACTOR_BREACH,
}
EXPLODES_ON = {Explosion.REACTOR_CASCADE: 6, Explosion.REACTOR_BREACH: 5}
PRINCEPS_LIVES_ON = 4
SLOWED_BY_BURNOUT = {Part.LEGS: 2, Part.CARRIAGE: 4}
"""Inches of Movement. Any other Profile but the Head loses 1 from its Ballistic Skill."""
SHIELD_RESTORED_ON = {Crew.MINORIS: 6, Crew.SENIORIS: 5, Crew.MAJORIS: 4, Crew.ULTIMA: 3}


def damage_result(face: int, part: Part, profile: TitanProfile) -> Result:
    """What a Glancing Hit does to a Profile that is not Crippled. A Carapace with no guns has nothing to burn out."""
    is_bare = part is Part.CARAPACE and not profile.ballistic_skill
    return Result.SYSTEM_BURNOUT if face >= BURNOUT_ON and not is_bare else Result.ARMOUR_SCAR


def critical_roll(strike: Strike, structural_damage: int = 0) -> CriticalRoll:
    """The roll that a hit on a Crippled Profile calls for, after so many results of Structural Damage."""
    if strike.strength <= LIGHT_STRENGTH:
        return CriticalRoll(1, 1 + structural_damage)
    damage = max(1, strike.damage - strike.is_glancing)
    return CriticalRoll(1 + (strike.strength > GREAT_STRENGTH), damage + strike.breaks_armour + structural_damage)


def critical_result(total: int) -> Result:
    """The row of the Critical Damage Table for a roll with its modifiers."""
    return next((result for least, result in CRITICAL_DAMAGE if total >= least), Result.SUPERFICIAL_DAMAGE)
