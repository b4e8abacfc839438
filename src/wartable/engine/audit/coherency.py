"""The groups that a unit's models stand in."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Witness
from wartable.table.measure import TOLERANCE, Position

COHERENCY = "Unit Coherency"
ACROSS, _UP = 2, 6

Partition: TypeAlias = Callable[[int, Position, int, Position], bool]
"""Whether walls stand between two models, each at a position."""


def groups_of(
    seen: Witness,
    models: Iterable[int],
    at: Mapping[int, Position],
    inches: float,
    parts: Partition = lambda *_: False,
    *,
    slack: float = TOLERANCE,
) -> list[list[int]]:
    """Those of some models that have a position, in chains whose links are no longer than some inches and `slack`."""
    apart, groups = [model for model in models if model in at], []
    while apart:
        group = [apart.pop()]
        groups.append(group)
        for member in group:
            base = seen.base(member, at[member])
            linked = [
                other
                for other in seen.near(member, inches + SLACK, {each: at[each] for each in (member, *apart)})
                if base.gap(seen.base(other, at[other])) <= inches + slack
                and abs(at[member].z - at[other].z) <= _UP + slack
                and not parts(member, at[member], other, at[other])
            ]
            group += linked
            apart = [other for other in apart if other not in linked]
    return groups
