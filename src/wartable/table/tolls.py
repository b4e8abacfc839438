"""Terrain that takes inches from the move of each model that enters it."""

from collections.abc import Iterator
from typing import NamedTuple

from wartable.table.measure import Path


class Toll(NamedTuple):
    """What a model pays, once, for a path that enters any of some pieces. An infinite toll keeps it out."""

    pieces: tuple[int, ...]
    inches: float
    exempt: tuple[int, ...] = ()
    """The models that pay nothing."""
    at_the_ends: bool = False
    """Whether only the ground on which a path starts and stops counts."""

    def stretches(self, model: int, path: Path) -> Iterator[Path]:
        """The parts of a model's path for which it may have to pay: those on the table."""
        if model not in self.exempt:
            parts = (path[:1], path[-1:]) if self.at_the_ends else (path,)
            yield from (part for part in parts if not all(at.z for at in part))
