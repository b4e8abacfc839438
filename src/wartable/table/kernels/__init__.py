"""The hot geometry, compiled. Numba is imported when a kernel is first asked for, so call them as `kernels.name`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wartable.table.kernels.measuring import (
        distances,
        distances_to_point,
        gaps,
        gaps_to_outline,
        least_distance,
        swept_gaps,
        units_near,
    )
    from wartable.table.kernels.paths import first_reachable
    from wartable.table.kernels.sight import any_in_sight, sight_lines
    from wartable.table.kernels.spots import contact_spots, first_free, obstacles_near, on_table, over, to_edges

_MODULES = {
    "measuring": (
        "distances",
        "distances_to_point",
        "gaps",
        "gaps_to_outline",
        "least_distance",
        "swept_gaps",
        "units_near",
    ),
    "paths": ("first_reachable",),
    "sight": ("any_in_sight", "sight_lines"),
    "spots": ("contact_spots", "first_free", "obstacles_near", "on_table", "over", "to_edges"),
}
__all__ = [
    "any_in_sight",
    "contact_spots",
    "distances",
    "distances_to_point",
    "first_free",
    "first_reachable",
    "gaps",
    "gaps_to_outline",
    "least_distance",
    "obstacles_near",
    "on_table",
    "over",
    "sight_lines",
    "swept_gaps",
    "to_edges",
    "units_near",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(name)
