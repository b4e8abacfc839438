"""A unit as the fields of a form, and back. `lobby/unit_fields.html` has the fields."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from wartable.armies import limits
from wartable.armies.army import Army, Carried, ModelEntry, Printed, UnitEntry, WeaponMode
from wartable.armies.cards import weapon_names
from wartable.engine.army_lists import Glossary, ProfileKind
from wartable.errors import BadInputError
from wartable.rulesets.armies import validate
from wartable.typography import folded
from wartable.web.lobby.army_edits import Weapons, only
from wartable.web.lobby.fields import Fields

BETWEEN_ABILITIES = " / "
"""A weapon's abilities share a field, and have commas and semicolons of their own."""


class Draft(NamedTuple):
    """A unit as it has been typed, with the profiles of its weapons. Nothing says that the values make sense."""

    unit: UnitEntry
    weapons: list[tuple[str, WeaponMode]]

    @classmethod
    def of(cls, army: Army, index: int) -> "Draft":
        """One of an army's units."""
        unit = army.units[index]
        return cls(unit, [(name, mode) for name in weapon_names(unit) for mode in army.weapons[name]])

    @classmethod
    def typed(cls, fields: Fields, units: int = 0) -> "Draft":
        """The unit in a form. `units` is how many its army has, of which one may be its parent."""
        unit = UnitEntry(
            name=fields.text("name"),
            models=tuple(_model(fields.under(key)) for key in fields.texts("model")),
            role=fields.text("role"),
            points=fields.number("points", 0, limits.MOST_POINTS_FOR_A_UNIT) or 0,
            rules=fields.texts("rule"),
            parent=fields.whole("parent", 0, units - 1),
            slot=fields.text("slot"),
            detachment=fields.text("detachment"),
            power=fields.whole("power", 0, limits.MOST_RATING) or 0,
            understrength="understrength" in fields,
            faction=fields.text("faction"),
            prime=fields.text("prime"),
        )
        return cls(unit, _weapon_lines(fields))

    def fields(self) -> Iterator[tuple[str, str]]:
        """What `typed` needs to give its name, rules, models and weapons again."""
        yield from (("name", self.unit.name), *(("rule", rule) for rule in self.unit.rules))
        for number, model in enumerate(self.unit.models):
            yield "model", f"m{number}"
            yield from ((f"m{number}.{name}", str(value)) for name, value in _fields_of(model))
        columns = headings((), (mode.profile for _, mode in self.weapons))
        for name, mode in self.weapons:
            yield from (("weapon", name), ("mode", mode.name))
            if any(each.abilities for _, each in self.weapons):
                yield "abilities", BETWEEN_ABILITIES.join(mode.abilities)
            yield from ((f"line.{column}", str(value_under(column, mode.profile))) for column in columns)

    def with_models_as_asked(self, fields: Fields) -> "Draft | None":
        """The draft with a model's entry copied or removed, if the button that was pressed asks for that."""
        models = list(self.unit.models)
        if (copied := fields.whole("copy model", 0, len(models) - 1)) is not None:
            models.insert(copied + 1, replace(models[copied], count=1))
        elif (removed := fields.whole("remove model", 0, len(models) - 1)) is not None:
            del models[removed]
        else:
            return None
        return self._replace(unit=replace(self.unit, models=tuple(models)))

    def profiles(self) -> Weapons:
        """Its weapons' lines, gathered by weapon."""
        weapons: dict[str, tuple[WeaponMode, ...]] = {}
        for name, mode in self.weapons:
            if not name:
                raise BadInputError("A weapon's profile has no name. Name it, or clear its line.")
            modes = weapons[name] = (*weapons.get(name, ()), mode)
            if len(modes) > 1 and len({each.name for each in modes} - {""}) < len(modes):
                raise BadInputError(f"The weapon '{name}' has several lines. Give each a mode of its own.")
        return weapons


def check_unit(army: Army, index: int) -> None:
    """Raise BadInputError if a unit cannot be played. A fault in another unit of its army is no matter."""
    unit = army.units[index]
    if not unit.models or not all((unit.name, *(model.name for model in unit.models))):
        raise BadInputError("A unit needs a name and a model, and each model needs a name.")
    try:
        validate(only(army, [index]))
    except BadInputError as error:
        raise BadInputError(str(error).removeprefix(f"unit 1 ({unit.name}): ")) from error


