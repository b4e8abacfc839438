"""Whether the models of a unit stand together."""

from itertools import compress
from typing import NamedTuple

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.kernels.layout import Flags
from wartable.table.measure import TOLERANCE


class Coherency(NamedTuple):
    """How far a model may stand from the next, in inches."""

    horizontal: float
    vertical: float

    def links(self, field: Battlefield, models: Models) -> Flags:
        """For each pair of models, whether they are in coherency with each other."""
        return kernels.links(field.shapes, field.points, rows_of(models), *(inches + TOLERANCE for inches in self))

    def groups(self, field: Battlefield, models: Models) -> list[list[int]]:
        """The models as the separate groups that they form, largest first. A unit in coherency is one group."""
        if len(models) == 1:
            return [[int(models[0])]]
        links = self.links(field, models).tolist()
        apart = list(range(len(links)))
        groups = []
        while apart:
            group = [apart.pop(0)]
            for member in group:
                if not apart:
                    break
                near = links[member]
                group += [other for other in apart if near[other]]
                apart = [other for other in apart if not near[other]]
            groups.append([int(models[member]) for member in group])
        return sorted(groups, key=len, reverse=True)

    def linchpins(self, field: Battlefield, models: Models) -> set[int]:
        """The models whose loss would split the group that they are in: Hopcroft and Tarjan's cut vertices."""
        links = self.links(field, models).tolist()
        depths: dict[int, int] = {}
        found = set()

        def shallowest_reached(member: int, depth: int) -> int:
            depths[member] = shallowest = depth
            branches = 0
            for other in compress(range(len(links)), links[member]):
                if other in depths:
                    shallowest = min(shallowest, depths[other])
                    continue
                reached, branches = shallowest_reached(other, depth + 1), branches + 1
                shallowest = min(shallowest, reached)
                if reached >= depth and (depth or branches > 1):
                    found.add(int(models[member]))
            return shallowest

        for member in range(len(links)):
            if member not in depths:
                shallowest_reached(member, 0)
        return found
