"""Where a Vehicle's weapons are mounted. What its list does not say comes from `mounts.toml`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources

import msgspec

from wartable.armies.army import Carried, ModelEntry
from wartable.armies.printed import mentions
from wartable.effects.rulebook import spelling
from wartable.errors import unknown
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
"""The mounts that each name stands for. The copies of a weapon take them in turn."""
MOUNT_NAMES = tuple(_NAMED)
_BY_SPELLING = {spelling(name): mounts for name, mounts in _NAMED.items()}


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `mounts.toml`."""

    mount: str
    types: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    pair: bool = False

    def fits(self, name: str, unit_type: UnitType, weapon: str, *, paired: bool) -> bool:
        """Whether the row is for a weapon on a model."""
        return (
            (paired or not self.pair)
            and (not self.types or any(each in self.types for each in (unit_type.name, *unit_type.sub_types)))
            and (not self.names or mentions(name, self.names))
            and (not self.weapons or mentions(weapon, self.weapons))
        )


def is_mount(name: str) -> bool:
    """Whether a name stands for a mount."""
    return spelling(name) in _BY_SPELLING


def mounts(model: ModelEntry, unit_name: str, unit_type: UnitType) -> Iterator[Mount]:
    """The mount of each of a model's weapons, in order."""
    copies = Counter(model.weapons)
    placed: Counter[Carried] = Counter()
    for weapon in model.weapons:
        paired = placed[weapon] < copies[weapon] - copies[weapon] % 2
        choices: Sequence[Mount] = _named(weapon.mount) if weapon.mount else ()
        if unit_type.name not in ARMOURED_TYPES:
            choices = (Mount.NONE,)
        elif not choices:
            name = f"{model.name} {unit_name}"
            choices = _named(
                next(row.mount for row in _rows() if row.fits(name, unit_type, weapon.name, paired=paired))
            )
        yield choices[placed[weapon] % len(choices)]
        placed[weapon] += 1


def _named(name: str) -> Sequence[Mount]:
    if not is_mount(name):
        raise unknown("mount", name, _NAMED)
    return _BY_SPELLING[spelling(name)]


@cache
def _rows() -> list[_Row]:
    table = resources.files(__package__).joinpath("mounts.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, list[_Row]])["mounts"]
