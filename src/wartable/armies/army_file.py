"""Reading army files, which hold an Army as TOML. Keys and weapons' names match in any letter case."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.armies import limits
from wartable.armies.armoury import armoury
from wartable.armies.army import Army, Carried, ModelEntry, Printed, UnitEntry
from wartable.armies.catalogue import NO_CATALOGUE, OPTIONS, PICK, Catalogue
from wartable.armies.declared_rules import special_rules
from wartable.armies.printed import printed
from wartable.armies.splitting import parts_asked, split
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError, did_you_mean, naming
from wartable.typography import check_not_misspelt, folded, trimmed

VERSION = 1
_ARMY_KEYS = (
    "version",
    "ruleset",
    "name",
    "allegiance",
    "faction",
    "chart",
    "points_limit",
    "reinforcement_points",
    "command_points_spent",
    "notes",
    "rules",
    "special_rules",
    "weapons",
    "units",
)
_UNIT_KEYS = (
    "name",
    "role",
    "points",
    "power",
    "parent",
    "slot",
    "split",
    "detachment",
    "faction",
    "prime",
    "understrength",
    "rules",
    "models",
    PICK,
    OPTIONS,
)
_MODEL_KEYS = (
    "name",
    "count",
    "type",
    "keywords",
    "traits",
    "factions",
    "profile",
    "profiles",
    "track",
    "weapons",
    "rules",
    "base",
)


def ruleset_of(document: Mapping[str, Any]) -> str:
    """The id of the ruleset that an army file is for. It can be asked of a file whose other keys are unknown."""
    table = TomlTable({key: value for key, value in document.items() if folded(key) == "ruleset"}, "ruleset")
    if "ruleset" not in table:
        check_not_misspelt(document, "ruleset")
        raise BadInputError("there is no 'ruleset' key. An army file starts with a line such as: ruleset = \"hh2\"")
    return folded(table.text("ruleset"))


def army_from_toml(
    document: Mapping[str, Any], default_name: str = "Army", catalogue: Catalogue = NO_CATALOGUE
) -> Army:
    """The army in the tables of an army file. What its values mean is left for its ruleset to check."""
    check_version(document)
    table = TomlTable(document, *_ARMY_KEYS)
    own = armoury(table.get("weapons", dict, {}))
    replaced = set(map(folded, own))
    built_in = {name: modes for name, modes in armoury(catalogue.weapons).items() if folded(name) not in replaced}
    units = _units(table, own | built_in, catalogue)
    carried = {weapon.name for unit in units for model in unit.models for weapon in model.weapons}
    return Army(
        ruleset=ruleset_of(document),
        name=table.text("name", default_name),
        units=units,
        weapons=own | {name: modes for name, modes in built_in.items() if name in carried},
        rules=table.names("rules"),
        allegiance=table.text("allegiance", "").capitalize(),
        chart=table.text("chart", ""),
        points_limit=int(_points(table.number("points_limit", int, 0))),
        notes=table.names("notes"),
        special_rules=special_rules(table),
        reinforcement_points=table.whole("reinforcement_points", 0, limits.MOST_POINTS_FOR_A_UNIT),
        command_points_spent=table.whole("command_points_spent", -limits.MOST_RATING, limits.MOST_RATING),
        faction=table.text("faction", ""),
    )


def check_version(document: Mapping[str, Any]) -> None:
    """Refuse a file of a version that this release cannot read."""
    table = TomlTable({key: value for key, value in document.items() if folded(key) == "version"}, "version")
    version = table.number("version", int, VERSION)
    if version > VERSION:
        raise BadInputError(
            f"this army file is version {version}, and this wartable reads up to version {VERSION}. Upgrade wartable."
        )
    if version < 1:
        raise BadInputError(f"there is no army file version {version}. Write: version = {VERSION}")


def _units(army: TomlTable, weapons: Mapping[str, object], catalogue: Catalogue) -> tuple[UnitEntry, ...]:
    tables, names, units, parts = {}, [], [], {}
    for place, content in army.tables("units", "unit"):
        with naming(place):
            tables[place] = TomlTable(catalogue.written_out(content), *_UNIT_KEYS)
            names.append(tables[place].text("name"))
    for index, (place, table) in enumerate(tables.items()):
        with naming(place):
            parent = _parent(table.text("parent"), index, names) if "parent" in table else None
            units.append(_unit(table, parent, weapons))
            parts[index] = parts_asked(table, units[-1])
    limits.at_most(limits.MOST_MODELS, sum(model.count for unit in units for model in unit.models), "models")
    return split(units, parts)


def _unit(table: TomlTable, parent: int | None, weapons: Mapping[str, object]) -> UnitEntry:
    if OPTIONS in table:
        raise BadInputError(f"'{OPTIONS}' are for a built-in unit. Name one, as in: {PICK} = \"Reaver Titan\"")
    return UnitEntry(
        name=table.text("name"),
        models=tuple(_model(model, where, weapons) for where, model in table.tables("models", "model")),
        role=table.text("role", ""),
        points=_points(table.number("points", object, 0)),
        rules=table.names("rules"),
        parent=parent,
        slot=table.text("slot", ""),
        detachment=table.text("detachment", ""),
        power=table.whole("power", 0, limits.MOST_RATING),
        understrength=table.flag("understrength"),
        faction=table.text("faction", ""),
        prime=table.text("prime", ""),
    )


def _parent(name: str, child: int, names: Sequence[str]) -> int:
    """The nearest unit of a name above another, or failing that the nearest below it."""
    others = (*reversed(range(child)), *range(child + 1, len(names)))
    for index in others:
        if folded(names[index]) == folded(name):
            return index
    hint = did_you_mean(name, (names[index] for index in others)) or " Name the unit that this one was bought with."
    raise BadInputError(f"'parent' is '{name}', and no other unit has that name.{hint}")


def _points(points: object) -> int | float:
    if not isinstance(points, int | float) or not 0 <= points <= limits.MOST_POINTS_FOR_A_UNIT:
        raise BadInputError(f"'points' must be a number from 0 to {limits.MOST_POINTS_FOR_A_UNIT:,}, not {points!r}.")
    return points


def _model(content: Mapping[str, Any], place: str, weapons: Mapping[str, object]) -> ModelEntry:
    with naming(place):
        table = TomlTable(content, *_MODEL_KEYS)
        count = table.number("count", int, 1)
        if not 1 <= count <= limits.MOST_MODELS:
            raise BadInputError(f"'count' must be from 1 to {limits.MOST_MODELS:,}, not {count}.")
        carried = table.get("weapons", list, [])
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(carried), "weapons")
        return ModelEntry(
            name=table.text("name"),
            profile=printed(table.get("profile", dict, {} if "profiles" in table else None)),
            count=count,
            type=table.text("type", ""),
            weapons=tuple(_carried(weapon, weapons) for weapon in carried),
            rules=table.names("rules"),
            base=table.text("base", ""),
            keywords=table.names("keywords"),
            factions=table.names("factions"),
            track=_track(table.get("track", list, [])),
            profiles=_profiles(table.get("profiles", dict, {})),
            traits=table.names("traits"),
        )


def _profiles(rows: Mapping[str, object]) -> dict[str, Printed]:
    profiles = {}
    for name, row in rows.items():
        with naming(f"profile '{name}'"):
            if not isinstance(row, dict):
                raise BadInputError(
                    "it must be a table, such as: Legs = { M = 15, Primary = 15, Exposed = 14, HP = 12 }"
                )
            profiles[trimmed(name)] = printed(row)
    return profiles


def _track(rows: Sequence[object]) -> tuple[Printed, ...]:
    limits.at_most(limits.MOST_ROWS_IN_A_TRACK, len(rows), "rows of a track")
    tables = [row for row in rows if isinstance(row, dict)]
    if len(tables) < len(rows):
        raise BadInputError("""'track' must hold a table for each row, such as: { W = "6-10", M = 12, BS = "3+" }""")
    with naming("track"):
        return tuple(map(printed, tables))


def _carried(weapon: object, weapons: Mapping[str, object]) -> Carried:
    table = TomlTable(weapon if isinstance(weapon, dict) else {"name": weapon}, "name", "mount", "part")
    name = table.text("name")
    matches = [name] if name in weapons else [each for each in weapons if folded(each) == folded(name)]
    if len(matches) != 1:
        raise BadInputError(f"'{name}' is not under [weapons].{did_you_mean(name, weapons) or ' Add its profile.'}")
    return Carried(matches[0], table.text("mount", ""), table.text("part", ""))
