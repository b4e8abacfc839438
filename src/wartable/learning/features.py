"""The names of the numbers in an observation, in their order. Every number is from -1 to 1."""

import zlib
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.engine.decisions import Intent
from wartable.learning.candidates import Act

Numbers: TypeAlias = NDArray[np.float32]
Values: TypeAlias = dict[str, float]

GRID = (16, 24)
"""The map's rows and columns, whatever the size of the table."""
_CODE_BITS = 12


def code(name: str, words: str) -> Values:
    """Words as signs that are the same in every process, so that a policy can learn to know a rule or a label."""
    bits = zlib.crc32(words.encode(errors="replace"))
    return {f"{name} code {bit}": 1.0 if bits >> bit & 1 else -1.0 for bit in range(_CODE_BITS)}


def squashed(value: float, usual: float) -> float:
    """A number that has no bounds, brought within them. The usual size becomes one half."""
    return value / (abs(value) + usual)


def prefixed(prefix: str, values: Values) -> Values:
    """A unit's features, as those of something that it has a part in."""
    return {f"{prefix} {name}": value for name, value in values.items()}


def table_of(rows: Sequence[Mapping[str, float]], names: Sequence[str], height: int) -> Numbers:
    """Rows of named values as an array. What is left out is zero."""
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((height, len(names)), np.float32)
    for row, values in zip(table, rows, strict=False):
        row[[columns[name] for name in values]] = list(values.values())
    return table.clip(-1, 1)


_UNIT = (
    *("own", "enemy", "alive", "on table", "aboard", "engaged", "x", "y", "level"),
    *("models", "worth", "strength", "speed", "holds", "denies", "bounty"),
    *("shaken", "may react", "yet to move", "yet to shoot", "yet to charge"),
    *code("statuses", ""),
)
FEATURES = {
    "battle": (
        *("round", "own turn", "own vp", "enemy vp", "reactions", "zone x", "zone y", "deciding", "left"),
        *code("phase", ""),
        *code("rule", ""),
        *(f"unit {name}" for name in _UNIT),
    ),
    "units": _UNIT,
    "map": ("terrain", "solid", "floor", "impassable", "zone", "prize", "held", "own models", "enemy models"),
    "candidates": (
        *(f"act {act}" for act in Act),
        *(f"intent {intent}" for intent in Intent),
        *("suggested", "order", "allotted", "inches", "forgoes shoot", "forgoes charge", "inflicted", "suffered"),
        *("model wounds", "model leads"),
        *("placed", "x", "y", "level", "to enemy", "to prize", "prize", "shelter", "hazard", "firepower", "danger"),
        *code("label", ""),
        *(f"{part} {name}" for part in ("unit", "target") for name in _UNIT),
    ),
}
