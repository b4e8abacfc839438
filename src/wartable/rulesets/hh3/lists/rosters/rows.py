"""A roster's profiles as the rows of an army file."""

from collections.abc import Sequence

from wartable.armies.army import Printed
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.heresy.lists.enlisting import as_printed
from wartable.rulesets.heresy.lists.weapons import marked_if_unclear
from wartable.rulesets.hh3.lists.rosters.misprints import mended
from wartable.rulesets.hh3.lists.unit_types import ORDINATUS, TITAN, UnitType
from wartable.rulesets.hh3.lists.weapons import LISTS, MELEE_COLUMNS, RANGED_COLUMNS, weapon_profile
from wartable.typography import plain

_TYPE = "Type"
_HEADINGS = {
    "Special Rules": "Rules",
    "Transport Capacity": "Capacity",
    "Transport": "Capacity",
    "Access Points": "Access",
    **{f"{facing} Armour": facing for facing in ("Front", "Side", "Rear", "Primary", "Exposed")},
}
_LEFT_OUT_WHEN_EMPTY = ("INV", "Capacity", "Access", *LISTS)


def is_part(profile: Profile) -> bool:
    """Whether a profile is one of the several of a Titan or an Ordinatus."""
    return profile.kind.startswith((TITAN, ORDINATUS)) and "HP" in profile.values


def is_of_a_model(profile: Profile) -> bool:
    """Whether a profile is a model's, whatever its kind is called."""
    return "W" in profile.values or "HP" in profile.values


def stat_lines(selection: Selection) -> list[Profile]:
    """A selection's own profiles of models."""
    return [profile for profile in selection.profiles if is_of_a_model(profile)]


def has_models(selection: Selection) -> bool:
    """Whether there is a model's profile on a selection or anywhere inside it."""
    return any(stat_lines(each) for each in selection.walk())


def is_weapon(profile: Profile) -> bool:
    """Whether a profile is a line of a weapon, psychic or not."""
    return "AP" in profile.values and ("R" in profile.values or is_melee(profile))


def is_melee(profile: Profile) -> bool:
    """Whether a line of a weapon is for close combat."""
    return "IM" in profile.values


def unit_type(lines: Sequence[Profile]) -> UnitType:
    """The Type of the model that has some profiles. A blank is made good from the kind of profile."""
    line = lines[0]
    if is_part(line):
        return UnitType("Vehicle", (line.kind.split()[0],))
    written = mended(line.values.get(_TYPE, ""))
    if "Armour" in line.values:
        return UnitType("Building", UnitType.parse(written or "Building").sub_types)
    return UnitType.parse(
        written if any(map(str.isalpha, written)) else "Vehicle" if "HP" in line.values else "Infantry"
    )


def model_row(profile: Profile) -> Printed:
    """A model's characteristics. A fortification's Armour is all round, and a Knight's Front covers its sides."""
    row = _row(profile)
    if (armour := row.pop("Armour", None)) is not None:
        return {"M": "-", **dict.fromkeys(("Front", "Side", "Rear"), armour), **row}
    return {**row, "Side": row["Front"]} if "Front" in row and "Side" not in row else row


def part_rows(lines: Sequence[Profile]) -> dict[str, Printed]:
    """The Profiles of a Titan or an Ordinatus, under their names."""
    return {line.kind.split()[-1]: {k: value for k, value in _row(line).items() if value != "-"} for line in lines}


def weapon_row(profile: Profile) -> Printed:
    """A line of a weapon's profile."""
    values = _row(profile)
    row = {column: values.get(column, "-") for column in (MELEE_COLUMNS if is_melee(profile) else RANGED_COLUMNS)}
    row |= {column: values[column] for column in LISTS if column in values}
    return marked_if_unclear(profile.name, row, weapon_profile)


def _row(profile: Profile) -> Printed:
    values = {_HEADINGS.get(column, column): mended(plain(value)) or "-" for column, value in profile.values.items()}
    return {
        heading: as_printed(value)
        for heading, value in values.items()
        if heading != _TYPE and not (heading in _LEFT_OUT_WHEN_EMPTY and value == "-")
    }
