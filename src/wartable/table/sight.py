"""What models can see of each other. A model sees through its own unit, and through its target's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.kernels.layout import CLEAR, TERRAIN, Flags, Floats, Ints
from wartable.table.measure import TOLERANCE

NOTHING = -1


class Sight(NamedTuple):
    """Tables with a row for each viewer and a column for each target."""

    seen: Flags
    obscured: Floats
    """The share of the target that terrain hides, from 0 to 1."""
    behind: Ints
    """The piece of terrain that hides most of it, or NOTHING."""
    screened: Flags
    """Whether models of a third unit hide any of it, or the line passes between them."""
    distances: Floats


def look(field: Battlefield, viewers: Models, targets: Models) -> Sight:
    """How each of some models sees each of some others."""
    seen, obscured, behind, screened = kernels.sight_lines(
        field.shapes, field.points, field.units, field.scenery.pieces, rows_of(viewers), rows_of(targets)
    )
    return Sight(seen, obscured, behind, screened, field.distances(viewers, targets))


def look_again(field: Battlefield, viewers: Sequence[int], targets: Sequence[int]) -> Sight:
    """The same, worked out once for as long as no model moves. Its tables must not be changed."""
    return field.measured(look, tuple(viewers), tuple(targets))


def hidden(field: Battlefield, viewers: Models, targets: Models) -> Floats:
    """The share of each target that terrain and the models of third units together hide from each viewer."""
    third = field.units >= 0
    for model in (viewers[0], targets[0]):
        third &= field.units != field.units[model]
    units = np.where(third, TERRAIN, field.units)
    shares: Floats = kernels.sight_lines(
        field.shapes, field.points, units, field.scenery.pieces, rows_of(viewers), rows_of(targets)
    )[1]
    return shares


def see_through(field: Battlefield, piece: int) -> None:
    """Have the solids of a piece of terrain block no sight on one battlefield."""
    field.units[field.terrain_rows(field.scenery.solids_of[piece])] = CLEAR


def can_see(field: Battlefield, viewers: Models, targets: Models, inches: float = math.inf) -> bool:
    """Whether any of some models sees any of some others that is within a distance of it."""
    return kernels.any_in_sight(
        field.shapes, field.points, field.units, rows_of(viewers), rows_of(targets), inches + TOLERANCE
    )
