"""Who can use a power instead of shooting, and on whom."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import free_hands
from wartable.rulesets.hh2.abilities.psychic.checks import chance_to_pass
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound
from wartable.rulesets.hh2.psychic_terms import Power
from wartable.rulesets.hh2.terms import Act
from wartable.table.ranges import reaches


def casters(battle: HeresyBattle, unit: Unit, power: Power) -> list[int]:
    """The models of a unit on the table that have a power, and a Shooting Attack to give up for it."""
    able = free_hands(battle, unit, power) if battle.on_table(unit) else []
    return [model for model in able if not battle.forbids(model, Act.SHOOT)]


def friends_within(battle: HeresyBattle, psyker: int, inches: float) -> list[Unit]:
    """The units of a Psyker's own player that have a model near it, its own among them."""
    friends = battle.units_of(battle.unit_of(psyker).player)
    return [unit for unit in friends if reaches(battle.field, [psyker], unit.models, inches)]


def cost_of_checking(battle: HeresyBattle, psyker: int) -> float:
    """A guess at the points that Perils of the Warp cost for each check taken: one Wound for each failure."""
    return (1 - chance_to_pass(battle, psyker)) * points_a_wound(battle, battle.unit_of(psyker))
