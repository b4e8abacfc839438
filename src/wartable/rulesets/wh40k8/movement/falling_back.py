"""Falling Back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll_off
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.limits import Gait
from wartable.rulesets.wh40k8.movement.terms import Going
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE, FELL_BACK
from wartable.table.marching import Steps
from wartable.table.measure import bearing, offset, within

FALL_BACK = "Fall Back"
_SWERVES = 0, 45, -45, 90, -90, 135, -135, 180


def holding(battle: Battle40k, unit: Unit) -> list[Unit]:
    """The enemies that a unit must Fall Back from if it is to move: those within 1", but for AIRCRAFT."""
    return [enemy for enemy in battle.engaged_with(unit) if not battle.has(enemy, Keyword.AIRCRAFT)]


@dataclass(frozen=True)
class FallBack(FreeMove):
    """A move that takes every model more than 1" from the enemy. A unit that makes none has remained stationary."""

    gait = Gait.FALL_BACK

    @property
    def prompt(self) -> str:
        """What the player is asked."""
        return f"Fall Back with {self.battle.name(self.unit)}"

    def default(self) -> Steps:
        """The way out that was found."""
        return self.way_out

    @cached_property
    def way_out(self) -> Steps:
        """A legal move, as nearly straight away from the enemy as can be; none if the unit seems to be trapped."""
        return next((steps for steps in self._attempts() if steps and not self.faults(steps)), ())

    def _attempts(self) -> Iterator[Steps]:
        move, ours = self.ways[-1], self.battle.field.middle_of(self.unit.models)
        away = bearing(
            self.battle.field.middle_of([model for enemy in holding(self.battle, self.unit) for model in enemy.models]),
            ours,
        )
        goals = [offset(ours, away + swerve, max(self.moves.values())) for swerve in _SWERVES]
        yield from map(move.toward, goals)
        yield from (move.in_turn(dict.fromkeys(move.models, goal), 0.0, together=True) for goal in goals[::2])


def fall_back(move: FreeMove) -> Procedure[Steps]:
    """A unit Falls Back, unless an enemy's ability holds it or it makes no move."""
    battle, unit = move.battle, move.unit
    if rule := _snare(battle, unit):
        winner = yield from roll_off(battle, rule)
        if battle.are_enemies(winner, unit.player):
            battle.tell(Noted("cannot Fall Back", unit.id, rule=rule))
            return ()
    if steps := (yield from move.make()):
        battle.give(unit, FELL_BACK, rule=FALL_BACK)
    return steps


def _snare(battle: Battle40k, unit: Unit) -> str:
    enemies = battle.engaged_with(unit) if battle.has(unit, Keyword.INFANTRY) else ()
    for model in (model for enemy in enemies for model in enemy.models):
        rule = battle.allows(model, Going.HOLD_INFANTRY)
        if rule and within(battle.field.distance([model], unit.models), ENGAGEMENT_RANGE):
            return rule
    return ""
