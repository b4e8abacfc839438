"""What a run and its lists are called."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from wartable.lab.saved import SavedRun


def run_title(saved: SavedRun) -> str:
    """Who fought whom."""
    if len(saved.batches) == 1:
        return " against ".join(army.name for army in saved.batches[0].armies)
    first, second, *opponents = short_names(saved.names)
    return f"{first} or {second}, against {' and '.join(opponents)}"


def short_names(names: Sequence[str]) -> list[str]:
    """What the player called some lists, without their folders unless only those tell them apart."""
    short = [PureWindowsPath(name).name for name in names]  # which takes either kind of slash
    return short if len(set(short)) == len(set(names)) else list(names)
