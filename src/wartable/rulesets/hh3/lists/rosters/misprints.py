"""Slips in the catalogues that are known, and what was meant."""

import re

from wartable.armies.roster import Profile

_MISPRINTS = {
    "Panice": "Panic",
    "Supressive": "Suppressive",
    "Suppressedf": "Suppressed",
    "Deflegrate": "Deflagrate",
    "Ordinance": "Ordnance",
    "Duelist": "Duellist",
    "Critical Hits": "Critical Hit",
    "laster": "laser",
    "Forseen": "Foreseen",
    "Tranquility": "Tranquillity",
}
_KRAK_GRENADES = Profile(
    "Krak grenades",
    "Melee Weapon",
    {"IM": "-3", "AM": "1", "SM": "6", "AP": "4", "D": "2", "Special Rules": "Detonation"},
)
_ANY = re.compile(r"\b(?:" + "|".join(_MISPRINTS) + r")\b")


def mended(text: str) -> str:
    """A name or a value without the misprints that are known."""
    return _ANY.sub(lambda match: _MISPRINTS[match[0]], text)


def refiled(profile: Profile) -> Profile:
    """A profile, or the weapon that it is if a catalogue has that as wargear with no text."""
    return _KRAK_GRENADES if profile.name == _KRAK_GRENADES.name and not any(profile.values.values()) else profile
