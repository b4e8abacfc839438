"""Where a Vehicle's weapons are mounted. What its list does not say comes from `mounts.toml`."""

from collections.abc import Iterator

from wartable.armies.army import ModelEntry
from wartable.rulesets.heresy.lists.mounts import MountTable
from wartable.rulesets.hh2.lists.unit_types import ARMOURED_TYPES, UnitType
from wartable.rulesets.hh2.profiles import Mount

EMPLACEMENT = "Emplacement"
LEFT_AND_RIGHT = "Hull (Left and Right)"
_NAMED: dict[str, tuple[Mount, ...]] = {
    **{mount.value: (mount,) for mount in Mount if mount},
    EMPLACEMENT: (Mount.TURRET,),
    "Hull": (Mount.HULL_FRONT,),
    "Sponson": (Mount.SPONSON_LEFT, Mount.SPONSON_RIGHT),
    LEFT_AND_RIGHT: (Mount.HULL_LEFT, Mount.HULL_RIGHT),
}
MOUNT_NAMES = tuple(_NAMED)
_TABLE = MountTable(__package__, _NAMED)
is_mount = _TABLE.is_mount


def mounts(model: ModelEntry, unit_name: str, unit_type: UnitType) -> Iterator[Mount]:
    """The mount of each of a model's weapons, in order."""
    return _TABLE.mounts(
        model, unit_name, unit_type, unmounted=None if unit_type.name in ARMOURED_TYPES else Mount.NONE
    )
