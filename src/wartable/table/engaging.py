"""Plans a move that brings models within reach of some others, and the rest within reach of those."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, rows_of
from wartable.table.kernels.layout import BOTTOM, BOUND, MARGIN, RADIUS, Floats
from wartable.table.marching import March, Step, Steps, next_to_close
from wartable.table.measure import TOLERANCE, Path, Point, path_length, within
from wartable.table.pathfinding import nearest_first, path_to, spots_round
from wartable.table.rehearsal import Rehearsal

_WORTH_A_STEP = 0.05
_FAR = 100.0


class _Style(NamedTuple):
    """One way of closing in."""

    rings: tuple[float, ...] = (0.0, 0.5, 1.0)
    """The gaps at which a model would stop, best first, as shares of the reach."""
    cohesion: float = 0.5
    """How much nearness to those that have moved counts, against nearness to the targets, in who moves next."""
    wraps: bool = False
    """Whether models go as far round as they can, to leave room for those behind."""
    tethered: bool = False
    """Whether each move by itself must keep the unit together."""
    trails: bool = False
    """Whether only the leader goes for the targets, and the rest string out towards those who are furthest back."""


_BOLD = _Style(), _Style(wraps=True), _Style((1.0,), wraps=True)
_CAUTIOUS = _Style((1.0,), cohesion=_FAR), _Style(tethered=True)
_STRUNG_OUT = _Style((1.0,), cohesion=_FAR, trails=True)


@dataclass(frozen=True)
class Engaging:
    """A unit about to close with some enemy models."""

    march: March
    targets: Sequence[int]
    reach: float
    nearing: Mapping[int, int] | None = None
    """If given, the only models that may move, each with a model to which it must then end closer."""

    def ways_in(self) -> Iterator[Step]:
        """For each model that can come within reach of a target, nearest first, a short way there."""
        field, rehearsal = self.march.field, self.march.rehearse()
        gaps = field.distances(self.march.models, self.targets).min(axis=1)
        for index in gaps.argsort(kind="stable"):
            model = self.march.models[index]
            if within(gaps[index], self.march.allowances[model] + self.reach):
                path = self._within_reach(rehearsal, model, [], _Style((1.0,)), None)
                if path:
                    yield Step(model, path)

    def close_in(self, leader: int | None = None, lure: Point | None = None) -> Steps:
        """The move that brings most models to bear, on the side of a lure; none if no move ends in coherency.

        A leader moves first, and into reach.
        """
        best: Steps = ()
        most = -1
        for style in (*_BOLD[: 1 if lure else None], *_CAUTIOUS):
            if most == len(self.march.models) or (best and style in _CAUTIOUS):
                break
            steps = self.march.legal_part(self._in_turn(style, leader, lure))
            if steps and self.march.groups_after(steps) == 1 and (bearing := self.to_bear(steps)) > most:
                best, most = steps, bearing
        return best if best or leader is None else self._strung_out(leader)

    def to_bear(self, steps: Steps) -> int:
        """How many models a move leaves within reach of a target, or of a comrade who is."""
        field, models = self.march.after(steps), self.march.models
        front = self._front_rank(field, models)
        return int((field.distances(models, front).min(axis=1, initial=_FAR) <= self.reach + TOLERANCE).sum())

    def _strung_out(self, leader: int) -> Steps:
        """The leader stops on the side of the model that is furthest from him, and the others make a chain."""
        field, models = self.march.field, self.march.models
        hindmost = models[int(field.distances([leader], models).argmax())]
        steps = self.march.legal_part(self._in_turn(_STRUNG_OUT, leader, field.position(hindmost).point))
        return steps if steps and self.march.groups_after(steps) == 1 else ()

    def _front_rank(self, field: Battlefield, models: Sequence[int]) -> list[int]:
        gaps = field.distances(models, self.targets).min(axis=1).tolist()
        return [model for model, gap in zip(models, gaps, strict=True) if within(gap, self.reach)]

    def _in_turn(self, style: _Style, leader: int | None, lure: Point | None) -> Steps:
        rehearsal, models = self.march.rehearse(), self.march.models
        waiting = [model for model in models if self.nearing is None or model in self.nearing]
        settled, held_up = [model for model in models if model not in waiting], list[int]()
        steps: list[Step] = []
        while waiting:
            leads = leader is not None and not steps
            if leader is not None and leads:
                model = leader
            else:
                model = next_to_close(rehearsal.field, self.targets, waiting, settled, style.cohesion)
            waiting.remove(model)
            company = self._tethers(rehearsal.field, model) if style.tethered else [settled] if settled else []
            if style.trails and not leads:
                path = self._trailing(rehearsal, model, settled, [*waiting, *held_up])
            else:
                path = self._within_reach(rehearsal, model, company, style, lure)
                if leads and not path:
                    return ()
                path = path or self._nearer(rehearsal, model, company)
            if not path:
                held_up.append(model)
                continue
            if leads or path_length(path) > TOLERANCE:
                rehearsal.set_down(model, path[-1])
                steps.append(Step(model, path))
            settled.append(model)
            if not waiting:
                waiting, held_up = held_up, []
        return tuple(steps)

    def _tethers(self, field: Battlefield, model: int) -> list[list[int]]:
        """The groups into which the unit would fall without a model."""
        others = [other for other in self.march.models if other != model]
        return self.march.coherency.groups(field, others) if others else []

    def _within_reach(
        self, rehearsal: Rehearsal, model: int, company: list[list[int]], style: _Style, lure: Point | None
    ) -> Path | None:
        field, start = rehearsal.field, rehearsal.field.position(model)
        near = field.distances([model], self.targets)[0] <= self.march.allowances[model] + self.reach + TOLERANCE
        targets = rows_of(self.targets)[near]
        heights = field.shapes[targets, BOTTOM]
        for height in sorted(set(heights.tolist()), key=lambda height: abs(height - start.z)):
            for level in dict.fromkeys((start.z, 0.0, height)):
                if (rise := abs(level - height)) >= self.reach:
                    continue
                across, group = math.sqrt(self.reach**2 - rise**2), targets[heights == height]
                rings = (_ring(field, model, group.tolist(), share * across) for share in style.rings)
                spots = np.concatenate([self._ordered(ring, start.point, style, lure) for ring in rings])
                if path := self._path(rehearsal, model, self._in_company(field, model, spots, company), level):
                    return path
        return None

    def _ordered(self, spots: Floats, start: Point, style: _Style, lure: Point | None) -> Floats:
        if not style.wraps:
            return nearest_first(spots, lure or start)
        rear = self.march.field.middle_of(self.march.models)
        return nearest_first(spots, rear)[::-1]

    def _nearer(self, rehearsal: Rehearsal, model: int, company: list[list[int]]) -> Path | None:
        """Behind the front rank, or as near as it can get. It stays if it can do no better, and is in company."""
        field, start = rehearsal.field, rehearsal.field.position(model)
        goal = field.position(self.targets[int(field.distances([model], self.targets).argmin())])
        here = self._in_company(field, model, np.array([start.point], dtype=np.float64), company)
        spots = spots_round(goal.point, start.point, self.march.allowances[model])
        if company and not len(here):
            tail = min(company[0], key=lambda other: math.dist(field.position(other).point, start.point))
            spots = np.concatenate([spots, _ring(field, model, [tail], self.march.coherency.horizontal - MARGIN)])
        spots = np.concatenate([here, self._in_company(field, model, spots, company)])
        remoteness = _gaps(field, model, spots, self.targets, _FAR)
        if front := self._front_rank(field, [other for other in self.march.models if other != model]):
            is_out = (remoteness > self.reach) & (_gaps(field, model, spots, front, self.reach) > self.reach - MARGIN)
            remoteness += _FAR * is_out
        order = remoteness.argsort(kind="stable")
        better = order[remoteness[order] < remoteness[0] - _WORTH_A_STEP] if len(here) else order
        paths = (self._path(rehearsal, model, spots[better], z) for z in dict.fromkeys((goal.z, start.z, 0.0)))
        return next(filter(None, paths), (start,) if len(here) else None)

    def _trailing(self, rehearsal: Rehearsal, model: int, settled: list[int], waiting: list[int]) -> Path | None:
        """In coherency with those that have moved, and as near as can be to the furthest that is yet to."""
        field, start = rehearsal.field, rehearsal.field.position(model)
        hindmost = max(waiting, key=lambda other: field.distance([other], settled), default=model)
        tail = field.position(settled[int(field.distances([model], settled).argmin())])
        spots = np.concatenate(
            [
                _ring(field, model, settled, self.march.coherency.horizontal - MARGIN),
                spots_round(tail.point, start.point, self.march.allowances[model]),
                [start.point],
            ]
        )
        spots = nearest_first(self._in_company(field, model, spots, [settled]), field.position(hindmost).point)
        return next(filter(None, (self._path(rehearsal, model, spots, z) for z in dict.fromkeys((start.z, 0.0)))), None)

    def _in_company(self, field: Battlefield, model: int, spots: Floats, company: list[list[int]]) -> Floats:
        """Those of some spots at which a model would be in coherency with each of some groups."""
        limit = self.march.coherency.horizontal
        for group in company:
            spots = spots[_gaps(field, model, spots, group, limit) <= limit + TOLERANCE / 2]
        return spots

    def _path(self, rehearsal: Rehearsal, model: int, spots: Floats, level: float) -> Path | None:
        allowance, field = self.march.allowances[model], rehearsal.field
        if not len(spots):
            return None
        if self.nearing is None:
            return path_to(rehearsal, model, spots, allowance, level=level)
        mark = [self.nearing[model]]
        apart, rise = field.distance([model], mark), abs(field.position(mark[0]).z - level)
        if rise >= apart:
            return None
        gap = math.sqrt(apart**2 - rise**2)
        return path_to(rehearsal, model, spots, allowance, level=level, companions=mark, coherency=gap)


def _ring(field: Battlefield, model: int, targets: Sequence[int], gap: float) -> Floats:
    """Spots at which a model is so far from one of some targets: where it would touch, were it that much wider."""
    widened = field.shapes.copy()
    widened[model, [RADIUS, BOUND]] += gap
    no_walls = np.full(len(targets), -1, dtype=np.int64)
    spots, _ = kernels.contact_spots(widened, field.points, model, rows_of(targets), no_walls, 0.0)
    return spots


def _gaps(field: Battlefield, model: int, spots: Floats, others: Sequence[int], limit: float) -> Floats:
    """The gap from a model at each spot to the nearest of some others. If it is not round, the gap may be less."""
    footprint = field.bodies[model].footprint
    radius = min(footprint.length, footprint.width) / 2
    gaps = kernels.route_gaps(field.shapes, field.points, np.hstack([spots, spots]), rows_of(others), limit + radius)
    least: Floats = gaps.min(axis=1) - radius
    return least
