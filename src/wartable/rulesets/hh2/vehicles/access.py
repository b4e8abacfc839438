"""Access Points, and the ground beside them."""

from collections.abc import Sequence

from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import Door, doors_in
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.vehicles.terms import Carriage
from wartable.table import placement
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Steps
from wartable.table.measure import Position


def doors(battle: HeresyBattle, transport: int, at: Position) -> list[Door]:
    """The Access Points of a Transport that stands somewhere. A base is one, all round."""
    profile = battle.profiles[transport]
    if battle.allows(transport, Carriage.OPEN_ALL_ROUND):
        return [Door("its base", profile.footprint.outline(at))]
    return doors_in(profile.footprint, at, profile.access)


def file_out(battle: HeresyBattle, unit: Unit, models: Sequence[int], spots: Floats, facing: float) -> Steps:
    """Places, in coherency, for as many of some models of a unit as fit on some spots."""
    return placement.file_out(march(battle, unit, 0.0), unit.id, models, [(0.0, spots)], facing)
