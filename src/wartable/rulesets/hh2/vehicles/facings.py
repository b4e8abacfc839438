"""Which of a hull's facings a point lies in."""

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.table.measure import Point, placed


def is_armoured(battle: HeresyBattle, model: int) -> bool:
    """Whether a model has Armour Values and Hull Points, and not Toughness and Wounds."""
    return battle.profiles[model].is_armoured


def as_seen_from(battle: HeresyBattle, model: int, point: Point) -> Point:
    """A point as so many inches ahead of a model's centre, and so many to its left."""
    x, y, _, facing = battle.field.position(model)
    return placed(((point[0] - x, point[1] - y),), (0.0, 0.0), -facing)[0]


def facing_towards(battle: HeresyBattle, model: int, point: Point) -> Stat:
    """The facing that a point lies in. The diagonals through the hull's corners divide them."""
    ahead, left = as_seen_from(battle, model, point)
    footprint = battle.profiles[model].footprint
    if abs(left) * footprint.length > abs(ahead) * footprint.width:
        return Stat.SIDE
    return Stat.FRONT if ahead >= 0 else Stat.REAR
