"""What an army's unit cards say, for a terminal and a page to lay out each in its own way."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from wartable.armies.armoury import ABILITIES
from wartable.armies.army import Army, ModelEntry, Printed, RuleUse, UnitEntry, WeaponMode

WORDY = (ABILITIES, "Rules", "Traits")
"""The columns of a weapon that a narrow card puts below its figures."""
_NAMING = " = "
_WOUNDS = "W"
_WIDEST_CELL = 7
"""A model's value that is longer, such as a transport's access points, goes below its profile."""


class ProfileLine(NamedTuple):
    """A profile, and the neighbouring entries of a unit that share it."""

    type: str
    """Its unit type, or its keywords."""
    cells: Printed
    remarks: Printed
    """The values that are too long for a column."""
    models: tuple[ModelEntry, ...]
    track: tuple[Printed, ...] = ()
    parts: Mapping[str, Printed] = {}
    """The rows of a model that has one for each of its parts."""


class NamedRows(NamedTuple):
    """Named rows under their headings: the modes of weapons in order of name, or the parts of a model."""

    columns: list[str]
    lines: list[tuple[str, Printed]]


def profile_lines(unit: UnitEntry) -> list[ProfileLine]:
    """A unit's profiles, in the order of its models."""
    lines = []
    for (unit_type, profile, track, parts), models in groupby(unit.models, key=_likeness):
        remarks = {column: value for column, value in profile.items() if len(str(value)) > _WIDEST_CELL}
        cells = {column: value for column, value in profile.items() if column not in remarks}
        lines.append(ProfileLine(unit_type, cells, remarks, tuple(models), track, parts))
    return lines


def _likeness(model: ModelEntry) -> tuple[str, Printed, tuple[Printed, ...], Mapping[str, Printed]]:
    return model.type or ", ".join(model.keywords), model.profile, model.track, model.profiles


def part_table(parts: Mapping[str, Printed]) -> NamedRows:
    """The rows of a model's parts under common headings: first those that only some have, where the rest get a dash."""
    columns = list(dict.fromkeys(column for row in parts.values() for column in row))
    columns.sort(key=lambda column: all(column in row for row in parts.values()))
    return NamedRows(columns, [(name, {each: row.get(each, "-") for each in columns}) for name, row in parts.items()])


def track_row(track: Sequence[Printed], wounds: int) -> int:
    """The index of the row of a damage track for so many Wounds left. Below every band, it is the lowest."""
    bands = (" ".join(str(value) for column, value in row.items() if column.upper() == _WOUNDS) for row in track)
    least = [min(map(int, re.findall(r"\d+", band)), default=1) for band in bands]
    return least.index(max((each for each in least if each <= wounds), default=min(least)))


def factions(unit: UnitEntry) -> list[str]:
    """Each of a unit's Faction keywords, once."""
    return list(dict.fromkeys(faction for model in unit.models for faction in model.factions))


def rule_names(rules: Iterable[str]) -> list[str]:
    """Rules by their names alone, where a list writes them as `Name = what it does`."""
    return list(dict.fromkeys(rule.rpartition(_NAMING)[0] or rule for rule in rules))


def resources(army: Army, command_points: int | None) -> list[str]:
    """An army's Power Level, Command Points and reinforcement points, of those that it has."""
    return [
        *([f"Power Level {army.power}"] if army.power else []),
        *([] if command_points is None else [counted(command_points, "Command Point")]),
        *([counted(army.reinforcement_points, "reinforcement point")] if army.reinforcement_points else []),
    ]


def place_in_army(unit: UnitEntry, army: Army) -> list[str]:
    """A unit's Faction, detachment, role, Prime Advantage, slot and Power Rating, of those that it has."""
    role = unit.role if unit.parent is None else f"{unit.role} with {army.units[unit.parent].name}".strip()
    power, understrength = f"Power {unit.power}" if unit.power else "", "understrength" if unit.understrength else ""
    faction, prime = "" if unit.faction == army.faction else unit.faction, unit.prime and f"Prime: {unit.prime}"
    return list(dict.fromkeys(filter(None, (faction, unit.detachment, role, prime, unit.slot, power, understrength))))


def weapons_carried(model: ModelEntry) -> list[str]:
    """Each of a model's weapons once, with its number and its mount."""
    weapons = Counter(f"{each.name} [{each.mount}]" if each.mount else each.name for each in model.weapons)
    return [name if copies == 1 else f"{copies} x {name}" for name, copies in weapons.items()]


def weapon_names(unit: UnitEntry) -> list[str]:
    """The name of each weapon in a unit, once."""
    return list(dict.fromkeys(weapon.name for model in unit.models for weapon in model.weapons))


def weapon_table(army: Army, names: Iterable[str]) -> NamedRows:
    """The profiles of some of an army's weapons."""
    lines = [
        (f"{name} ({mode.name})" if mode.name else name, _row(name, mode))
        for name in names
        for mode in army.weapons[name]
    ]
    return _tabled(sorted(lines, key=lambda line: line[0].casefold()))


def weapon_tables(army: Army, names: Iterable[str]) -> list[NamedRows]:
    """The same, in a table for each sort of weapon that has columns of its own."""
    sorts: list[list[tuple[str, Printed]]] = []
    for line in weapon_table(army, names).lines:
        alike = next((sort for sort in sorts if _are_alike(sort[0][1], line[1])), None)
        if alike is None:
            sorts.append([line])
        else:
            alike.append(line)
    return [_tabled(sort) for sort in sorted(sorts, key=len, reverse=True)]


def words(profile: Printed) -> str:
    """What a weapon's profile says in words."""
    return "; ".join(str(profile[column]) for column in WORDY if profile.get(column, "-") != "-")


def _are_alike(one: Printed, other: Printed) -> bool:
    """Whether two rows differ only in columns that one of them leaves out."""
    fewer, more = sorted(({column.casefold() for column in row} for row in (one, other)), key=len)
    return fewer <= more


def _tabled(lines: list[tuple[str, Printed]]) -> NamedRows:
    return NamedRows(list(dict.fromkeys(column for _, profile in lines for column in profile)), lines)


def _row(weapon: str, mode: WeaponMode) -> Printed:
    """A weapon's own ability is given by what it does, and any other by its name."""
    abilities = [each.removeprefix(weapon + _NAMING) for each in mode.abilities]
    told = ["not applied" if each == "?" else each for each in rule_names(abilities)]
    return {**mode.profile, ABILITIES: "; ".join(told)} if told else mode.profile


def holders(use: RuleUse) -> str:
    """How much of an army has a rule."""
    return "whole army" if use.army_wide else counted(use.units, "unit")


def model_count(*units: UnitEntry) -> int:
    """How many models some units have."""
    return sum(model.count for unit in units for model in unit.models)


def counted(count: int, thing: str) -> str:
    """A number and its noun."""
    return f"{count} {thing}{'' if count == 1 else 's'}"
