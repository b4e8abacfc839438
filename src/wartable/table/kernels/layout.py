"""How shapes are laid out for the kernels.

Every model and every part of the terrain is a row of `shapes`: a prism whose section is a *core* widened by a
radius. The core is one point, or an anticlockwise polygon, held in a run of rows of `points`.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

X = 0
Y = 1
BOUND = 2
"""The radius of a circle about X, Y that holds the whole shape."""
RADIUS = 3
BOTTOM = 4
TOP = 5
FIRST = 6
COUNT = 7
COLUMNS = 8

IGNORED = -1.0
"""In an array of the gaps that a moving model must keep, a shape that is no obstacle."""

TERRAIN = -1
"""In an array of the shapes' units, a part of the terrain that blocks sight."""
CLEAR = -2
"""In the same array, a shape that never blocks sight: the boundary of an area, a model that is off the table."""

MARGIN = 0.02
"""How far inside a limit a planned move stops, so that it is plainly on the right side."""
