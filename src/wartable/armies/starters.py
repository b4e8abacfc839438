"""The armies that come with a ruleset, as army files in a package of its own."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib import resources

from wartable.armies.army import Army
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
