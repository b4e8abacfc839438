"""The hot geometry, compiled. Numba is imported when a kernel is first asked for, so call them as `kernels.name`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wartable.table.kernels.corners import free_lines, to_corners, ways_round
    from wartable.table.kernels.measuring import (
        distances,
        distances_to_point,
        enters,
        gaps,
        gaps_to_outline,
        least_distance,
        links,
        route_gaps,
        swept_gaps,
        units_near,
    )
    from wartable.table.kernels.paths import first_reachable
    from wartable.table.kernels.sight import any_in_sight, sight_lines, terrain_lines
    from wartable.table.kernels.spots import (
        can_slide,
        contact_spots,
        first_free,
        obstacles_near,
        on_table,
        over,
        squared_distances,
        to_edges,
        within_reach,
    )
    from wartable.table.kernels.thickets import open_lines

__all__ = [
    "any_in_sight",
    "can_slide",
    "contact_spots",
    "distances",
    "distances_to_point",
    "enters",
    "first_free",
    "first_reachable",
    "free_lines",
    "gaps",
    "gaps_to_outline",
    "least_distance",
    "links",
    "obstacles_near",
    "on_table",
    "open_lines",
    "over",
    "route_gaps",
    "sight_lines",
    "squared_distances",
    "swept_gaps",
    "terrain_lines",
    "to_corners",
    "to_edges",
    "units_near",
    "ways_round",
    "within_reach",
]
_MODULES = "measuring", "spots", "paths", "sight", "thickets", "corners"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(name)
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]
