"""The armies that come with a ruleset, as army files in a package of its own."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib import resources

from msgspec.structs import replace

from wartable.armies.army import Army, UnitEntry
from wartable.armies.army_file import army_from_toml
from wartable.armies.catalogue import Catalogue


@cache
def starters_in(package: str, catalogue: Callable[[], Catalogue] = Catalogue) -> dict[str, Army]:
    """Each starter army under its file's name, in alphabetical order."""
    files = sorted(resources.files(package).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): army_from_toml(
            tomllib.loads(file.read_text(encoding="utf-8")), catalogue=catalogue()
        )
        for file in files
        if file.name.endswith(".toml")
    }


@cache
def army_in(package: str, file: str) -> Army:
    """The units and weapons in a package's army file, which a ruleset issues or fills in."""
    return army_from_toml(tomllib.loads(resources.files(package).joinpath(file).read_text("utf-8")))


def with_units(army: Army, units: tuple[UnitEntry, ...], printed: Army) -> Army:
    """An army with other units, and with the printed weapons that they carry. Its own weapon of a name stands."""
    carried = {weapon.name for unit in units for model in unit.models for weapon in model.weapons}
    weapons = {name: modes for name, modes in printed.weapons.items() if name in carried}
    return replace(army, units=units, weapons=weapons | army.weapons)
