"""Going up to a door to open it or shut it, and then moving on with what is left of a normal move."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import shapely

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.rulesets.heresy.closing_in import ask_for_steps
from wartable.rulesets.hh2.mortalis import doors
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.limits import meeting_terrain
from wartable.rulesets.hh2.movement.moved import note_move
from wartable.rulesets.hh2.movement.normal_move import normal_move, take
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import Action
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Step, Steps
from wartable.table.measure import TOLERANCE, Outline, path_length, within
from wartable.table.pathfinding import nearest_first, path_to

APPROACH = "Going to a Door"
_NEAREST_TRIED = 3
_PITCH = 0.2
_TOUCHING = 0.002


def door_actions(walk: FreeMove) -> list[Action]:
    """An action for each door that a unit may work, and can reach in a normal move."""
    battle, unit = walk.battle, walk.unit
    usable = [door for door in battle.ground.doors if doors.may_operate(battle, unit.player, door)]
    if not usable:
        return []
    gaps = battle.field.gaps(unit.models, battle.field.terrain_rows(usable)).min(axis=0)
    on_foot = replace(walk, opening=(), must_close_ranks=False)
    errands = [
        _Errand(on_foot, door) for gap, door in sorted(zip(gaps, usable, strict=True)) if within(gap, walk.furthest)
    ]
    return [(errand.option(), errand.run) for errand in errands if errand.best is not None]


@dataclass(frozen=True)
class _Errand:
    """The part of a move that brings a model into base contact with a door."""

    move: FreeMove
    door: int

    @cached_property
    def best(self) -> Steps | None:
        """The nearest model goes, and the others only if it would leave them behind. None if no way is found."""
        if not self._faults(()):
            return ()
        march = self.move.in_the_open
        gaps = march.field.gaps(march.models, march.field.terrain_rows([self.door]))[:, 0]
        for index in gaps.argsort(kind="stable")[:_NEAREST_TRIED]:
            model = march.models[index]
            spots = _touching(march.field.table.terrain[self.door].outline, march.field.radius(model))
            spots = nearest_first(spots, march.field.position(model).point)
            if path := path_to(march.rehearse(), model, spots, march.allowances[model]):
                steps = self._with_followers(Step(model, path))
                if not self._faults(steps):
                    return steps
        return None

    def option(self) -> Option:
        battle, unit = self.move.battle, self.move.unit
        return doors.door_option(battle, unit.player, self.door, self.move.in_the_open.after(self.best or ()), unit)

    def run(self) -> Procedure[None]:
        move, battle, unit = self.move, self.move.battle, self.move.unit
        march, prompt = move.in_the_open, f"Move a model of {battle.name(unit)} into base contact with the door"
        steps = yield from ask_for_steps(
            unit, march, self.best or (), self._faults, rule=APPROACH, prompt=prompt, movers=unit.models
        )
        left = dict(move.allowances)
        for model, path in steps:
            left[model] = max(0.0, round(left[model] - march.length(model, path), 3))
            note_move(battle, model, path_length(path), battle.stat(model, Stat.M))
        slowed = (*move.already_slowed, *meeting_terrain(battle, unit, steps, battle.ground.debris))
        yield from FreeMove.take(move, steps)
        if unit.models and self._is_touched(()):
            yield from doors.activate(battle, unit, self.door)
        if battle.on_table(unit):
            rest = normal_move(battle, unit, {model: left[model] for model in unit.models})
            yield from _move_on(replace(rest, already_slowed=slowed))

    def _with_followers(self, lead: Step) -> Steps:
        march = self.move.in_the_open
        if march.groups_after((lead,)) == 1:
            return (lead,)
        following = replace(march, field=march.after((lead,)))
        goals = {model: march.field.position(model).point for model in march.models if model != lead.model}
        return lead, *following.in_turn(goals, None, together=True, settled=[lead.model])

    def _faults(self, steps: Steps) -> list[Fault]:
        if faults := self.move.faults(steps):
            return faults
        return [] if self._is_touched(steps) else [Fault(doors.RULE, "no model would be in base contact with the door")]

    def _is_touched(self, steps: Steps) -> bool:
        field = self.move.battle.field.copy()
        for model, path in steps:
            field.place(model, path[-1])
        grounded = [model for model in self.move.unit.models if not field.position(model).z]
        return bool((field.gaps(grounded, field.terrain_rows([self.door])) <= TOLERANCE).any())


def _move_on(rest: FreeMove) -> Procedure[None]:
    unit, inches = rest.unit, rest.furthest
    onward = Option(f'Move up to {inches:.3g}"', Intent.MOVE, unit.id, inches=inches), partial(take, rest)
    actions: list[Action] = [onward, *door_actions(rest)]
    act = yield from choose(actions, player=unit.player, rule=doors.RULE, prompt="Move on?", unit=unit.id)
    yield from act() or ()


def _touching(outline: Outline, radius: float) -> Floats:
    """Spots at which a round base touches an outline."""
    ring = shapely.Polygon(outline).buffer(radius + _TOUCHING).exterior
    spots: Floats = shapely.get_coordinates(ring.interpolate(np.arange(0, ring.length, _PITCH)))
    return spots
