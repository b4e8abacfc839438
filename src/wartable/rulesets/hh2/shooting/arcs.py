"""The Firing Arcs of a Vehicle's mounts, and the facing that a firer attacks."""

from functools import cache

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Mount, Stat
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.rulesets.hh2.vehicles.facings import facing_towards
from wartable.table.footprints import Footprint, Shape
from wartable.table.measure import TOLERANCE, Outline, bearing, offset, placed, rectangle

_HORIZON = 400.0
"""Inches: further than across any table."""


def in_arc(battle: HeresyBattle, model: int, mount: Mount, targets: dict[int, float]) -> dict[int, float]:
    """Those of some models, with their distances, that are at least partly in the Firing Arc of a mount."""
    if mount is Mount.NONE or not targets:
        return targets
    sectors = _sectors(battle.profiles[model].footprint).get(mount)
    if sectors is None:
        return targets
    at, models = battle.field.position(model), list(targets)
    gaps = [battle.field.gaps_to(placed(sector, at.point, at.facing), models) for sector in sectors]
    return {each: targets[each] for index, each in enumerate(models) if any(gap[index] < -TOLERANCE for gap in gaps)}


def facing_attacked(battle: HeresyBattle, firer: int, vehicle: int) -> Stat:
    """The facing of a Vehicle that a firer stands in; the weaker, if it stands in two."""
    firer = vantage(battle, firer)
    at, footprint = battle.field.position(firer), battle.profiles[firer].footprint
    if footprint.shape is Shape.ROUND:
        ahead = bearing(at.point, battle.field.position(vehicle).point)
        rim: Outline = tuple(offset(at.point, ahead + turn, footprint.radius) for turn in (90, -90))
    else:
        rim = footprint.outline(at)
    facings = (facing_towards(battle, vehicle, point) for point in (at.point, *rim))
    return min(facings, key=lambda facing: battle.stat(vehicle, facing))


def arcs_of(battle: HeresyBattle, model: int, mount: Mount) -> list[Outline]:
    """The polygons that make up a mount's Firing Arc on the table; none if it fires all round."""
    at = battle.field.position(model)
    return [placed(sector, at.point, at.facing) for sector in _sectors(battle.profiles[model].footprint).get(mount, ())]


@cache
def _sectors(hull: Footprint) -> dict[Mount, tuple[Outline, ...]]:
    """The polygons that make up each limited arc, about a hull at the origin that faces along x."""
    scale = _HORIZON / min(hull.length, hull.width)
    x, y, centre = hull.length * scale, hull.width * scale, (0.0, 0.0)
    front, rear = (centre, (x, -y), (x, y)), (centre, (-x, y), (-x, -y))
    left, right = (centre, (x, y), (-x, y)), (centre, (-x, -y), (x, -y))
    return {
        Mount.HULL_FRONT: (front,),
        Mount.HULL_REAR: (rear,),
        Mount.HULL_LEFT: (left,),
        Mount.HULL_RIGHT: (right,),
        Mount.HULL_SIDE: (left, right),
        Mount.ARM: (front, left, right),
        Mount.CENTRELINE: (rectangle(0.0, -hull.width / 2, _HORIZON, hull.width / 2),),
        Mount.SPONSON_LEFT: (rectangle(-_HORIZON, 0.0, _HORIZON, _HORIZON),),
        Mount.SPONSON_RIGHT: (rectangle(-_HORIZON, -_HORIZON, _HORIZON, 0.0),),
    }
