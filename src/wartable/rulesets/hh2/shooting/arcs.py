"""The Firing Arcs of a Vehicle's mounts, and the facing that a firer attacks."""

from itertools import compress

from wartable.rulesets.heresy.hulls import Sector, extremes, outlines, partly_within
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Mount, Stat
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.rulesets.hh2.vehicles.facings import facing_towards
from wartable.table.measure import Outline

_SECTORS = {
    Mount.HULL_FRONT: (Sector.FRONT,),
    Mount.HULL_REAR: (Sector.REAR,),
    Mount.HULL_LEFT: (Sector.LEFT,),
    Mount.HULL_RIGHT: (Sector.RIGHT,),
    Mount.HULL_SIDE: (Sector.LEFT, Sector.RIGHT),
    Mount.ARM: (Sector.FRONT, Sector.LEFT, Sector.RIGHT),
    Mount.CENTRELINE: (Sector.CENTRELINE,),
    Mount.SPONSON_LEFT: (Sector.LEFT_HALF,),
    Mount.SPONSON_RIGHT: (Sector.RIGHT_HALF,),
}


def in_arc(battle: HeresyBattle, model: int, mount: Mount, targets: dict[int, float]) -> dict[int, float]:
    """Those of some models, with their distances, that are at least partly in the Firing Arc of a mount."""
    if mount not in _SECTORS or not targets:
        return targets
    return dict(compress(targets.items(), partly_within(battle.field, arcs_of(battle, model, mount), list(targets))))


def facing_attacked(battle: HeresyBattle, firer: int, vehicle: int) -> Stat:
    """The facing of a Vehicle that a firer stands in; the weaker, if it stands in two."""
    points = extremes(battle.field, vantage(battle, firer), vehicle)
    facings = (facing_towards(battle, vehicle, point) for point in points)
    return min(facings, key=lambda facing: battle.stat(vehicle, facing))


def arcs_of(battle: HeresyBattle, model: int, mount: Mount) -> list[Outline]:
    """The polygons that make up a mount's Firing Arc on the table; none if it fires all round."""
    return outlines(battle.field, model, _SECTORS.get(mount, ()))
