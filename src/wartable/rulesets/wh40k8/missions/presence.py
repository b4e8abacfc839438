"""Which units are in the battle, and where."""

from functools import lru_cache

import shapely

from wartable.engine.missions.maps import own_zone
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.terms import DEPARTED, LEFT_OUT
from wartable.table.battlefield import Battlefield
from wartable.table.measure import TOLERANCE, Outline, Point, centre_of
from wartable.table.zones import Zone

WELL_INSIDE = 5.0


def army(battle: Battle40k, player: int) -> list[Unit]:
    """A player's units that are still in the battle: on the table, embarked or in reserve."""
    left = (unit for unit in battle.units if unit.player == player and unit.models)
    return [unit for unit in left if not (LEFT_OUT.on(unit) or DEPARTED.on(unit))]


def foes(battle: Battle40k, player: int) -> list[Unit]:
    """The same, of all a player's opponents."""
    return [unit for enemy in battle.opponents(player) for unit in army(battle, enemy)]


def models_of(units: list[Unit]) -> list[int]:
    """All the models that some units have left."""
    return [model for unit in units for model in unit.models]


def enemy_zone(battle: Battle40k, player: int) -> Zone:
    """The deployment zone of a player's opponent."""
    return own_zone(battle, battle.opponents(player)[0])


def is_within(battle: Battle40k, unit: Unit, zone: Zone) -> bool:
    """Whether any part of a unit is in a zone."""
    return bool(battle.field.gaps_to(zone.outline, unit.models).min() <= TOLERANCE)


def is_wholly_within(battle: Battle40k, unit: Unit, zone: Zone) -> bool:
    """Whether every part of every model of a unit is in a zone."""
    return battle.field.measured(_are_wholly_within, tuple(unit.models), zone.outline)


def has_a_model_within(battle: Battle40k, unit: Unit, zone: Zone) -> bool:
    """Whether every part of at least one model of a unit is in a zone."""
    return any(battle.field.measured(_are_wholly_within, (model,), zone.outline) for model in unit.models)


def _are_wholly_within(field: Battlefield, models: tuple[int, ...], outline: Outline) -> bool:
    area = shapely.Polygon(outline)
    if not all(shapely.intersects_xy(area, *field.position(model).point) for model in models):
        return False
    sides = list(zip(outline, (*outline[1:], outline[0]), strict=True))
    return bool(field.gaps_along(sides, models, within=1.0).min() >= -TOLERANCE)


def way_in(battle: Battle40k, zone: Zone, start: Point | None = None) -> Point:
    """The point well inside a zone that is nearest another: by default, the centre of the table."""
    return _nearest(_heart(zone.outline), start or table_centre(battle)) or centre_of(zone.outline)


def way_out(battle: Battle40k, zone: Zone, start: Point) -> Point:
    """The point well outside a zone that is nearest another."""
    table = shapely.box(0, 0, battle.table.width, battle.table.depth)
    return _nearest(table.difference(shapely.Polygon(zone.outline).buffer(WELL_INSIDE)), start) or table_centre(battle)


@lru_cache(maxsize=8)
def _heart(outline: Outline) -> shapely.Polygon:
    return shapely.Polygon(outline).buffer(-WELL_INSIDE)


def _nearest(area: shapely.Geometry, point: Point) -> Point | None:
    if shapely.is_empty(area):
        return None
    x, y = shapely.shortest_line(area, shapely.Point(point)).coords[0]
    return round(x, 3), round(y, 3)
