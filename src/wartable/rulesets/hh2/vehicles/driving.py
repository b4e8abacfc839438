"""Vehicles in the Movement phase."""

from dataclasses import dataclass, field
from functools import cached_property, partial

from msgspec.structs import replace

from wartable.dice import D6
from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.debris import slowed_by_debris
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.limits import march, meeting_terrain
from wartable.rulesets.hh2.movement.normal_move import MOVEMENT, take
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.damage import glance, suffer_result
from wartable.rulesets.hh2.vehicles.damage_terms import Result
from wartable.rulesets.hh2.vehicles.terms import CRUISING_BONUS, FLAT_OUT
from wartable.table.marching import March, Steps
from wartable.table.measure import Point

RULE = "Vehicle Speed"
FLAT_OUT_MISHAP = 1
_CAUTION = 0.5
"""The share of its move that a Vehicle gives up, when left to find its own way, rather than risk a test."""


@dataclass(frozen=True)
class Drive(FreeMove):
    """A Vehicle's move. Left to find its own way, it avoids bad ground and ends facing the nearest enemy."""

    share: float = field(kw_only=True)
    """How much of its Movement its speed lets it use."""

    @cached_property
    def in_the_open(self) -> March:
        """Difficult Terrain never slows it, but Debris does."""
        return slowed_by_debris(self.battle, self.unit, super().in_the_open, share=self.share)

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """The legal move that ends nearest a point on the table itself."""
        battle, steps = self.battle, super().toward(goal, 0.0)
        hazards = battle.ground.difficult + battle.ground.impassable
        if not battle.allows(self.unit, Going.PASS_DANGEROUS_TESTS) and meeting_terrain(
            battle, self.unit, steps, hazards
        ):
            wary = march(battle, self.unit, self.allowances, avoiding=hazards).toward(goal)
            loss = self.shortfall(wary, goal) - self.shortfall(steps, goal)
            if wary and loss <= _CAUTION * self.furthest and not self.faults(wary):
                steps = wary
        return self.facing_the_enemy(steps)


def speeds(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """The speeds at which a unit of Vehicles could move, the steadiest first."""

    def at(name: str, share: float, rule: str = MOVEMENT, *, cruising: bool = False) -> tuple[Option, Drive]:
        allowances = {model: share * top_speed(battle, model) for model in unit.models}
        if cruising:
            allowances = {model: it and it + battle.value(model, CRUISING_BONUS, 0) for model, it in allowances.items()}
        move = Drive(battle, unit, rule, allowances, must_close_ranks=True, share=share)
        return Option(f'{name}, up to {move.furthest:g}"', Intent.MOVE, unit.id, inches=move.furthest), move

    if battle.forbids(unit, Going.CRUISE):
        ordinary = [at("Combat Speed", 1)]
    elif battle.forbids(unit, Going.CRAWL):
        ordinary = [at("Cruising Speed", 1, cruising=True)]
    else:
        ordinary = [at("Combat Speed", 0.5), at("Cruising Speed", 1, cruising=True)]
    actions: list[Action] = [(option, partial(take, move)) for option, move in ordinary]
    if battle.allows(unit, Going.GO_FLAT_OUT):
        option, move = at(FLAT_OUT.name, 2, FLAT_OUT.name)
        actions.append((replace(option, intent=Intent.RUN, forgoes=(Intent.SHOOT,)), partial(_go_flat_out, move)))
    return actions


def top_speed(battle: HeresyBattle, model: int) -> int:
    """A Vehicle's Movement; 0 while it may not move."""
    return 0 if battle.forbids(model, Act.MOVE) else battle.stat(model, Stat.M)


def _go_flat_out(move: Drive) -> Procedure[None]:
    battle, unit = move.battle, move.unit
    driven = [model for model in unit.models if move.allowances[model]]
    for model in driven:
        battle.give(battle.models[model], FLAT_OUT)
    yield from take(move)
    for model in driven:
        if model not in unit.models:
            continue
        if (yield from roll(battle, unit, D6, "flat-out", rule=FLAT_OUT.name)) <= FLAT_OUT_MISHAP:
            yield from glance(battle, model, rule=FLAT_OUT.name)
            yield from suffer_result(battle, model, Result.STUNNED, rule=FLAT_OUT.name)
