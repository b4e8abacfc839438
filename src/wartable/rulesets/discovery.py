"""Loads the modules whose declarations register themselves."""

import pkgutil
from importlib import import_module


def import_all(package: str) -> None:
    """Import every module in a package and its subpackages, in order of name."""
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
