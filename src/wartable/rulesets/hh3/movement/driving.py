"""A Vehicle's move, and the troops that it drives through."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.dangerous_terrain import make_move
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.reactions.allotment import offer_reaction
from wartable.rulesets.hh3.reactions.death_or_glory import last_stands
from wartable.rulesets.hh3.terms import Act
from wartable.table.crossing import passes_over
from wartable.table.marching import Step, Steps
from wartable.table.measure import TOLERANCE, Path, Point, path_length, split_path

RULE = "Moving through Units"
IMPACT = Blow(strength=6, ap=None, damage=1)
_STRIDE = 0.1
"""Inches between the places at which a Vehicle could halt."""


@dataclass(frozen=True)
class Drive(FreeMove):
    """A Vehicle's move. Left to find its own way, it ends facing the nearest enemy."""

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """The legal move that ends nearest a point on the ground."""
        return self.facing_the_enemy(super().toward(goal, 0.0))

    def take(self, steps: Steps) -> Procedure[None]:
        """Each enemy unit on the way may make a stand, and then takes its hits unless the Vehicle is destroyed."""
        if not steps:
            return
        battle, unit, ((model, path),) = self.battle, self.unit, steps
        struck, gone = [], 0.0
        for inches, enemy in self._in_the_way(path):
            struck.append(enemy)
            if stand := (yield from offer_reaction(battle, unit, [enemy], partial(last_stands, battle, unit))):
                first, path = split_path(path, inches - gone)
                yield from self._cover(first, gone)
                gone = inches
                if unit.models and stand.afterwards:
                    yield from stand.afterwards() or ()
                if not unit.models or battle.forbids(model, Act.MOVE):
                    break
        else:
            yield from self._cover(path, gone)
        yield from self._run_down(struck)

    def _cover(self, path: Path, gone: float) -> Procedure[None]:
        """Make a part of the move."""
        steps = (Step(self.unit.models[0], path),) if len(set(path)) > 1 else ()
        return make_move(self.battle, self.unit, steps, rule=self.rule, allowance=round(self.furthest - gone, 2))

    def _in_the_way(self, path: Path) -> list[tuple[float, Unit]]:
        """The enemy troops that a path crosses, in order, each with how far the Vehicle gets before it meets them."""
        battle, model = self.battle, self.unit.models[0]
        if battle.allows(model, Going.SOAR) or not path_length(path):
            return []
        troops = (enemy for enemy in battle.enemies_of(self.unit.player) if not battle.is_vehicle(enemy))
        crossed = [enemy for enemy in troops if passes_over(battle.field, model, path, enemy.models)]
        return sorted(((self._short_of(path, enemy), enemy) for enemy in crossed), key=lambda each: each[0])

    def _short_of(self, path: Path, enemy: Unit) -> float:
        """The furthest along a path that the Vehicle has room to stand, before it is on one of a unit's models."""
        rehearsal = self.in_the_open.with_freedom(keep_away=0.0, shunned=(), markers=()).rehearse()
        model, clear = self.unit.models[0], 0.0
        for stride in range(1, int(path_length(path) / _STRIDE) + 1):
            rehearsal.set_down(model, split_path(path, stride * _STRIDE)[0][-1])
            if rehearsal.field.gaps([model], enemy.models).min() < -TOLERANCE:
                break
            if not rehearsal.obstruction(model):
                clear = stride * _STRIDE
        return clear

    def _run_down(self, struck: Iterable[Unit]) -> Procedure[None]:
        battle, unit = self.battle, self.unit
        for enemy in struck:
            if unit.models and enemy.models:
                battle.tell(Noted(f"drives through {battle.name(enemy)}", unit.id, rule=RULE))
                dice = Dice(1, plus=battle.value(unit.models[0], Pace.RAM_HITS, 0))
                hits = yield from roll(battle, unit, dice, "ram", rule=RULE)
                yield from inflict(battle, Aim(enemy.id), IMPACT, hits, rule=RULE, by=unit)
                yield from remove_casualties(battle, enemy)
