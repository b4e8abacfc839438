"""Where a Vehicle's weapons are mounted. What its list does not say comes from its edition's `mounts.toml`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib import resources
from typing import Generic, TypeVar

import msgspec

from wartable.armies.army import Carried, ModelEntry
from wartable.armies.printed import mentions
from wartable.effects.rulebook import spelling
from wartable.errors import unknown
from wartable.rulesets.heresy.lists.unit_types import PrintedType

_Mount = TypeVar("_Mount")


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `mounts.toml`."""

    mount: str
    types: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    pair: bool = False

    def fits(self, name: str, unit_type: PrintedType, weapon: str, *, paired: bool) -> bool:
        """Whether the row is for a weapon on a model."""
        return (
            (paired or not self.pair)
            and (not self.types or any(each in self.types for each in unit_type.names))
            and (not self.names or mentions(name, self.names))
            and (not self.weapons or mentions(weapon, self.weapons))
        )


class MountTable(Generic[_Mount]):
    """The mounts that each of an edition's names stands for. The copies of a weapon take them in turn."""

    def __init__(self, package: str, named: Mapping[str, Sequence[_Mount]]) -> None:
        self._package = package
        self._names = tuple(named)
        self._by_spelling = {spelling(name): mounts for name, mounts in named.items()}

    def is_mount(self, name: str) -> bool:
        """Whether a name stands for a mount."""
        return spelling(name) in self._by_spelling

    def mounts(
        self, model: ModelEntry, unit_name: str, unit_type: PrintedType, *, unmounted: _Mount | None
    ) -> Iterator[_Mount]:
        """The mount of each of a model's weapons, in order. `unmounted` is for a model that has none."""
        copies = Counter(model.weapons)
        placed: Counter[Carried] = Counter()
        for weapon in model.weapons:
            paired = placed[weapon] < copies[weapon] - copies[weapon] % 2
            choices = self._named(weapon.mount) if weapon.mount else ()
            if unmounted is not None:
                choices = (unmounted,)
            elif not choices:
                name = f"{model.name} {unit_name}"
                row = next(row for row in self._rows if row.fits(name, unit_type, weapon.name, paired=paired))
                choices = self._named(row.mount)
            yield choices[placed[weapon] % len(choices)]
            placed[weapon] += 1

    def _named(self, name: str) -> Sequence[_Mount]:
        if not self.is_mount(name):
            raise unknown("mount", name, self._names)
        return self._by_spelling[spelling(name)]

    @cached_property
    def _rows(self) -> list[_Row]:
        table = resources.files(self._package).joinpath("mounts.toml").read_bytes()
        return msgspec.toml.decode(table, type=dict[str, list[_Row]])["mounts"]
