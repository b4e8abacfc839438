"""Whether the models of a unit stand together."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.kernels.layout import RADIUS, Flags, Floats, X, Y
from wartable.table.measure import TOLERANCE


class Coherency(NamedTuple):
    """How far a model may stand from the next, in inches."""

    horizontal: float
    vertical: float
    walls: tuple[int, ...] = ()
    """Pieces of terrain that coherency does not reach through."""

    def links(self, field: Battlefield, models: Models) -> Flags:
        """For each pair of models, whether they are in coherency with each other."""
        rows = rows_of(models)
        links = kernels.links(field.shapes, field.points, rows, self.horizontal + TOLERANCE, self.vertical + TOLERANCE)
        if self.walls:
            ones, others = np.nonzero(np.triu(links, 1))
            links[ones, others] = links[others, ones] = ~self.are_parted(field, rows[ones], rows[others])
        return links

    def are_parted(self, field: Battlefield, ones: Models, others: Models) -> Flags:
        """For some pairs of models, whether walls cut the line between their centres, and that along each side."""
        walls = field.terrain_rows(self.walls)

        def are_cut(lines: Floats) -> Flags:
            return np.asarray((kernels.route_gaps(field.shapes, field.points, lines, walls, 0.0) <= 0).any(axis=1))

        some, rest = field.shapes[ones], field.shapes[others]
        lines = np.column_stack([some[:, X], some[:, Y], rest[:, X], rest[:, Y]])
        if not (parted := are_cut(lines)).any():
            return parted
        along = lines[:, 2:] - lines[:, :2]
        across = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), TOLERANCE)[:, None]
        aside = np.hstack([across * some[:, [RADIUS]], across * rest[:, [RADIUS]]])
        return parted & are_cut(lines + aside) & are_cut(lines - aside)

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
