"""The weapons that one upgrade in a roster stands for, with their modes, number and mounts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.armies import limits
from wartable.armies.army import WeaponMode
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.heresy.lists.wording import is_combi_part
from wartable.rulesets.hh3.lists.rosters import rows
from wartable.rulesets.hh3.lists.rosters.fittings import mounts_of
from wartable.rulesets.hh3.lists.rosters.misprints import mended
from wartable.typography import plain

_NUMBERING = re.compile(r"^\d\) ")
_MODE = re.compile(r"(?P<weapon>.+?) (?:- ?(?P<after>.+)|\((?P<bracketed>[^()]+)\)|(?P<band>[<>]?\d+(?:-\d+)?))")


class Arm(NamedTuple):
    """One weapon on one model."""

    name: str
    modes: tuple[WeaponMode, ...]
    mount: str = ""


def arms_of(upgrade: Selection) -> list[Arm]:
    """The weapons that one of an upgrade gives, with those inside it."""
    arms = [
        Arm(name, modes, mount)
        for name, modes in weapons_in(upgrade.profiles)
        for mount in mounts_of(name, upgrade.name, upgrade.group)
    ]
    for inside in upgrade.selections:
        arms += _within(upgrade, arms_of(inside), max(1, inside.number // max(1, upgrade.number))) * bool(inside.number)
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(arms), f"weapons in '{upgrade.name}'")
    return arms


def weapons_in(profiles: Sequence[Profile]) -> Iterator[tuple[str, tuple[WeaponMode, ...]]]:
    """The weapons that some profiles are the lines of. Lines that share a name are one weapon's modes."""
    lines: defaultdict[str, list[tuple[str, Profile]]] = defaultdict(list)
    for profile in filter(rows.is_weapon, profiles):
        weapon, mode = _weapon_and_mode(profile)
        lines[weapon].append((mode, profile))
    for weapon, modes in lines.items():
        if len(modes) == 1:
            yield _name(modes[0][1]), (WeaponMode(rows.weapon_row(modes[0][1])),)
        else:
            named = {mode or ("Melee" if rows.is_melee(line) else "Ranged"): line for mode, line in modes}
            yield weapon, tuple(WeaponMode(rows.weapon_row(line), mode) for mode, line in named.items())


def _within(upgrade: Selection, arms: list[Arm], number: int) -> list[Arm]:
    """Weapons that are inside an upgrade, whose name may repeat their number and may give their mount."""
    fitted: list[Arm] = []
    for arm in dict.fromkeys(each.name for each in arms):
        copies = [each for each in arms if each.name == arm] * number
        mounts = mounts_of(arm, upgrade.name, upgrade.group)
        for index in range(max(len(copies), len(mounts))):
            copy = copies[index % len(copies)]
            fitted.append(copy._replace(mount=copy.mount or mounts[index % len(mounts)]))
    return fitted


def _name(profile: Profile) -> str:
    return _NUMBERING.sub("", mended(plain(profile.name))).strip("*† ")


def _weapon_and_mode(profile: Profile) -> tuple[str, str]:
    name = _name(profile)
    match = None if is_combi_part(name) else _MODE.fullmatch(name)
    return (match["weapon"], match["after"] or match["bracketed"] or match["band"]) if match else (name, "")
