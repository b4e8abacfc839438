"""Reading army files, which hold an Army as TOML. Keys and weapons' names match in any letter case."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from wartable.armies import limits
from wartable.armies.army import Army, Carried, ModelEntry, Printed, UnitEntry, WeaponMode
from wartable.armies.places import within
from wartable.errors import BadInputError, did_you_mean, unknown

VERSION = 1
_ARMY_KEYS = ("version", "ruleset", "name", "allegiance", "chart", "points_limit", "notes", "rules", "weapons", "units")
_UNIT_KEYS = ("name", "role", "points", "parent", "slot", "detachment", "rules", "models")
_Value = TypeVar("_Value")
_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    list: "a list in square brackets",
    dict: "a table",
}


def ruleset_of(document: Mapping[str, Any]) -> str:
    """The id of the ruleset that an army file is for. It can be asked of a file whose other keys are unknown."""
    table = _Table({key: value for key, value in document.items() if _folded(key) == "ruleset"}, "ruleset")
    if "ruleset" not in table:
        raise BadInputError("there is no 'ruleset' key. An army file starts with a line such as: ruleset = \"hh2\"")
    return _folded(table.text("ruleset"))


def army_from_toml(document: Mapping[str, Any], default_name: str = "Army") -> Army:
    """The army in the tables of an army file. What its values mean is left for its ruleset to check."""
    _check_version(document)
    table = _Table(document, *_ARMY_KEYS)
    weapons = _armoury(table.get("weapons", dict, {}))
    units = _units(table, weapons)
    limits.at_most(limits.MOST_MODELS, sum(model.count for unit in units for model in unit.models), "models")
    return Army(
        ruleset=ruleset_of(document),
        name=table.text("name", default_name),
        units=units,
        weapons=weapons,
        rules=table.names("rules"),
        allegiance=table.text("allegiance", "").capitalize(),
        chart=table.text("chart", ""),
        points_limit=max(0, table.number("points_limit", int, 0)),
        notes=table.names("notes"),
    )


class _Table:
    """A TOML table that may have only certain keys."""

    def __init__(self, table: Mapping[str, Any], *keys: str) -> None:
        self._values: dict[str, Any] = {}
        for key, value in table.items():
            if _folded(key) not in keys:
                raise unknown("key", key, keys)
            if _folded(key) in self._values:
                raise BadInputError(f"'{key}' is given twice. Remove one.")
            self._values[_folded(key)] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        """A value of a given kind. With no default, the key must be there."""
        value = self._values.get(key, default)
        if value is None:
            raise BadInputError(f"'{key}' is missing. Add it, or check that the file is not cut off.")
        if not isinstance(value, kind) or isinstance(value, bool):
            raise BadInputError(f"'{key}' must be {_KINDS.get(kind, 'a number')}, not {value!r}.")
        return value

    def number(self, key: str, kind: type[_Value], default: _Value) -> _Value:
        """A number, which may be in quotes like the values of a profile."""
        value = self._values.get(key)
        if isinstance(value, str) and re.fullmatch(r"\d{1,12}", value.strip()):
            self._values[key] = int(value)
        return self.get(key, kind, default)

    def text(self, key: str, default: str | None = None) -> str:
        """Text without stray spaces."""
        return _trimmed(self.get(key, str, default))

    def names(self, key: str) -> tuple[str, ...]:
        """A list of names, which may be left out."""
        names = self.get(key, list, [])
        for name in names:
            if not isinstance(name, str) or not name.strip():
                raise BadInputError(f"'{key}' must hold names in quotes, not {name!r}.")
        return tuple(_trimmed(name) for name in names)

    def tables(self, key: str, each: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """One or more tables, each with its place: what it is, its number and its name."""
        tables = self.get(key, list)
        if not tables or not all(isinstance(table, dict) for table in tables):
            raise BadInputError(f"'{key}' must hold one or more tables, each under a heading in double brackets.")
        for number, table in enumerate(tables, start=1):
            yield f"{each} {number}" + (f" ({table['name']})" if "name" in table else ""), table


def _check_version(document: Mapping[str, Any]) -> None:
    table = _Table({key: value for key, value in document.items() if _folded(key) == "version"}, "version")
    version = table.number("version", int, VERSION)
    if version > VERSION:
        raise BadInputError(
            f"this army file is version {version}, and this wartable reads up to version {VERSION}. Upgrade wartable."
        )
    if version < 1:
        raise BadInputError(f"there is no army file version {version}. Write: version = {VERSION}")


def _armoury(table: Mapping[str, Any]) -> dict[str, tuple[WeaponMode, ...]]:
    weapons: dict[str, tuple[WeaponMode, ...]] = {}
    for name, weapon in table.items():
        with within(f"weapon '{name}'"):
            if _trimmed(name) in weapons:
                raise BadInputError("it is given twice. Remove one.")
            weapons[_trimmed(name)] = _modes(weapon)
    return weapons


def _modes(weapon: object) -> tuple[WeaponMode, ...]:
    if not isinstance(weapon, dict):
        raise BadInputError(f"it must be a table of values under their column headings, not {weapon!r}.")
    if weapon and all(isinstance(mode, dict) for mode in weapon.values()):
        return tuple(WeaponMode(_printed(profile), _trimmed(name)) for name, profile in weapon.items())
    return (WeaponMode(_printed(weapon)),)


def _printed(row: Mapping[str, Any]) -> Printed:
    for column, value in row.items():
        if type(value) not in (int, float, str) or (isinstance(value, float) and not math.isfinite(value)):
            raise BadInputError(f"'{column}' must be a number or text in quotes, not {value!r}.")
    return dict(row)


def _units(army: _Table, weapons: Mapping[str, object]) -> tuple[UnitEntry, ...]:
    tables, names, units = {}, [], []
    for place, content in army.tables("units", "unit"):
        with within(place):
            tables[place] = _Table(content, *_UNIT_KEYS)
            names.append(tables[place].text("name"))
    for index, (place, table) in enumerate(tables.items()):
        with within(place):
            parent = _parent(table.text("parent"), index, names) if "parent" in table else None
            units.append(_unit(table, parent, weapons))
    return tuple(units)


def _unit(table: _Table, parent: int | None, weapons: Mapping[str, object]) -> UnitEntry:
    return UnitEntry(
        name=table.text("name"),
        models=tuple(_model(model, where, weapons) for where, model in table.tables("models", "model")),
        role=table.text("role", ""),
        points=_points(table.number("points", object, 0)),
        rules=table.names("rules"),
        parent=parent,
        slot=table.text("slot", ""),
        detachment=table.text("detachment", ""),
    )


def _parent(name: str, child: int, names: Sequence[str]) -> int:
    """The nearest unit of a name above another, or failing that the nearest below it."""
    others = (*reversed(range(child)), *range(child + 1, len(names)))
    for index in others:
        if _folded(names[index]) == _folded(name):
            return index
    hint = did_you_mean(name, (names[index] for index in others)) or " Name the unit that this one was bought with."
    raise BadInputError(f"'parent' is '{name}', and no other unit has that name.{hint}")


def _points(points: object) -> int | float:
    if not isinstance(points, int | float) or not 0 <= points <= limits.MOST_POINTS_FOR_A_UNIT:
        raise BadInputError(f"'points' must be a number from 0 to {limits.MOST_POINTS_FOR_A_UNIT:,}, not {points!r}.")
    return points


def _model(content: Mapping[str, Any], place: str, weapons: Mapping[str, object]) -> ModelEntry:
    with within(place):
        table = _Table(content, "name", "count", "type", "profile", "weapons", "rules", "base")
        count = table.number("count", int, 1)
        if not 1 <= count <= limits.MOST_MODELS:
            raise BadInputError(f"'count' must be from 1 to {limits.MOST_MODELS:,}, not {count}.")
        carried = table.get("weapons", list, [])
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(carried), "weapons")
        return ModelEntry(
            name=table.text("name"),
            profile=_printed(table.get("profile", dict)),
            count=count,
            type=table.text("type", ""),
            weapons=tuple(_carried(weapon, weapons) for weapon in carried),
            rules=table.names("rules"),
            base=table.text("base", ""),
        )


def _carried(weapon: object, weapons: Mapping[str, object]) -> Carried:
    table = _Table(weapon if isinstance(weapon, dict) else {"name": weapon}, "name", "mount")
    name = table.text("name")
    matches = [name] if name in weapons else [each for each in weapons if _folded(each) == _folded(name)]
    if len(matches) != 1:
        raise BadInputError(f"'{name}' is not under [weapons].{did_you_mean(name, weapons) or ' Add its profile.'}")
    return Carried(matches[0], table.text("mount", ""))


def _trimmed(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _folded(text: str) -> str:
    return _trimmed(text).casefold()
