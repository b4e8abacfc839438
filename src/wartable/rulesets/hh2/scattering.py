"""Scattering a model, as opposed to a marker."""

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import scatter
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.terms import BE_SCATTERED
from wartable.table.measure import Point


def scatter_model(battle: HeresyBattle, model: int, start: Point, distance: Dice) -> Procedure[Point]:
    """Where a model lands. No dice are rolled for one that a rule keeps from scattering."""
    unit = battle.unit_of(model)
    if rule := battle.forbids(model, BE_SCATTERED):
        battle.tell(Noted("does not scatter", unit.id, rule=rule))
        return start
    return (yield from scatter(battle, unit, start, distance))
