"""An army's weapons, understood."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from wartable.armies.army import Army, Printed
from wartable.armies.printed import columns
from wartable.dice import Dice
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.errors import BadInputError, naming
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.heresy.lists.rule_names import distinct, listed
from wartable.rulesets.heresy.lists.weapons import UNCLEAR, UnusableLine, WeaponLines, read_armoury
from wartable.rulesets.hh3.lists.own_rules import own_rules
from wartable.rulesets.hh3.lists.traits import usual_trait
from wartable.rulesets.hh3.profiles import Modifier, WeaponProfile
from wartable.table.templates import Teardrop

RANGED_COLUMNS = ("R", "FP", "RS", "AP", "D")
MELEE_COLUMNS = ("IM", "AM", "SM", "AP", "D")
LISTS = ("Rules", "Traits")
MOST_DICE = 100
_TEMPLATE = "Template"
_Value = TypeVar("_Value")


def armoury(army: Army) -> dict[str, WeaponLines[WeaponProfile]]:
    """The lines of each of an army's weapons, under the weapon's name."""
    return read_armoury(army, own_rules(army), _line)


def weapon_profile(name: str, printed: Printed) -> WeaponProfile:
    """One line of a weapon's profile."""
    row = _row(printed)
    ap, damage = _read(row, "AP", values.armour_piercing), _read(row, "D", values.characteristic)
    rules, traits = _names(row, "Rules"), tuple(map(usual_trait, _names(row, "Traits")))
    if "IM" in row:
        initiative, attacks, strength = (_read(row, f"{own}M", modifier_of(own)) for own in "IAS")
        return WeaponProfile(name, ap, damage, rules, traits, initiative=initiative, attacks=attacks, strength=strength)
    reach = _range(row, rules)
    others = tuple(rule for rule in rules if not _is_template(rule))
    rules = (_TEMPLATE, *others) if reach.template else others
    firepower, ranged_strength = _read(row, "FP", amount), _read(row, "RS", values.characteristic)
    return WeaponProfile(
        name, ap, damage, rules, traits, reach.most, reach.least, reach.template, firepower, ranged_strength
    )


def _line(name: str, printed: Printed) -> WeaponProfile | UnusableLine:
    row = _row(printed)
    try:
        return weapon_profile(name, printed)
    except BadInputError as error:
        if UNCLEAR not in row:
            raise
        return UnusableLine(name, f"This weapon is not used: {error}", _names(row, "Rules"))


def _row(printed: Printed) -> dict[str, str]:
    is_melee = any(spelling(column) in ("im", "am", "sm") for column in printed)
    return columns(printed, MELEE_COLUMNS if is_melee else RANGED_COLUMNS, optional=[*LISTS, UNCLEAR])


def _read(row: Mapping[str, str], column: str, read: Callable[[str], _Value]) -> _Value:
    with naming(column):
        return read(row[column])


def _names(row: Mapping[str, str], column: str) -> tuple[str, ...]:
    return distinct(name for name in listed(row.get(column, "")) if name != "-")


def _is_template(rule: str) -> bool:
    return spelling(name_and_argument(rule)[0]) == spelling(_TEMPLATE)


def _range(row: Mapping[str, str], rules: tuple[str, ...]) -> values.Range:
    """The book gives the larger template in the rule: 'Template (Hellstorm)'."""
    if sizes := [spelling(name_and_argument(rule)[1] or "") for rule in rules if _is_template(rule)]:
        is_large = "hellstorm" in (*sizes, spelling(row["R"]))
        template = Teardrop.HELLSTORM if is_large else Teardrop.TEMPLATE
        return values.Range(most=template.length, template=template)
    reach = _read(row, "R", values.weapon_range)
    if not reach.most:
        raise BadInputError(f"R: '{row['R']}' is no range. A melee weapon has the columns {' '.join(MELEE_COLUMNS)}.")
    return reach


def amount(text: str) -> Dice:
    """A Firepower, or a roll that takes the place of a characteristic."""
    dice = Dice.parse(text)
    if not 1 <= dice.mean <= MOST_DICE:
        raise BadInputError(f"'{text}' must be from 1 to {MOST_DICE}.")
    return dice


def modifier_of(own: str) -> Callable[[str], Modifier]:
    """The reader of a column that modifies one characteristic. Its letter stands for the wielder's own value."""

    def read(text: str) -> Modifier:
        written = text.upper().replace(" ", "")
        if written and (match := re.fullmatch(rf"-|{own}?(?:(?P<add>[+-]\d{{1,2}})|X(?P<times>\d))?", written)):
            return Modifier(times=int(match["times"] or 1), add=int(match["add"] or 0))
        if re.fullmatch(r"\d{1,2}", written):
            return Modifier(fixed=Dice(plus=int(written)))
        if re.fullmatch(r"[\dD+]*D\d[\d+]*", written) and not written.startswith("+"):
            return Modifier(fixed=amount(written))
        raise BadInputError(f'\'{text}\' is not a value such as "{own}", "+1", "x2" or 3.')

    return read
