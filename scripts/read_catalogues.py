"""Runs every characteristic in a folder of BattleScribe catalogues through the value parsers, and reports on them.

Each is taken as a roster's import would take it. Prose, headings and empty cells hold no value, and are counted apart.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from wartable.armies.army import Printed
from wartable.armies.roster import Profile, Roster
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError
from wartable.rulesets.armies import ruleset_of
from wartable.rulesets.heresy.lists import holds
from wartable.rulesets.heresy.lists import values as heresy
from wartable.rulesets.heresy.lists.weapons import UNCLEAR
from wartable.rulesets.hh2.lists.rosters import rows as hh2
from wartable.rulesets.hh2.lists.strength import read_strength
from wartable.rulesets.hh2.lists.unit_types import ARMOURED_TYPES
from wartable.rulesets.hh2.lists.weapons import type_column
from wartable.rulesets.hh3.lists.rosters import rows as hh3
from wartable.rulesets.hh3.lists.weapons import amount, modifier_of
from wartable.rulesets.wh40k8.lists import values
from wartable.rulesets.wh40k8.lists.rosters import rows as wh40k8
from wartable.typography import plain, trimmed

Parser: TypeAlias = Callable[[str], object]
Verdicts: TypeAlias = dict[str, bool]
"""Whether each of a profile's values is understood, under the catalogue's heading. Its prose is not among them."""

_EXAMPLES, _LONGEST_EXAMPLE = 5, 24
_HERESY_MODEL: dict[str, Parser] = {
    **dict.fromkeys(("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "LD", "CL", "WP", "IN"), heresy.characteristic),
    **dict.fromkeys(("Front", "Side", "Rear", "Primary", "Exposed", "HP"), heresy.characteristic),
    **dict.fromkeys(("Sv", "SAV", "INV"), heresy.save),
    "Capacity": lambda text: holds.capacity({"Capacity": text}),
}
_HH2_WEAPON: dict[str, Parser] = {
    "Range": heresy.weapon_range,
    "Strength": read_strength,
    "AP": heresy.armour_piercing,
    "Type": type_column,
}
_HH3_WEAPON: dict[str, Parser] = {
    "R": heresy.weapon_range,
    "FP": amount,
    **{f"{own}M": modifier_of(own) for own in "IAS"},
    **dict.fromkeys(("RS", "D"), heresy.characteristic),
    "AP": heresy.armour_piercing,
}
_WH40K8_MODEL: dict[str, Parser] = {
    "M": values.move,
    **dict.fromkeys(("WS", "BS"), values.skill),
    **dict.fromkeys(("S", "T", "W", "A", "Ld"), values.characteristic),
    "Sv": values.saves,
}
_WH40K8_WEAPON: dict[str, Parser] = {
    "Range": values.weapon_range,
    "Type": values.weapon_type,
    "S": values.strength,
    "AP": values.armour_penetration,
    "D": values.damage,
}


def _takes(parse: Parser, value: object) -> bool:
    with suppress(BadInputError):
        parse(plain(value))
        return True
    return False


def _heresy_model(profile: Profile, model_row: Callable[[Profile], Printed]) -> Verdicts:
    """Each column is imported by itself, to learn its heading in an army file. There a dash may be left out."""
    row, verdicts = model_row(profile), {}
    for column in profile.values:
        headings = model_row(Profile("", profile.kind, {column: "1"})).keys() & _HERESY_MODEL.keys()
        if headings:
            verdicts[column] = all(_takes(_HERESY_MODEL[each], row.get(each, "-")) for each in headings)
    return verdicts


def _heresy_weapon(row: Printed, parsers: Mapping[str, Parser]) -> Verdicts:
    """A line that is refused although each value is sound has a range that does not suit it."""
    verdicts = {
        column: UNCLEAR not in row or _takes(parsers[column], row[column]) for column in row if column in parsers
    }
    return verdicts | {next(iter(verdicts)): False} if UNCLEAR in row and all(verdicts.values()) else verdicts


def _second_edition(profile: Profile) -> Verdicts:
    if hh2.is_weapon(profile):
        row = hh2.weapon_row(profile)
        return _heresy_weapon(row | {"Strength": row["S"]}, _HH2_WEAPON)
    if "Unit Type" not in profile.values:
        return {}
    kind = hh2.unit_type(profile)
    return _heresy_model(profile, hh2.model_row) | {"Unit Type": kind.name in (*kind.TYPES, *ARMOURED_TYPES)}


def _third_edition(profile: Profile) -> Verdicts:
    if hh3.is_weapon(profile):
        return _heresy_weapon(hh3.weapon_row(profile), _HH3_WEAPON)
    if not hh3.is_of_a_model(profile):
        return {}
    kind = hh3.unit_type([profile])
    return _heresy_model(profile, hh3.model_row) | {"Type": kind.name in kind.TYPES}


def _eighth_edition(profile: Profile) -> Verdicts:
    if wh40k8.is_weapon(profile):
        return {column: _takes(_WH40K8_WEAPON[column], value) for column, value in wh40k8.weapon_row(profile).items()}
    if wh40k8.is_stat_line(profile):
        return _stat_line(profile)
    return _track_row(profile) if wh40k8.is_track_row(profile) else {}


def _stat_line(profile: Profile) -> Verdicts:
    """An asterisk is how a datasheet says that the damage track gives the value."""
    row = wh40k8.model_row(profile)
    stats = {column: wh40k8.HEADINGS.get(spelling(column), "") for column in profile.values}
    return {
        column: stat in row and (row[stat] == values.STAR or _takes(_WH40K8_MODEL[stat], row[stat]))
        for column, stat in stats.items()
    }


def _track_row(profile: Profile) -> Verdicts:
    """A column that is only numbered may be of any characteristic. A row with no figure in it is of headings."""
    if not any(map(str.isdigit, "".join(profile.values.values()))):
        return {}
    (first, band), *others = profile.values.items()
    verdicts = {first: _takes(values.least_wounds, band)}
    for column, value in others:
        stats = _WH40K8_MODEL if column.startswith("Characteristic") else [wh40k8.HEADINGS.get(spelling(column))]
        verdicts[column] = any(_takes(_WH40K8_MODEL[stat], value) for stat in stats if stat)
    return verdicts


_READERS = {"hh2": _second_edition, "hh3": _third_edition, "wh40k8": _eighth_edition}


def _root(path: Path) -> Element:
    try:
        return ElementTree.fromstring(path.read_bytes())
    except (OSError, ParseError, DefusedXmlException) as error:
        raise BadInputError(f"{path}: cannot be read: {error}.") from error


def _profiles(root: Element) -> Iterator[Profile]:
    for profile in root.iterfind(".//{*}profile"):
        cells = profile.iterfind(".//{*}characteristic")
        printed = {trimmed(cell.get("name", "")): trimmed(cell.text or cell.get("value", "")) for cell in cells}
        yield Profile(trimmed(profile.get("name", "")), trimmed(profile.get("typeName", "")), printed)


def report(system: Path) -> Iterator[str]:
    """The lines of the report on a game system's file and the catalogues beside it."""
    root = _root(system)
    ruleset = ruleset_of(Roster("", root.get("id", ""), root.get("name", "")))
    understood, empty, prose, rest = 0, 0, 0, defaultdict[str, Counter[str]](Counter)
    for path in (system, *sorted(system.parent.glob("*.cat"))):
        for profile in _profiles(_root(path)):
            verdicts = _READERS[ruleset](profile)
            for column, value in profile.values.items():
                if not value:
                    empty += 1
                elif column not in verdicts:
                    prose += 1
                elif verdicts[column]:
                    understood += 1
                else:
                    rest["Damage track" if wh40k8.is_track_row(profile) else f"{profile.kind}: {column}"][value] += 1
    total = understood + sum(each.total() for each in rest.values())
    yield f"{system.parent} ({ruleset}): {understood:,} of {total:,} values understood, {understood / (total or 1):.2%}"
    yield f"  not counted: {prose:,} cells of prose or headings, and {empty:,} empty ones"
    for kind, found in sorted(rest.items(), key=lambda pair: -pair[1].total()):
        examples = (f"'{value[:_LONGEST_EXAMPLE]}' x{count}" for value, count in found.most_common(_EXAMPLES))
        yield f"{found.total():6} {kind}: {', '.join(examples)}"


def main() -> None:
    """Report on each game system in the folder that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="it holds a .gst and its .cat files, or folders that do")
    systems = sorted(parser.parse_args().folder.rglob("*.gst"))
    if not systems:
        parser.error("there is no .gst file in that folder")
    try:
        for system in systems:
            print(*report(system), sep="\n")
    except BadInputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
