"""Where a Vehicle's weapons are mounted, and which Profile of a Titan each is on."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from wartable.armies.army import Carried, ModelEntry
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, unknown
from wartable.rulesets.heresy.lists.mounts import MountTable
from wartable.rulesets.hh3.lists.unit_types import UnitType
from wartable.rulesets.hh3.profiles import Mount, Part

_ARMS = Mount.ARM_LEFT, Mount.ARM_RIGHT
_TITANS_OWN = Mount.FRONT, Mount.REAR, Mount.BORESIGHT, Mount.CARAPACE, *_ARMS
_ON_A_TITAN = {**{mount.value: (mount,) for mount in _TITANS_OWN}, "Arm": _ARMS}
_ON_A_VEHICLE = {
    **{mount.value: (mount,) for mount in Mount if mount and mount not in _TITANS_OWN},
    "Hull": (Mount.HULL_FRONT,),
    "Sponson": (Mount.SPONSON_LEFT, Mount.SPONSON_RIGHT),
}
TITAN_MOUNTS, VEHICLE_MOUNTS = tuple(_ON_A_TITAN), tuple(_ON_A_VEHICLE)
_TABLE = MountTable(__package__, _ON_A_VEHICLE | _ON_A_TITAN)
_TITANS_TABLE = MountTable(__package__, _ON_A_TITAN)


def is_mount(name: str) -> bool:
    """Whether a name stands for a mount."""
    return _TABLE.is_mount(_bare(name))


def mounts(model: ModelEntry, unit_name: str, unit_type: UnitType) -> Iterator[Mount]:
    """The mount of each of a model's weapons, in order. The weapons on a Titan's arms go left and right in turn."""
    model = replace(model, weapons=tuple(Carried(each.name, _bare(each.mount)) for each in model.weapons))
    table = _TITANS_TABLE if model.profiles else _TABLE
    found = table.mounts(model, unit_name, unit_type, unmounted=None if unit_type.is_armoured else Mount.NONE)
    arms: list[Mount] = []
    for weapon, usual in zip(model.weapons, found, strict=True):
        is_open = usual in _ARMS and spelling(weapon.mount) in ("", "arm")
        mount = min(_ARMS, key=arms.count) if is_open else usual
        arms.append(mount)
        yield mount


def part_of(weapon: Carried, mount: Mount, parts: Collection[Part]) -> Part | None:
    """The Profile that a weapon is on: the one that its list names, or the usual one for its mount."""
    if weapon.profile:
        if not parts:
            raise BadInputError(f"'{weapon.name}' names a profile, and the model has only one. Remove it.")
        if (named := next((part for part in parts if spelling(part) == spelling(weapon.profile)), None)) is None:
            raise unknown("profile", weapon.profile, parts)
        return named
    if Part.GUN in parts:
        return Part.GUN if mount is Mount.BORESIGHT else Part.CARRIAGE
    return (Part.ARMS if mount in _ARMS else Part.CARAPACE) if parts else None


def _bare(mount: str) -> str:
    """A mount without the weapon that a co-axial one follows, or the word that the book puts after it."""
    if spelling(mount).startswith(spelling(Mount.CO_AXIAL)):
        return Mount.CO_AXIAL
    return mount.replace(" Mounted", "")
