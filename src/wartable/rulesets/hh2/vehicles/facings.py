"""Which of a hull's facings a point lies in."""

from wartable.rulesets.heresy.hulls import Sector, quadrant_of
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.table.measure import Point

_ENDS = {Sector.FRONT: Stat.FRONT, Sector.REAR: Stat.REAR}


def is_armoured(battle: HeresyBattle, model: int) -> bool:
    """Whether a model has Armour Values and Hull Points, and not Toughness and Wounds."""
    return battle.profiles[model].is_armoured


def facing_towards(battle: HeresyBattle, model: int, point: Point) -> Stat:
    """The facing that a point lies in. The diagonals through the hull's corners divide them."""
    return _ENDS.get(quadrant_of(battle.field, model, point), Stat.SIDE)
