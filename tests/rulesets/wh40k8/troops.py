"""Small datasheets for tests."""

from dataclasses import replace

from wartable.dice import Dice
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import (
    Band,
    Datasheet,
    ModelProfile,
    Stat,
    Strength,
    Weapon,
    WeaponProfile,
    WeaponType,
)
from wartable.table.footprints import Footprint

MARINE = {"M": 6, "WS": 3, "BS": 3, "S": 4, "T": 4, "W": 1, "A": 1, "Ld": 7, "Sv": 3}
INCH_BASE = Footprint.round(1.0, 1.5)


def dice(value):
    return None if value == "-" else Dice.parse(str(value))


def understood(abilities):
    assert all(map(ABILITIES.is_applied, abilities)), f"one of {abilities} is not understood"
    return tuple(abilities)


def gun(kind, *abilities, inches=24, s=4, ap=0, d=1, name=None):
    """A ranged weapon, named for its Type unless it is given a name: gun("Heavy D6", "Auto-hit", s=5, ap=-1)."""
    weapon_type, _, shots = kind.rpartition(" ")
    name = name or f"{kind} gun"
    line = WeaponProfile(name, WeaponType(weapon_type), Strength(dice(s)), ap, dice(d), dice(shots), max_range=inches)
    return Weapon(name, (replace(line, rules=understood(abilities)),))


def blade(*abilities, times=1, add=0, ap=0, d=1, name="Blade"):
    """A melee weapon: blade("Hit modifier (-1)", times=2, ap=-3, d="D3")."""
    strength = Strength(times=times, add=add)
    return Weapon(name, (WeaponProfile(name, WeaponType.MELEE, strength, ap, dice(d), rules=understood(abilities)),))


BOLTGUN = gun("Rapid Fire 1", name="Boltgun")
BOLT_PISTOL = gun("Pistol 1", inches=12, name="Bolt pistol")


def squad(
    count=1,
    *weapons,
    keywords=("INFANTRY",),
    rules=(),
    base=INCH_BASE,
    role="Troops",
    name="Squad",
    track=(),
    **profile,
):
    """Marines at ten points each on bases one inch across, with any changes: squad(3, BOLTGUN, W=2, Sv=2).

    `M=(20, 50)` has a minimum move, and `track={6: {}, 1: {"BS": 5}}` is a damage track by the least Wounds left.
    """
    profile = MARINE | profile
    bands = tuple(_band(least, profile | changes) for least, changes in dict(track or {1: {}}).items())
    model = ModelProfile(name, profile["W"], bands, frozenset(keywords), weapons, understood(rules), base)
    return Datasheet(name, role, 10.0 * count, 1, (model,) * count)


def together(first, *others):
    """One unit with the models of several."""
    sheets = first, *others
    return replace(first, points=sum(each.points for each in sheets), models=sum((each.models for each in sheets), ()))


def _band(least_wounds, profile):
    minimum, move = profile["M"] if isinstance(profile["M"], tuple) else (0, profile["M"])
    return Band(least_wounds, {stat: dice((profile | {"M": move})[stat]) for stat in Stat}, minimum)
