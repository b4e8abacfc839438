"""An army's weapons, understood. A line that cannot be understood is never guessed at."""

import re
from collections.abc import Mapping
from dataclasses import replace

from wartable.armies.army import Army, Printed
from wartable.armies.printed import columns, mentions
from wartable.dice import Dice
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, did_you_mean, naming
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.heresy.lists.rule_names import distinct, listed
from wartable.rulesets.heresy.lists.weapons import UNCLEAR, UnusableLine, WeaponLines, read_armoury
from wartable.rulesets.hh2.lists.own_rules import own_rules
from wartable.rulesets.hh2.lists.strength import read_strength
from wartable.rulesets.hh2.profiles import Strength, WeaponProfile, WeaponType

COLUMNS = ("Range", "S", "AP", "Type")
MOST_SHOTS = 100
MEGA_BLAST = "Apocalyptic Mega-blast"
_ZONES = 3
_TYPES = {spelling(each): each for each in WeaponType}
_TYPE_AND_SHOTS = re.compile(r"(?P<type>[a-z -]+?) ?\(?(?P<shots>(?:\d|d\d)[\dd+x -]{0,20})?\)?", re.IGNORECASE)
_IN_PLACE_OF_STRENGTH = ("Graviton Pulse", "Graviton Collapse", "Haywire")
_SPECIAL_VALUE = re.compile(r"[*†‡/]|D[36]", re.IGNORECASE)
"""What the books print where a rule, a ring of a blast or a roll gives the value: it is no slip of the keyboard."""


def armoury(army: Army) -> dict[str, WeaponLines[WeaponProfile]]:
    """The lines of each of an army's weapons, under the weapon's name."""
    return read_armoury(army, own_rules(army), _line)


def weapon_profile(name: str, printed: Printed) -> WeaponProfile:
    """One line of a weapon's profile."""
    row = columns(printed, COLUMNS, optional=[UNCLEAR])
    inner, *outer = (_profile(name, zone) for zone in _zones(row))
    return replace(inner, outer_zones=tuple(outer))


def _zones(row: Mapping[str, str]) -> list[Mapping[str, str]]:
    """A row for each zone of a Mega-blast that has three Strengths or APs, the innermost first; or the row itself."""
    strengths, aps = ([value.strip() for value in row[column].split("/")] for column in ("S", "AP"))
    if not mentions(row["Type"], [MEGA_BLAST]) or {len(strengths), len(aps)} not in ({_ZONES}, {1, _ZONES}):
        return [row]
    return [{**row, "S": strengths[zone % len(strengths)], "AP": aps[zone % len(aps)]} for zone in range(_ZONES)]


def _profile(name: str, row: Mapping[str, str]) -> WeaponProfile:
    with naming("Range"):
        reach = values.weapon_range(row["Range"])
    with naming("S"):
        strength = Strength(fixed=0) if _harms_by_rule(row) else read_strength(row["S"])
    with naming("AP"):
        ap = values.armour_piercing(row["AP"])
    with naming("Type"):
        weapon_type, shots, rules = type_column(row["Type"])
    if bool(reach.most) == (weapon_type in (WeaponType.MELEE, WeaponType.BOMB)):
        raise BadInputError(f"a Range of '{row['Range']}' does not suit the {weapon_type} type. Change one of them.")
    return WeaponProfile(name, weapon_type, strength, ap, shots, reach.least, reach.most, reach.template, rules)


def _line(name: str, printed: Printed) -> WeaponProfile | UnusableLine:
    row = columns(printed, COLUMNS, optional=[UNCLEAR])
    try:
        return weapon_profile(name, printed)
    except BadInputError as error:
        special = [f"{column} {row[column]}" for column in ("Range", "S", "AP") if _SPECIAL_VALUE.search(row[column])]
        if not special and UNCLEAR not in row:
            raise
        reason = f"{' and '.join(special)} cannot be worked out." if special else str(error)
        rules = distinct(item for item in listed(row["Type"]) if _weapon_type(item) is None)
        return UnusableLine(name, f"This weapon is not used: {reason}", rules)


def _harms_by_rule(row: Mapping[str, str]) -> bool:
    """Whether a footnote mark stands for a Strength that is never used, because a rule decides the harm done."""
    return row["S"] in ("*", "†") and mentions(row["Type"], _IN_PLACE_OF_STRENGTH)


def type_column(column: str) -> tuple[WeaponType, Dice, tuple[str, ...]]:
    """A weapon's type, its shots and its special rules."""
    items = listed(column)
    typed = {item: found for item in items if (found := _weapon_type(item))}
    if len(typed) != 1:
        raise BadInputError(
            f"'{column}' must name one of {', '.join(WeaponType)}, with any number of shots, and then special rules."
            + (did_you_mean(items[0].rstrip("0123456789 "), WeaponType) if items and not typed else "")
        )
    [(weapon_type, written_shots)] = typed.values()
    shots = Dice.parse(written_shots or "1")
    if not 1 <= shots.mean <= MOST_SHOTS:
        raise BadInputError(f"'{column}' must have from 1 to {MOST_SHOTS} shots.")
    return weapon_type, shots, distinct(item for item in items if item not in typed)


def _weapon_type(item: str) -> tuple[WeaponType, str | None] | None:
    """The type that an item such as 'Heavy 2' names, and its shots as written; None for a special rule."""
    match = _TYPE_AND_SHOTS.fullmatch(item)
    weapon_type = _TYPES.get(spelling(match["type"])) if match else None
    return (weapon_type, match["shots"]) if match and weapon_type else None
