"""Where a Vehicle's weapons are mounted, and which Profile of a Titan each is on."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable.armies.army import Carried, ModelEntry
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, unknown
from wartable.rulesets.heresy.lists.mounts import MountTable
from wartable.rulesets.hh3.lists.unit_types import UnitType
from wartable.rulesets.hh3.profiles import Mount
from wartable.rulesets.hh3.titan_profiles import Part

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


def mounts(model: ModelEntry, unit_name: str, unit_type: UnitType) -> list[Mount]:
    """The mount of each of a model's weapons, in order. One on either arm of a Titan takes the emptier."""
    model = replace(model, weapons=tuple(Carried(each.name, _bare(each.mount)) for each in model.weapons))
    table = _TITANS_TABLE if model.profiles else _TABLE
    found = list(table.mounts(model, unit_name, unit_type, unmounted=None if unit_type.is_armoured else Mount.NONE))
    open_to_either = [index for index, each in enumerate(model.weapons) if spelling(each.mount) in ("", "arm")]
    taken = [mount for index, mount in enumerate(found) if index not in open_to_either]
    for index in open_to_either:
        if found[index] in _ARMS:
            found[index] = min(_ARMS, key=taken.count)
            taken.append(found[index])
    return found


def part_of(weapon: Carried, mount: Mount, parts: Collection[Part]) -> Part | None:
    """The Profile that a weapon is on: the one that its list names, or the usual one for its mount."""
    if weapon.part:
        if not parts:
            raise BadInputError(f"'{weapon.name}' names a part, and the model has only one profile. Remove it.")
        if (named := next((part for part in parts if spelling(part) == spelling(weapon.part)), None)) is None:
            raise unknown("profile", weapon.part, parts)
        return named
    if Part.GUN in parts:
        return Part.GUN if mount is Mount.BORESIGHT else Part.CARRIAGE
    return (Part.ARMS if mount in _ARMS else Part.CARAPACE) if parts else None


def _bare(mount: str) -> str:
    """A mount without the weapon that a co-axial one follows, or the word that the book puts after it."""
    if spelling(mount).startswith(spelling(Mount.CO_AXIAL)):
        return Mount.CO_AXIAL
    return mount.replace(" Mounted", "")
