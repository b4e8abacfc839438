"""The weapons of an army file, each with its modes."""

from collections.abc import Mapping
from typing import Any

from wartable.armies.army import WeaponMode
from wartable.armies.printed import printed
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError, naming
from wartable.typography import check_not_misspelt, folded, trimmed

ABILITIES = "Abilities"
"""The one column of a weapon's profile that holds a list."""


def armoury(table: Mapping[str, Any]) -> dict[str, tuple[WeaponMode, ...]]:
    """The weapons under [weapons]."""
    weapons: dict[str, tuple[WeaponMode, ...]] = {}
    for name, weapon in table.items():
        with naming(f"weapon '{name}'"):
            if trimmed(name) in weapons:
                raise BadInputError("it is given twice. Remove one.")
            weapons[trimmed(name)] = _modes(weapon)
    return weapons


def _modes(weapon: object) -> tuple[WeaponMode, ...]:
    if not isinstance(weapon, dict):
        raise BadInputError(f"it must be a table of values under their column headings, not {weapon!r}.")
    if weapon and all(isinstance(mode, dict) for mode in weapon.values()):
        return tuple(_mode(profile, trimmed(name)) for name, profile in weapon.items())
    return (_mode(weapon),)


def _mode(row: Mapping[str, Any], name: str = "") -> WeaponMode:
    check_not_misspelt(row, ABILITIES)
    listed = {column: value for column, value in row.items() if folded(column) == folded(ABILITIES)}
    profile = printed({column: value for column, value in row.items() if column not in listed})
    return WeaponMode(profile, name, TomlTable(listed, folded(ABILITIES)).names(folded(ABILITIES)))
