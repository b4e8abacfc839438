"""The Legions' Reactions in which a unit moves."""

from dataclasses import dataclass
from itertools import takewhile

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Reacted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have, last_shooting
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.assault.prospects import combat_forecast
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.missions.company import all_may
from wartable.rulesets.hh2.missions.control import CONTROL_REACH
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.fall_back import FALL_BACK_DICE
from wartable.rulesets.hh2.movement.flight import Flight
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.terms import JUMPING, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import (
    FADED,
    GAVE_GROUND,
    UNFEELING,
    UNSHAKEN,
    Legion,
    LegionFact,
    Riposte,
)
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.rulesets.hh2.veils import range_to
from wartable.table.marching import Steps
from wartable.table.measure import Point, bearing, offset, within
from wartable.table.sight import can_see

REMORSELESS_MOVE = 7
WIND_REACH = 12.0
_FAR = 14.0
_SWERVES = (0, 45, -45, 90, -90)
_SHORT_OF_THE_EDGE = 0.05
_SAVED_ON_A_FOUR = 0.5
_GETS_AWAY = 0.7
"""A guess at how often a unit that gives ground is not caught by a charge."""


def is_mobile(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is on the table and free to move."""
    can_move = battle.on_table(unit) and not battle.forbids(unit, Act.MOVE)
    return can_move and all(battle.stat(model, Stat.M) for model in battle.kinds(unit))


def highest_initiative(battle: HeresyBattle, unit: Unit) -> int:
    """The highest unmodified Initiative in a unit."""
    return max(battle.printed(model, Stat.I) for model in battle.kinds(unit))


def move_freely(battle: HeresyBattle, unit: Unit, inches: int | None, rule: Riposte, *goals: Point) -> Procedure[None]:
    """A unit that can move goes so far in any direction, or as far as its Movement. `goals` are for the suggestion."""
    if inches != 0 and is_mobile(battle, unit):
        allowances = {model: float(inches or battle.stat(model, Stat.M)) for model in unit.models}
        yield from _ReactionMove(battle, unit, rule.value, allowances, slowed_by_terrain=True, goals=goals).make()


@dataclass(frozen=True)
class _ReactionMove(FreeMove):
    """Its suggestion is towards the first of some points from which fewest enemies would see the unit."""

    goals: tuple[Point, ...] = ()

    def default(self) -> Steps:
        enemies = self.battle.enemies_of(self.unit.player)

        def watchers(steps: Steps) -> int:
            field = self.ways[0].after(steps)
            return sum(can_see(field, enemy.models, self.unit.models) for enemy in enemies)

        return min((self.toward(goal, 0.0) for goal in self.goals), key=watchers, default=())


def ways_from(battle: HeresyBattle, unit: Unit, enemy: Unit) -> list[Point]:
    """Points that a unit might make for to get away from an enemy, the most direct first."""
    start = battle.field.middle_of(unit.models)
    away = bearing(battle.field.middle_of(enemy.models), start)
    return [offset(start, away + swerve, _FAR) for swerve in _SWERVES]


def _objective_for(battle: HeresyBattle, unit: Unit) -> list[Point]:
    """The nearest Objective, unless the unit is at it."""
    apart = {it.point: battle.field.distances_to(it.point, 0.0, unit.models).min() for it in battle.state.markers}
    return [point for point in sorted(apart, key=apart.__getitem__)[:1] if not within(apart[point], CONTROL_REACH)]


@riposte(Riposte.FADE_TO_BLACK)
def _fade_to_black(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def fade() -> Procedure[None]:
        battle.give(unit, FADED, rule=Riposte.FADE_TO_BLACK.value)
        inches = highest_initiative(battle, unit)
        return move_freely(battle, unit, inches, Riposte.FADE_TO_BLACK, *ways_from(battle, unit, firer))

    return Plan(Intent.PROTECT, lambda: Forecast(suffered=-_SAVED_ON_A_FOUR * aimed_fire(battle, firer, unit)), fade)


@riposte(Riposte.REMORSELESS_ADVANCE)
def _remorseless_advance(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def endure() -> None:
        battle.give(unit, UNFEELING)
        battle.give(unit, UNSHAKEN)

    def advance() -> Procedure[None]:
        battle.lift(unit, UNFEELING)
        goals = _objective_for(battle, unit) if battle.on_table(unit) else []
        return move_freely(battle, unit, REMORSELESS_MOVE, Riposte.REMORSELESS_ADVANCE, *goals)

    def forecast() -> Forecast:
        feels_pain = all(battle.printed(model, Stat.W) for model in battle.kinds(unit))
        return Forecast(suffered=-_SAVED_ON_A_FOUR * aimed_fire(battle, firer, unit) * feels_pain)

    return Plan(Intent.PROTECT, forecast, endure, advance)


@table_fact(LegionFact.SHOT_AT_AGAIN)
def _shot_at_again(battle: HeresyBattle, unit: Unit) -> bool:
    latest = last_shooting(battle, at=unit)
    since = takewhile(lambda event: event is not latest, reversed(battle.events))
    return latest is not None and not any(isinstance(event, Reacted) and event.unit == unit.id for event in since)


@riposte(Riposte.CHASING_THE_WIND)
def _chasing_the_wind(battle: HeresyBattle, unit: Unit, mover: Unit) -> Plan | None:
    def rides(each: Unit) -> bool:
        near = within(range_to(battle, each, mover), WIND_REACH)
        return near and all_have(battle, each, Legion.WHITE_SCARS.trait) and is_mobile(battle, each)

    def scatter() -> Procedure[None]:
        for each in list(filter(rides, battle.units_of(unit.player))):
            yield from _ride_the_wind(battle, each, mover)

    def forecast() -> Forecast:
        return Forecast(suffered=-_GETS_AWAY * max(0.0, combat_forecast(battle, mover, unit).gain))

    if not rides(unit):
        return None
    return Plan(Intent.MOVE, forecast, scatter, inches=min(battle.stat(model, Stat.M) for model in battle.kinds(unit)))


def _ride_the_wind(battle: HeresyBattle, unit: Unit, mover: Unit) -> Procedure[None]:
    """The suggestion is to close with an enemy that the unit would beat, and to get away from any other."""
    rule = Riposte.CHASING_THE_WIND
    may_jump = all_may(battle, unit, Going.JUMP) and not battle.deck.ceiling
    choices = [(Option("Use jump packs"), True)] * may_jump + [(Option("Go on foot"), False)]
    if (yield from choose(choices, player=unit.player, rule=JUMPING.name, prompt="Use jump packs?", unit=unit.id)):
        battle.give(unit, JUMPING, rule=rule.value)
    is_stronger = combat_forecast(battle, mover, unit).gain < 0
    goals = [battle.field.middle_of(mover.models)] if is_stronger else ways_from(battle, unit, mover)
    yield from move_freely(battle, unit, None, rule, *goals)
    battle.lift(unit, JUMPING, rule=rule.value)


@riposte(Riposte.BETTER_PART_OF_VALOUR)
def _better_part_of_valour(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    def give_ground() -> Procedure[None]:
        rule = Riposte.BETTER_PART_OF_VALOUR.value
        dice = min(battle.value(model, Quantity.FALL_BACK_DICE, FALL_BACK_DICE) for model in battle.kinds(unit))
        inches = yield from roll(battle, unit, Dice(dice), "fall back", rule=rule)
        flight = Flight(battle, unit, [])
        reach = min(inches, flight.to_the_edge() - _SHORT_OF_THE_EDGE)
        if reach > 0 and (goals := flight.goals(reach)) and (steps := flight.steps(goals, reach)):
            yield from make_move(battle, unit, steps, rule=rule, allowance=inches)
        battle.give(unit, GAVE_GROUND)

    def forecast() -> Forecast:
        return Forecast(suffered=-_GETS_AWAY * combat_forecast(battle, charger, unit).gain)

    can_flee = is_mobile(battle, unit) and highest_initiative(battle, unit)
    return Plan(Intent.PROTECT, forecast, give_ground) if can_flee else None
