"""Setting units down among walls, and moving on from an Access Point."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import msgspec
import numpy as np
import shapely

from wartable.engine.decisions import Option, Procedure
from wartable.engine.moving import label
from wartable.engine.setting_down import table_centre
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.goals import enemy_models
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.reserves.moving_on import Entry
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.mortalis.debris import PENALTY, hazards_met, risk_hazards, slowed_by_debris
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march
from wartable.table.battlefield import Battlefield
from wartable.table.kernels.layout import Floats
from wartable.table.labyrinth import Labyrinth, labyrinth
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Path, Point, Position, bearing, offset, within
from wartable.table.placement import file_out, first_free

_FINE = 0.35
_ELBOW_ROOM = 0.4
_ROOM = 7.0
"""How far from its first model the others of a unit are sought."""
_INSIDE = 0.02
_PITCH = 1.0
"""Inches between the places along an edge from which a move is measured."""
_FIRST_TRIED = 400
_PLACES_APART = 8.0


def places_along(gateway: Gateway) -> tuple[Point, ...]:
    """A few points just inside a way on."""
    along = shapely.get_coordinates(gateway.line.segmentize(_PLACES_APART)).tolist()
    return tuple(offset((x, y), gateway.inward, 1.0) for x, y in along)


def passages(battle: HeresyBattle) -> Labyrinth:
    """The ways on foot, with every door left as it is."""
    solid = (piece for piece in battle.deck.obstacles if battle.table.terrain[piece].solids)
    return labyrinth(battle.table, (*battle.deck.bulkheads, *battle.ground.impassable, *solid))


@dataclass(frozen=True)
class ConfinedPlacement(Placement):
    """A unit that has no room to draw up in ranks fills the corridor or the chamber instead."""

    admits: tuple[Callable[[Floats], Floats], ...] = (lambda spots: spots,)
    """Ways to keep only those of some spots in the area that are likely to be legal, which are tried in turn."""

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """Ranks, or else as many models as fit."""
        yield from super().formations(point)
        yield from self.crowds(point)

    def crowds(self, point: Point) -> Iterator[Steps]:
        """Places for all or some of the models, outwards from the free spot nearest a point: loosely, then packed."""
        models, radius = self.unit.models, max(map(self.battle.field.radius, self.unit.models))
        facing = bearing(point, table_centre(self.battle)) if self.facing is None else self.facing
        rehearsal = self.limits.rehearse()
        rehearsal.set_down(models[0], Position(*point), self.unit.id)
        for admitted in self.admits:
            spots = self._spots(_PITCH, radius)
            spots = admitted(spots[np.argsort(np.hypot(*(spots - point).T), kind="stable")[:_FIRST_TRIED]])
            if not (first := first_free(rehearsal, models[0], spots, [], self.limits.coherency)):
                continue
            for pitch in (2 * radius + _ELBOW_ROOM, _FINE):
                spots = self._spots(pitch, radius, first)
                ways = passages(self.battle).distances(spots, [first])[:, 0]
                spots = admitted(spots[np.argsort(ways, kind="stable")[: int((ways <= 2 * _ROOM).sum())]])
                yield file_out(self.limits, self.unit.id, models, [(0.0, spots)], facing)

    def _spots(self, pitch: float, radius: float, about: Point | None = None) -> Floats:
        """A grid over the area, or over the part of it that is round a point."""
        ground = self._polygon.buffer(-radius)
        if ground.is_empty:
            return np.empty((0, 2))
        left, bottom, right, top = ground.bounds
        if about:
            reach = pitch * math.floor(_ROOM / pitch)
            left, bottom, right, top = about[0] - reach, about[1] - reach, about[0] + _ROOM, about[1] + _ROOM
        grid = (np.mgrid[left:right:pitch, bottom:top:pitch].reshape(2, -1).T + _INSIDE * (not about)).round(3)
        inside: Floats = grid[shapely.contains_xy(ground, *grid.T)]
        return inside


class Ingress(Entry):
    """A move from just off the table: round walls, clear of the enemy, and through no door that is Closed."""

    def option(self) -> Option:
        """With places along the way on."""
        return msgspec.structs.replace(super().option(), places=places_along(self.gateway))

    def placement(self, rule: str) -> Placement:
        """Anywhere that such a move reaches."""
        area = replace(self.gateway, line=self.gateway.line.convex_hull).ground_within(self.battle, self.reach)
        where = f'within {self.reach:.0f}" of {self.gateway.name}'
        admits = tuple(lambda spots, spare=spare: self._in_reach(spots, spare) for spare in (0, PENALTY, 2 * PENALTY))
        terms = self.battle, self.unit, rule, area, where, self.gateway.inward
        return ConfinedPlacement(*terms, objection=self._objection, admits=admits)

    def meet_hazards(self, steps: Steps) -> Procedure[None]:
        """Models test for the Hazardous Debris that they have crossed."""
        moves = tuple(Step(model, self._path(self.battle.field, model)) for model, _ in steps)
        return risk_hazards(self.battle, self.unit, hazards_met(self.battle, self.unit, moves))

    @cached_property
    def _move(self) -> March:
        return slowed_by_debris(self.battle, self.unit, march(self.battle, self.unit, self.reach))

    @cached_property
    def _starts(self) -> Floats:
        starts: Floats = shapely.get_coordinates(self.gateway.line.segmentize(_PITCH))
        return (starts + offset((0, 0), self.gateway.inward, _INSIDE)).round(3)

    def _in_reach(self, spots: Floats, spare: float) -> Floats:
        inches = self.reach - spare - max(map(self.battle.field.radius, self.unit.models))
        near = self._starts[(np.hypot(*(self._starts[:, None] - spots).T) <= inches).any(axis=0)]
        if not len(near):
            return spots[:0]
        reached: Floats = spots[passages(self.battle).distances(spots, near).min(axis=1) <= inches]
        return reached

    def _path(self, field: Battlefield, model: int) -> Path:
        """The shortest way on that a model may take to where it stands; empty if there is none."""
        battle, radius, end = self.battle, field.radius(model), field.position(model).point
        move = replace(self._move, field=field)
        inches, enemies, ways = self.allowance(model) - radius, enemy_models(battle, self.unit), passages(battle)
        foot = offset(self.gateway.nearest(end), self.gateway.inward, _INSIDE)
        starts = sorted([foot, *map(tuple, self._starts.tolist())], key=lambda start: math.dist(start, end))
        for start in (start for start in starts if within(math.dist(start, end), inches)):
            route = ways.route(start, end)
            path = tuple(Position(*point) for point in route)
            if route and within(move.length(model, path), inches):
                legs, berth = list(pairwise(route)), radius + KEEP_AWAY
                if not enemies or within(berth, battle.field.gaps_along(legs, enemies, within=berth).min()):
                    return path
        return ()

    def _objection(self, field: Battlefield) -> str:
        stranded = (model for model in self.unit.models if not self._path(field, model))
        return next((f"{label(self.battle, model)} has no way there that is short enough" for model in stranded), "")
