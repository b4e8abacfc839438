"""Army files that extend a roster with what it cannot say, so that nothing is lost when it is exported again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from wartable.armies.armoury import armoury
from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry
from wartable.armies.army_file import army_from_toml, check_version
from wartable.armies.catalogue import NO_CATALOGUE, Catalogue, is_pick
from wartable.armies.declared_rules import special_rules
from wartable.armies.printed import printed
from wartable.armies.roster import Roster
from wartable.armies.splitting import parts_asked, split
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError, naming, unknown
from wartable.typography import folded

_KEYS = ("version", "ruleset", "extends", "name", "allegiance", "rules", "special_rules", "weapons", "units")


@dataclass(frozen=True)
class Extension:
    """A roster, and the tables of the army file that adds to it."""

    roster: Roster
    document: Mapping[str, Any]

    def applied_to(self, army: Army, catalogue: Catalogue = NO_CATALOGUE) -> Army:
        """The roster's army with the additions. Each must find what it is for."""
        table = TomlTable(self.document, *_KEYS)
        if folded(table.text("ruleset", army.ruleset)) != army.ruleset:
            raise BadInputError(f"the roster is for {army.ruleset}, not {table.text('ruleset')}. Change 'ruleset'.")
        units = list(army.units)
        parts: dict[int, int] = {}
        picks = []
        for place, content in table.tables("units", "unit") if "units" in table else ():
            if is_pick(content):
                picks.append(content)
                continue
            with naming(place):
                changes = TomlTable(content, "name", "number", "split", "rules", "models")
                found = _extend_units(units, changes)
                parts |= {index: parts_asked(changes, units[index]) for index in found if "split" in changes}
        army = replace(army, units=split(units, parts))
        army = _with_picks(army, picks, catalogue) if picks else army
        weapons = dict(army.weapons)
        for name, modes in armoury(table.get("weapons", dict, {})).items():
            known = list(army.weapons)
            weapons.update((known[index], modes) for index in _named("weapon in the roster called", name, known))
        return replace(
            army,
            name=table.text("name", army.name),
            allegiance=table.text("allegiance", army.allegiance).capitalize(),
            rules=(*army.rules, *table.names("rules")),
            special_rules=special_rules(table),
            weapons=weapons,
        )


def extended_file(document: Mapping[str, Any]) -> str | None:
    """The path of the roster that an army file extends, as written; None if it extends none."""
    if "extends" not in map(folded, document):
        return None
    check_version(document)
    return TomlTable(document, *_KEYS).get("extends", str)


def _with_picks(army: Army, picks: Sequence[Mapping[str, Any]], catalogue: Catalogue) -> Army:
    """An army with built-in units after its own. Where both have a weapon of one name, the roster's serves."""
    with naming("among the picks"):
        picked = army_from_toml({"ruleset": army.ruleset, "units": picks}, catalogue=catalogue)
    first = len(army.units)
    units = (replace(unit, parent=None if unit.parent is None else first + unit.parent) for unit in picked.units)
    return replace(army, units=(*army.units, *units), weapons=picked.weapons | army.weapons)


def _extend_units(units: list[UnitEntry], table: TomlTable) -> list[int]:
    """Change the units that a table names, and give their indexes."""
    found = _named("unit in the roster called", table.text("name"), [unit.name for unit in units])
    if "number" in table:
        if not 1 <= (number := table.number("number", int, 1)) <= len(found):
            raise BadInputError(f"'number' is {number}, and the roster has {len(found)} of this unit. Change it.")
        found = [found[number - 1]]
    models = [(index, model) for index in found for model in units[index].models]
    for place, content in table.tables("models", "model") if "models" in table else ():
        with naming(place):
            changes = TomlTable(content, "name", "base", "profile", "mounts", "rules")
            models = list(
                zip((index for index, _ in models), _extended([each for _, each in models], changes), strict=True)
            )
    for index in found:
        own = tuple(model for owner, model in models if owner == index)
        units[index] = replace(units[index], models=own, rules=(*units[index].rules, *table.names("rules")))
    return found


def _extended(models: Sequence[ModelEntry], table: TomlTable) -> list[ModelEntry]:
    """Models with the changes made to those that a table names, or to all if it names none."""
    names = [model.name for model in models]
    found = _named("model in this unit called", table.text("name"), names) if "name" in table else range(len(models))
    mounts = table.get("mounts", dict, {})
    for weapon in mounts:
        _named("weapon on this model called", weapon, [each.name for index in found for each in models[index].weapons])
    return [_changed(model, table) if index in found else model for index, model in enumerate(models)]


def _changed(model: ModelEntry, table: TomlTable) -> ModelEntry:
    headings = {folded(heading): heading for heading in model.profile}
    values = {headings.get(folded(key), key): value for key, value in printed(table.get("profile", dict, {})).items()}
    return replace(
        model,
        base=table.text("base", model.base),
        profile=model.profile | values,
        weapons=_mounted(model.weapons, table.get("mounts", dict, {})),
        rules=(*model.rules, *table.names("rules")),
    )


def _mounted(weapons: Sequence[Carried], mounts: Mapping[str, object]) -> tuple[Carried, ...]:
    """Weapons in the given mounts. The copies of a weapon take the mounts in its list in turn."""
    turns = {}
    for name, written in mounts.items():
        listed = written if isinstance(written, list) else [written]
        if not listed or not all(isinstance(each, str) for each in listed):
            raise BadInputError(f"the mount of '{name}' must be a name in quotes or a list of them, not {written!r}.")
        turns[folded(name)] = cycle(listed)
    return tuple(
        replace(each, mount=next(turns[folded(each.name)])) if folded(each.name) in turns else each for each in weapons
    )


def _named(what: str, name: str, names: Sequence[str]) -> list[int]:
    """The indexes at which a name occurs, of which there must be one at least."""
    found = [index for index, each in enumerate(names) if folded(each) == folded(name)]
    if not found:
        raise unknown(what, name, dict.fromkeys(names))
    return found
