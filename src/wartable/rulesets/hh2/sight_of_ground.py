"""Line of sight to a point on the table, where no model stands."""

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.wargear_terms import GearAct
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, Position
from wartable.table.sight import can_see


class Lookout:
    """A model sees a point if it could see a figure like itself standing there, or any model on that spot."""

    def __init__(self, battle: HeresyBattle, model: int) -> None:
        bodies = battle.field.bodies
        self._model, self._figure, self._unit = model, len(bodies), battle.models[model].unit
        self._field = Battlefield(battle.table, [*bodies, bodies[model]])
        for each in battle.models:
            if each.position is not None:
                self._field.place(each.id, each.position, each.unit)

    def sees(self, point: Point) -> bool:
        """Whether the model has line of sight to a point."""
        self._field.place(self._figure, Position(*point), self._unit)
        there = self._field.under_blast(point, 2 * self._field.radius(self._figure))
        return self._model in there or can_see(self._field, [self._model], there)


def spotter(battle: HeresyBattle, player: int, point: Point) -> str:
    """The rule by which one of a player's models that sees a point lets scatter there be re-rolled; empty if none."""
    for unit in battle.units_of(player):
        for model in unit.models:
            if (rule := battle.allows(model, GearAct.CORRECT_SCATTER)) and Lookout(battle, model).sees(point):
                return rule
    return ""
