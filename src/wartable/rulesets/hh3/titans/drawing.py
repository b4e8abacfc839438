"""A Titan's Firing Arcs and ranges, as they are drawn on the table."""

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine.picture import Overlay
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Weapon
from wartable.rulesets.hh3.titans import arcs, condition
from wartable.table.drawn import outlines_of

_DRAWN_TO = {"Front": 18.0, "Rear": 18.0, "Boresight": 48.0}


def arcs_of(battle: Battle3e, titan: Unit) -> list[Overlay]:
    """Each arc that a Titan has a weapon in, and the ground that each weapon reaches."""
    model, table = titan.models[0], shapely.box(0, 0, battle.table.width, battle.table.depth)
    at = battle.field.position(model)
    feet = shapely.Polygon(battle.profiles[model].footprint.outline(at))
    weapons = [each for each in battle.profiles[model].weapons if not condition.is_broken(titan, each)]

    def ground(weapon: Weapon, inches: float) -> BaseGeometry:
        reach = feet.buffer(inches) & table
        return reach & shapely.Polygon(arcs.arc_outline(weapon, at)) if arcs.arc_name(weapon) else reach

    def drawn(kind: str, shape: BaseGeometry, label: str) -> list[Overlay]:
        return [Overlay(kind, outline, label, titan.player) for outline in outlines_of(shape)]

    overlays = []
    for name, weapon in {arcs.arc_name(each): each for each in weapons if arcs.arc_name(each)}.items():
        overlays += drawn("facing", ground(weapon, _DRAWN_TO[name]), f"{name} Arc")
    for weapon in weapons:
        too_near = feet.buffer(arcs.blind_within(battle, model, weapon))
        for mode in weapon.ranged_modes:
            overlays += drawn("reach", ground(weapon, mode.max_range) - too_near, mode.name)
    return overlays
