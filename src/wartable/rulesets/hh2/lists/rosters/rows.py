"""The values on a roster's selections: their points, and their profiles as the rows of an army file."""

import re
from collections.abc import Iterator

from wartable.armies.army import Printed
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.heresy.lists.enlisting import as_printed
from wartable.rulesets.heresy.lists.weapons import marked_if_unclear
from wartable.rulesets.hh2.lists.rosters.misprints import corrected, mended
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.rulesets.hh2.lists.weapons import COLUMNS, weapon_profile
from wartable.typography import plain

_UNIT_TYPE = "Unit Type"
_HEADINGS = {"Move": "M", "Save": "Sv", "Strength": "S", "Transport Capacity": "Capacity", "Access Points": "Access"}
_LEFT_OUT_WHEN_EMPTY = ("Capacity", "Access", "Fire Points")


def stat_lines(selection: Selection) -> list[Profile]:
    """A selection's own profiles of models, whatever their kind is called."""
    return [profile for profile in selection.profiles if _UNIT_TYPE in profile.values]


def has_models(selection: Selection) -> bool:
    """Whether there is a model's profile on a selection or anywhere inside it."""
    return any(stat_lines(each) for each in selection.walk())


def corrections(profile: Profile) -> Iterator[str]:
    """A remark on each value of a profile that is blank or unreadable, and that is known from elsewhere."""
    for column, written in profile.values.items():
        if (value := _value(profile, column)) != plain(written):
            verb, fault = ("gives", f"as '{plain(written)}'") if plain(written) else ("leaves", "blank")
            yield f"The roster {verb} the {profile.name}'s {column} {fault}. It is taken to be {value}."


def is_weapon(profile: Profile) -> bool:
    """Whether a profile is a line of a weapon, psychic or not."""
    return "Range" in profile.values and "AP" in profile.values


def is_blank(profile: Profile) -> bool:
    """Whether a profile has no values at all."""
    return not any(_value(profile, column) for column in profile.values)


def unit_type(profile: Profile) -> UnitType:
    """A model's type, without the prose that follows a fortification's. A blank is kept for the player to fill."""
    written = mended(_value(profile, _UNIT_TYPE))
    if "Fortification" in written and ")" in written:
        written = written[: written.index(")")]
    return UnitType.parse(written) if re.search("[A-Za-z]", written) else UnitType("")


def model_row(profile: Profile) -> Printed:
    """A model's characteristics."""
    return {
        heading: value
        for heading, value in _row(profile).items()
        if heading != _UNIT_TYPE and not (heading in _LEFT_OUT_WHEN_EMPTY and value in ("", "-"))
    }


def weapon_row(profile: Profile) -> Printed:
    """A line of a weapon's profile."""
    values = _row(profile)
    row = {column: values.get(column, "") for column in COLUMNS}
    if row["Range"] in (".", "="):
        row["Range"] = "-"
    return marked_if_unclear(profile.name, row, weapon_profile)


def _row(profile: Profile) -> Printed:
    return {_HEADINGS.get(column, column): as_printed(mended(_value(profile, column))) for column in profile.values}


def _value(profile: Profile, column: str) -> str:
    return corrected(plain(profile.name), column, plain(profile.values[column]))
