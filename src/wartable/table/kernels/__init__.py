"""The hot geometry, compiled. Numba is imported when a kernel is first asked for, so call them as `kernels.name`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wartable.table.kernels.measuring import distances, gaps, gaps_to_outline, swept_gaps
    from wartable.table.kernels.paths import first_reachable
    from wartable.table.kernels.sight import any_in_sight, sight_lines
    from wartable.table.kernels.spots import contact_spots, first_free, obstacles_near, on_table, over

_MODULES = {
    "measuring": ("distances", "gaps", "gaps_to_outline", "swept_gaps"),
    "paths": ("first_reachable",),
    "sight": ("any_in_sight", "sight_lines"),
    "spots": ("contact_spots", "first_free", "obstacles_near", "on_table", "over"),
}
__all__ = [
    "any_in_sight",
    "contact_spots",
    "distances",
    "first_free",
    "first_reachable",
    "gaps",
    "gaps_to_outline",
    "obstacles_near",
    "on_table",
    "over",
    "sight_lines",
    "swept_gaps",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(name)
