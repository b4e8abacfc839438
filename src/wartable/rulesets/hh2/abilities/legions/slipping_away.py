"""The Legions' Reactions in which a unit moves."""

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Procedure
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.assault.prospects import combat_forecast
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.fall_back import FALL_BACK_DICE
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import FADED, UNFEELING, UNSHAKEN, Legion, Riposte
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.table.measure import centre_of, offset, within
from wartable.table.zones import Edge

REMORSELESS_MOVE = 7
WIND_REACH = 12.0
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


def move_freely(battle: HeresyBattle, unit: Unit, inches: int | None, rule: Riposte) -> Procedure[None]:
    """A unit that can move goes so far in any direction, or as far as its Movement."""
    if inches != 0 and is_mobile(battle, unit):
        allowances = {model: float(inches or battle.stat(model, Stat.M)) for model in unit.models}
        yield from FreeMove(battle, unit, rule.value, allowances, slowed_by_terrain=True).make()


@riposte(Riposte.FADE_TO_BLACK)
def _fade_to_black(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def fade() -> Procedure[None]:
        battle.give(unit, FADED, rule=Riposte.FADE_TO_BLACK.value)
        return move_freely(battle, unit, highest_initiative(battle, unit), Riposte.FADE_TO_BLACK)

    return Plan(Intent.PROTECT, lambda: Forecast(suffered=-_SAVED_ON_A_FOUR * aimed_fire(battle, firer, unit)), fade)


@riposte(Riposte.REMORSELESS_ADVANCE)
def _remorseless_advance(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def endure() -> None:
        battle.give(unit, UNFEELING)
        battle.give(unit, UNSHAKEN)

    def advance() -> Procedure[None]:
        battle.lift(unit, UNFEELING)
        return move_freely(battle, unit, REMORSELESS_MOVE, Riposte.REMORSELESS_ADVANCE)

    def forecast() -> Forecast:
        feels_pain = all(battle.printed(model, Stat.W) for model in battle.kinds(unit))
        return Forecast(suffered=-_SAVED_ON_A_FOUR * aimed_fire(battle, firer, unit) * feels_pain)

    return Plan(Intent.PROTECT, forecast, endure, advance)


@riposte(Riposte.CHASING_THE_WIND)
def _chasing_the_wind(battle: HeresyBattle, unit: Unit, mover: Unit) -> Plan | None:
    def rides(each: Unit) -> bool:
        near = within(battle.distance(each, mover), WIND_REACH)
        return near and all_have(battle, each, Legion.WHITE_SCARS.trait) and is_mobile(battle, each)

    def scatter() -> Procedure[None]:
        for each in list(filter(rides, battle.units_of(unit.player))):
            yield from move_freely(battle, each, None, Riposte.CHASING_THE_WIND)

    def forecast() -> Forecast:
        return Forecast(suffered=-_GETS_AWAY * max(0.0, combat_forecast(battle, mover, unit).gain))

    if not rides(unit):
        return None
    return Plan(Intent.MOVE, forecast, scatter, inches=min(battle.stat(model, Stat.M) for model in battle.kinds(unit)))


@riposte(Riposte.BETTER_PART_OF_VALOUR)
def _better_part_of_valour(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    def give_ground() -> Procedure[None]:
        rule = Riposte.BETTER_PART_OF_VALOUR.value
        dice = min(battle.value(model, Quantity.FALL_BACK_DICE, FALL_BACK_DICE) for model in battle.kinds(unit))
        inches = yield from roll(battle, unit, Dice(dice), "fall back", rule=rule)
        centre = centre_of([battle.field.position(model).point for model in unit.models])
        zone, table = battle.zone_of(unit.player), battle.table
        edge = min(zone.edges if zone and zone.edges else Edge, key=lambda edge: edge.distance(table, centre))
        goal = offset(centre, edge.outward, min(inches, edge.distance(table, centre)))
        steps = FreeMove(battle, unit, rule, dict.fromkeys(unit.models, float(inches))).toward(goal, 0.0)
        yield from make_move(battle, unit, steps, rule=rule, allowance=inches)

    def forecast() -> Forecast:
        return Forecast(suffered=-_GETS_AWAY * combat_forecast(battle, charger, unit).gain)

    can_flee = is_mobile(battle, unit) and highest_initiative(battle, unit)
    return Plan(Intent.PROTECT, forecast, give_ground) if can_flee else None
