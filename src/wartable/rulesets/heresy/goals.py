"""Where a unit that may be set down almost anywhere would like to be, for the suggestions made to its player."""

import math

import numpy as np

from wartable.engine.battle import Battle
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.table.measure import Point

_FRIENDS_ALREADY_THERE = 6.0


def goal_of(battle: Battle, unit: Unit) -> Point:
    """The Objective that most needs a unit: the one nearest the centre among those with the fewest friends by it."""
    friends = [model for each in battle.units_of(unit.player) if each is not unit for model in each.models]
    centre = table_centre(battle)

    def crowd(point: Point) -> tuple[int, float]:
        near = (battle.field.distances_to(point, 0.0, friends) <= _FRIENDS_ALREADY_THERE).sum() if friends else 0
        return int(near), math.dist(point, centre)

    return min((marker.point for marker in battle.state.markers), key=crowd, default=centre)


def grid(battle: Battle, pitch: float) -> list[Point]:
    """Points all over the table, so many inches apart."""
    xs, ys = (np.arange(pitch / 2, side, pitch).tolist() for side in (battle.table.width, battle.table.depth))
    return [(x, y) for x in xs for y in ys]


def nearest_first(points: list[Point], goal: Point) -> list[Point]:
    """Some points, in order of their distance from another."""
    return sorted(points, key=lambda point: math.dist(point, goal))


def enemy_models(battle: Battle, unit: Unit) -> list[int]:
    """The models on the table that are a unit's enemies."""
    return [model for enemy in battle.enemies_of(unit.player) for model in enemy.models]
