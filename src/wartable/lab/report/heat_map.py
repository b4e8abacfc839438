"""Where models died, on each deployment map, seen from the first army's side."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import NDArray

from wartable.lab.report.charts import WHOLE
from wartable.lab.report.drawing import GREY, SIDES, chart
from wartable.lab.report.figures import Figures, Ground

SQUARE = 4
"""Deaths are counted in squares of so many inches."""
_FEWEST_COLUMNS = 2
_RAREST_WALL = 0.2
"""The least share of the battles in which a wall must have stood to be drawn."""


@chart
def heat_map(figures: Figures, army: int) -> Figure:
    """One army's dead on each map. Every army's are drawn to the same scale."""
    grounds = sorted(figures.grounds.values(), key=lambda ground: ground.name)
    most = max(_density(ground, each).max() for ground in grounds for each in range(len(figures.armies))) or 1.0
    columns, (width, depth) = max(len(grounds), _FEWEST_COLUMNS), grounds[0].table
    figure = Figure((WHOLE, 0.4 + 0.88 * WHOLE / columns * min(1, depth / width)))
    colours = LinearSegmentedColormap.from_list("deaths", [to_rgba(SIDES[army], 0), to_rgba(SIDES[army], 1)])
    panels = figure.subplots(1, len(grounds), squeeze=False)[0]
    for axes, ground in zip(panels, grounds, strict=True):
        density = _density(ground, army)
        extent = 0, SQUARE * density.shape[1], 0, SQUARE * density.shape[0]
        image = axes.imshow(density, colours, vmin=0, vmax=most, origin="lower", extent=extent, interpolation="none")
        axes.add_patch(Rectangle((0, 0), *ground.table, fill=False, color=GREY, clip_on=False))
        for wall, battles in ground.walls.items():
            if (share := battles / ground.battles) >= _RAREST_WALL:
                axes.add_patch(Polygon(wall, facecolor=GREY, alpha=share))
        for owner, zone in enumerate(ground.zones):
            dashes = "-" if owner == army else (0, (3, 3))
            axes.add_patch(Polygon(zone, fill=False, color=SIDES[owner], linestyle=dashes, clip_on=False))
        axes.set(xlim=(0, ground.table[0]), ylim=(0, ground.table[1]), xticks=[], yticks=[])
        axes.set_title(f"{ground.name or 'The table'} ({ground.battles:,})")
    figure.colorbar(image, ax=panels, shrink=0.85, aspect=14, pad=0.015, label="Models a battle")
    return figure


def deaths_by_zone(figures: Figures, army: int) -> list[float]:
    """The shares of an army's dead that fell in its own deployment zone, between the zones and in an enemy's."""
    counts = np.zeros(3)
    for ground in figures.grounds.values():
        if deaths := ground.deaths[army]:
            x, y = (np.array(list(deaths)) + 0.5).T
            places = np.ones(len(deaths), int)
            for owner, zone in enumerate(ground.zones):
                places[shapely.contains_xy(shapely.Polygon(zone), x, y)] = 0 if owner == army else 2
            counts += np.bincount(places, list(deaths.values()), 3)
    return list(counts / max(1, counts.sum()))


def _density(ground: Ground, army: int) -> NDArray[np.float64]:
    shape: Sequence[int] = [math.ceil(side / SQUARE) for side in reversed(ground.table)]
    grid = np.zeros(shape)
    for (x, y), dead in ground.deaths[army].items():
        grid[min(y // SQUARE, shape[0] - 1), min(x // SQUARE, shape[1] - 1)] += dead / ground.battles
    return grid
