"""Plans a move into base contact: a charge, or a pile-in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.kernels.layout import BOTTOM, Flags, Ints
from wartable.table.marching import March, Step, Steps, next_to_close
from wartable.table.measure import TOLERANCE, Path, path_length, within
from wartable.table.pathfinding import nearest_first, path_to, spots_round
from wartable.table.rehearsal import Rehearsal

_NEAREST_TRIED = 6
"""How many models are tried for a shorter way into contact, once one way is known."""
# How much nearness to the models that have moved counts, against nearness to the enemy, in choosing the next to move
_EAGER = 0.5
_IN_FILE = 100.0


@dataclass(frozen=True)
class Contact:
    """Base contact: bases that touch, or that touch one of some walls within a distance of each other."""

    walls: tuple[int, ...] = ()
    """Pieces of terrain that can be fought across."""
    across: float = 0.0

    def between(self, field: Battlefield, some: Models, others: Models) -> Flags:
        """For each of some models and each of some others, whether they are in base contact."""
        distances = field.distances(some, others)
        touching = distances <= TOLERANCE
        if self.walls and (near := distances <= self.across + TOLERANCE).any():
            for wall in self._touched_by(field, others):
                rows = _solids_of(field, (wall,))
                own, other = (field.gaps(models, rows).min(axis=1, initial=np.inf) for models in (some, others))
                touching |= near & (np.maximum.outer(own, other) <= TOLERANCE)
        return touching

    def touching(self, field: Battlefield, some: Sequence[int], others: Models) -> list[int]:
        """Those of some models that are in base contact with any of some others."""
        return [some[int(index)] for index in np.flatnonzero(self.between(field, some, others).any(axis=1))]

    def units_beside(self, field: Battlefield, models: Models) -> set[int]:
        """The units that are near enough to some models that they may be in base contact."""
        return field.units_near(models, self.across if self.walls else 0.0)

    def _touched_by(self, field: Battlefield, models: Models) -> list[int]:
        rows = _solids_of(field, self.walls)
        touched = rows[(field.gaps(models, rows) <= TOLERANCE).any(axis=0)]
        return list(dict.fromkeys(field.scenery.pieces[touched - len(field.bodies)].tolist()))

    def wall_touched(self, field: Battlefield, models: Models) -> Ints:
        """For each model, the row of a wall that it touches, or -1."""
        rows = _solids_of(field, self.walls)
        if not len(rows):
            return np.full(len(models), -1, dtype=np.int64)
        gaps = field.gaps(models, rows)
        return np.where(gaps.min(axis=1) <= TOLERANCE, rows[gaps.argmin(axis=1)], -1)


def _solids_of(field: Battlefield, pieces: Sequence[int]) -> Ints:
    return field.terrain_rows([row for piece in pieces for row in field.scenery.solids_of[piece]])


@dataclass(frozen=True)
class Closing:
    """A unit about to close with some enemy models."""

    march: March
    targets: Sequence[int]
    contact: Contact

    def first_contact(self) -> Step | None:
        """The shortest move that brings any model into base contact; None if none is within its allowance."""
        field, rehearsal = self.march.field, self.march.rehearse()
        distances = field.distances(self.march.models, self.targets).min(axis=1)
        best: Step | None = None
        for tried, index in enumerate(np.argsort(distances, kind="stable")):
            least = distances[index] - self.contact.across
            if best and (tried >= _NEAREST_TRIED or within(path_length(best.path), least)):
                break
            model = self.march.models[index]
            path = self._into_contact(rehearsal, model, [])
            if path and (best is None or path_length(path) < path_length(best.path) - TOLERANCE):
                best = Step(model, path)
        return best

    def close_in(self, movers: Sequence[int], first: Step | None = None) -> Steps:
        """Move as many of some models as can be into base contact, and the rest as near as they can get.

        Each stops in coherency with one that has already moved or is not moving, where that is possible.
        """
        eager = self._in_turn(movers, first, _EAGER)
        if not eager or self.march.groups_after(eager) == 1:
            return eager
        return min(eager, self._in_turn(movers, first, _IN_FILE), key=self.march.groups_after)

    def in_contact_after(self, steps: Steps) -> int:
        """How many of the unit's models a move would leave in base contact."""
        return int(self.contact.between(self.march.after(steps), self.march.models, self.targets).any(axis=1).sum())

    def _in_turn(self, movers: Sequence[int], first: Step | None, cohesion: float) -> Steps:
        rehearsal = self.march.rehearse()
        waiting = [model for model in movers if first is None or model != first.model]
        settled = [model for model in self.march.models if model not in movers]
        steps = []
        if first:
            rehearsal.set_down(first.model, first.path[-1])
            settled.append(first.model)
            steps.append(first)
        for straggling in (False, True):
            while waiting:
                before = len(waiting)
                waiting = self._take_turns(rehearsal, waiting, settled, steps, cohesion, straggling=straggling)
                if len(waiting) == before:
                    break
        return tuple(steps)

    def _take_turns(
        self,
        rehearsal: Rehearsal,
        movers: list[int],
        settled: list[int],
        steps: list[Step],
        cohesion: float,
        *,
        straggling: bool,
    ) -> list[int]:
        """Give each of some models a turn to move. Returns those held up, for which others may since have made way.

        A straggler, which cannot end in coherency, is no company for those that come after it.
        """
        waiting, held_up = list(movers), []
        while waiting:
            model = next_to_close(rehearsal.field, self.targets, waiting, settled, cohesion)
            waiting.remove(model)
            path = self._into_contact(rehearsal, model, settled) or self._nearer(
                rehearsal, model, self.targets, settled
            )
            if path:
                settled.append(model)
            elif straggling and settled:
                path = self._nearer(rehearsal, model, settled, [])
            if path and path_length(path) > TOLERANCE:
                rehearsal.set_down(model, path[-1])
                steps.append(Step(model, path))
            elif model not in settled:
                held_up.append(model)
        return held_up

    def _into_contact(self, rehearsal: Rehearsal, model: int, companions: list[int]) -> Path | None:
        field, allowance = rehearsal.field, self.march.allowances[model]
        near = field.distances([model], self.targets)[0] <= allowance + self.contact.across + TOLERANCE
        targets = rows_of(self.targets)[near]
        levels = field.shapes[targets, BOTTOM]
        paths = []
        for level in sorted(set(levels.tolist())):
            on_level = targets[levels == level]
            walls = self.contact.wall_touched(field, on_level)
            spots, away = kernels.contact_spots(field.shapes, field.points, model, on_level, walls, self.contact.across)
            spots = spots.take(away.argsort(kind="stable"), axis=0)
            coherency = self.march.coherency.horizontal
            paths.append(
                path_to(rehearsal, model, spots, allowance, level=level, companions=companions, coherency=coherency)
            )
        return min(filter(None, paths), key=path_length, default=None)

    def _nearer(self, rehearsal: Rehearsal, model: int, group: Sequence[int], companions: list[int]) -> Path | None:
        """As near a group as a model can get, in coherency with one of its companions if it is given any."""
        field, allowance = rehearsal.field, self.march.allowances[model]
        start, coherency = field.position(model), self.march.coherency.horizontal
        goal = field.position(group[int(field.distances([model], group).argmin())])
        spots = nearest_first(
            np.concatenate([spots_round(goal.point, start.point, allowance), [start.point]]), goal.point
        )
        paths = (
            path_to(rehearsal, model, spots, allowance, level=level, companions=companions, coherency=coherency)
            for level in dict.fromkeys((goal.z, 0.0, start.z))
        )
        return next(filter(None, paths), None)