def kind_of(model: ModelEntry, glossary: Glossary) -> ProfileKind:
    """The kind of profile that has the most of a model's columns."""
    written = {folded(column) for row in (model.profile, *model.profiles.values()) for column in row}
    return max(glossary.profiles, key=lambda kind: len(written.intersection(map(folded, kind.columns))))


def headings(usual: Iterable[str], profiles: Iterable[Printed]) -> list[str]:
    """The usual columns, and then any others that some profiles have."""
    columns: dict[str, str] = {}
    for column in (*usual, *(column for profile in profiles for column in profile)):
        columns.setdefault(folded(column), column)
    return list(columns.values())


def value_under(column: str, profile: Printed) -> int | float | str:
    """A profile's value in a column that it may lack, or spell in another case."""
    return next((value for heading, value in profile.items() if folded(heading) == folded(column)), "")


def _model(fields: Fields) -> ModelEntry:
    cells = fields.under("stat")
    carried = zip_longest(fields.column("weapon"), fields.column("mount"), fields.column("on"), fillvalue="")
    weapons = tuple(Carried(name, mount, part) for name, mount, part in carried if name)
    limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(weapons), "weapons")
    return ModelEntry(
        name=fields.text("name"),
        profile=_printed({column: cells.text(column) for column in cells}),
        count=fields.whole("count", 1, limits.MOST_MODELS) or 1,
        type=fields.text("type"),
        weapons=weapons,
        rules=fields.texts("rule"),
        base=fields.text("base"),
        keywords=_listed(fields.text("keywords"), ","),
        factions=_listed(fields.text("factions"), ","),
        track=_track(fields.under("track")),
        profiles=_parts(fields.column("part"), fields.under("parts")),
        traits=_listed(fields.text("traits"), ","),
    )


def _listed(text: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(separator))))


def _track(cells: Fields) -> tuple[Printed, ...]:
    rows = [values for values in zip_longest(*map(cells.column, cells), fillvalue="") if any(values)]
    limits.at_most(limits.MOST_ROWS_IN_A_TRACK, len(rows), "rows of a track")
    return tuple(_printed(dict(zip(cells, values, strict=True))) for values in rows)


def _parts(names: Sequence[str], cells: Fields) -> dict[str, Printed]:
    rows = zip_longest(names, *map(cells.column, cells), fillvalue="")
    return {name: _printed(dict(zip(cells, values, strict=True))) for name, *values in rows if name}


def _fields_of(model: ModelEntry) -> Iterator[tuple[str, object]]:
    yield from (("name", model.name), ("count", model.count), ("type", model.type), ("base", model.base))
    yield from ((f"stat.{column}", value) for column, value in model.profile.items())
    yield from (field for weapon in model.weapons for field in (("weapon", weapon.name), ("mount", weapon.mount)))
    yield from (("rule", rule) for rule in model.rules)
    listed = {"keywords": model.keywords, "factions": model.factions, "traits": model.traits}
    yield from ((name, ", ".join(words)) for name, words in listed.items() if words)
    columns = headings((), model.track)
    yield from ((f"track.{column}", value_under(column, row)) for row in model.track for column in columns)
    if model.profiles:
        yield from (("on", weapon.part) for weapon in model.weapons)
        yield from (("part", name) for name in model.profiles)
        rows, columns = model.profiles.values(), headings((), model.profiles.values())
        yield from ((f"parts.{column}", value_under(column, row)) for row in rows for column in columns)


def _weapon_lines(fields: Fields) -> list[tuple[str, WeaponMode]]:
    cells = fields.under("line")
    rows = zip_longest(*map(fields.column, ("weapon", "mode", "abilities")), *map(cells.column, cells), fillvalue="")
    return [
        (name, WeaponMode(_printed(dict(zip(cells, values, strict=True))), mode, _listed(told, BETWEEN_ABILITIES)))
        for name, mode, told, *values in rows
        if name or any(values)
    ]


def _printed(cells: Mapping[str, str]) -> Printed:
    """The cells that are filled in, with small whole numbers as numbers."""
    return {column: int(text) if re.fullmatch(r"-?\d{1,3}", text) else text for column, text in cells.items() if text}
