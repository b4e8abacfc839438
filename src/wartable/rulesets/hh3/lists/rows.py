"""The rows of a model's profile, read under the headings of its Type."""

from collections.abc import Mapping
from typing import NamedTuple

from wartable.armies.army import ModelEntry, Printed
from wartable.armies.printed import columns
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, naming, unknown
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.hh3.lists.unit_types import ORDINATUS, TITAN, UnitType
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.titan_profiles import Part, TitanProfile

WARRIOR_COLUMNS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "LD", "CL", "WP", "IN", "SAV")
ARMOURED_COLUMNS = ("M", "BS", "Front", "Side", "Rear", "HP")
FURTHER_ARMOURED_COLUMNS = ("WS", "S", "I", "A", "INV", "Capacity", "Access")
PART_COLUMNS = ("M", "BS", "Primary", "Exposed", "HP")
_OF_THE_WHOLE = ("INV", "Capacity", "Access")
_PARTS = {TITAN: (Part.HEAD, Part.CARAPACE, Part.ARMS, Part.LEGS), ORDINATUS: (Part.GUN, Part.CARRIAGE)}


class Rows(NamedTuple):
    """What a model's profile says."""

    row: Mapping[str, str]
    """For a Titan, its best M and BS, and what is true of it as a whole."""
    parts: tuple[tuple[Part, TitanProfile], ...] = ()

    def characteristics(self) -> dict[Stat, int]:
        """Every characteristic. One that the row lacks is 0."""
        found = {stat: _number(self.row, stat) for stat in Stat if not (self.parts and stat is Stat.HP)}
        found.setdefault(Stat.HP, sum(profile.hull_points for _, profile in self.parts))
        for stat in (Stat.HP,) if self.parts or Stat.HP in self.row else (Stat.W,):
            _check_alive(stat, found[stat])
        return found

    def save(self, column: str) -> int | None:
        """The roll that a save needs, if it has that one."""
        with naming(column):
            return values.save(self.row.get(column, "-"))


def rows_of(model: ModelEntry, unit_type: UnitType) -> Rows:
    """A model's profile, which must have the columns of its Type."""
    parts = next((_PARTS[each] for each in unit_type.sub_types if each in _PARTS), ())
    if parts and unit_type.name == "Vehicle":
        return _titans(model, parts)
    if parts or model.profiles:
        raise BadInputError('a model with \'profiles\' must have the type "Vehicle (Titan)" or "Vehicle (Ordinatus)".')
    if unit_type.is_armoured:
        return Rows(columns(model.profile, ARMOURED_COLUMNS, FURTHER_ARMOURED_COLUMNS))
    return Rows(columns(model.profile, WARRIOR_COLUMNS, ["INV"]))


def _titans(model: ModelEntry, parts: tuple[Part, ...]) -> Rows:
    known = {spelling(part): part for part in parts}
    rows: dict[Part, dict[str, str]] = {}
    profiles: dict[Part, TitanProfile] = {}
    for name, printed in model.profiles.items():
        if (part := known.get(spelling(name))) is None:
            raise unknown("profile", name, parts)
        with naming(f"profile '{name}'"):
            if part in rows:
                raise BadInputError("it is given twice. Remove one.")
            rows[part], profiles[part] = _part(printed)
    if missing := [part for part in parts if part not in rows]:
        raise BadInputError(f"'profiles' lacks {', '.join(missing)}. Give each its Primary, Exposed and HP.")
    whole = {
        column: row[column]
        for row in rows.values()
        for column in _OF_THE_WHOLE
        if row.get(column, "-") not in ("-", "0")
    }
    best = {
        "M": str(max(each.movement for each in profiles.values())),
        "BS": str(max(each.ballistic_skill for each in profiles.values())),
    }
    row = whole | columns(model.profile, (), _OF_THE_WHOLE) | best
    return Rows(row, tuple((part, profiles[part]) for part in parts))


def _part(printed: Printed) -> tuple[dict[str, str], TitanProfile]:
    row = columns(printed, ("Primary", "Exposed", "HP"), ("M", "BS", *_OF_THE_WHOLE))
    profile = TitanProfile(*(_number(row, column) for column in ("Primary", "Exposed", "HP", "M", "BS")))
    _check_alive(Stat.HP, profile.hull_points)
    return row, profile


def _number(row: Mapping[str, str], column: str) -> int:
    with naming(column):
        return values.characteristic(row.get(column, "-"))


def _check_alive(stat: Stat, value: int) -> None:
    if not value:
        raise BadInputError(f"{stat} must be 1 or more, or it is lost before the battle begins.")
