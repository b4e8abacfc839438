"""In a Zone Mortalis nothing passes through a wall or a Closed door, or climbs where there is no ladder."""

import math
from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds, legs
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.corridors import DOORS, bulkheads, enters, may_soar
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.vehicles.terms import BULK
from wartable.table.measure import Path
from wartable.table.terrain import Kind

_RULES = {Kind.WALL: ("Walls", "a wall"), Kind.DOOR: (DOORS, "a Closed door")}
_STANDARD_DOOR = 2
_TOO_BIG = 4
"""In Wounds for a Dreadnought or an Automata, and in bulk for any model."""
_FURTHEST_SCOUTED = 12


class Bulkheads(Check[HeresyWitness]):
    """Each move is judged against the doors as they are at that moment."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a move, a Scout's redeployment, or the use of jump packs."""
        seen = self.witness
        match event:
            case events.StatusChanged(status=JUMPING.name, on=True) if seen.setup.table.ceiling:
                yield Fault("Ceilings", "jump packs are used under a Ceiling")
            case events.Moved() if not (may_soar(seen, event.unit) or self._is_a_swap(event)):
                for model, path in seen.paths(event):
                    yield from self._passing(model, path)
                    yield from self._climbing(model, path)
            case events.Deployed(rule=names.SCOUT) if not may_soar(seen, event.unit):
                for model, path in seen.paths(event):
                    if model in seen.positions and self._is_walled_off(model, path):
                        yield Fault("Walls", f"{seen.label(model)} redeploys through a wall or a Closed door")

    def _is_a_swap(self, move: events.Moved) -> bool:
        return move.rule == names.CHALLENGE and self.witness.is_swap(move)

    def _passing(self, model: int, path: Path) -> Iterator[Fault]:
        seen, is_big = self.witness, self._is_big(model)
        near = shapely.MultiPoint([at.point for at in path]).convex_hull
        pieces, shapes = zip(*seen.scenery.outlines, strict=True) if seen.scenery.outlines else ((), ())
        for piece, shape, is_near in zip(pieces, shapes, shapely.dwithin(near, shapes, seen.radii[model]), strict=True):
            if not (is_near and piece.kind in _RULES):
                continue
            top = math.inf if seen.setup.table.ceiling else max((solid.top for solid in piece.solids), default=math.inf)
            if not enters(seen, model, path, shape, below=top):
                continue
            rule, noun = _RULES[piece.kind]
            if piece.solids:
                yield Fault(rule, f"{seen.label(model)} passes through {noun}")
            elif is_big and not exceeds(max(map(math.dist, piece.outline, piece.outline[1:])), _STANDARD_DOOR):
                yield Fault(rule, f"{seen.label(model)} is too big for a standard door")

    def _is_big(self, model: int) -> bool:
        seen = self.witness
        is_a_machine = seen.profiles[model].unit_type in ("Dreadnought", "Automata")
        return (is_a_machine and seen.printed(model, Stat.W) >= _TOO_BIG) or seen.least(model, BULK, 1) >= _TOO_BIG

    def _climbing(self, model: int, path: Path) -> Iterator[Fault]:
        seen = self.witness
        for start, end in legs(path):
            if start.z != end.z and all(
                seen.base(model, start).gap(each) > SLACK for each in seen.terrain(Kind.LADDER)
            ):
                yield Fault("Ladders, Stairways & Hatches", f"{seen.label(model)} climbs where there is none")

    def _is_walled_off(self, model: int, path: Path) -> bool:
        """Whether there is no way between two places, on the ground that is within a Scout's reach of the first."""
        seen = self.witness
        start, end = shapely.Point(seen.positions[model].point), shapely.Point(path[-1].point)
        walls = bulkheads(seen.scenery, SLACK)
        ground = (
            start.buffer(_FURTHEST_SCOUTED + 1) & shapely.box(0, 0, seen.setup.table.width, seen.setup.table.depth)
        ) - walls
        return not any(room.covers(start) and room.covers(end) for room in shapely.get_parts(ground))
