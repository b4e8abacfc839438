"""A Titan's Firing Arcs, which are drawn from its centre, and the ground too near its feet for some weapons."""

from collections.abc import Sequence

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.heresy.hulls import HORIZON, as_seen_from, partly_within
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Mount, Weapon
from wartable.rulesets.hh3.titan_profiles import TitanClass
from wartable.rulesets.hh3.titans.condition import ARMS, is_strategic
from wartable.table.kernels.layout import Flags
from wartable.table.measure import Outline, Position, placed, rectangle, within

RULE = "Titan Firing Arcs"
BORESIGHT_WIDTH = 6.0
CARAPACE_BLIND = 12.0
ARM_BLIND = 6.0
DEAD_AHEAD = 0.5
"""Inches either side of a Titan's centre line, within which neither of its arms is plainly the nearer."""
_FRONT = rectangle(0, -HORIZON, HORIZON, HORIZON)
_REAR = rectangle(-HORIZON, -HORIZON, 0, HORIZON)
_CORRIDOR = rectangle(0, -BORESIGHT_WIDTH / 2, HORIZON, BORESIGHT_WIDTH / 2)
_ARCS: dict[Mount, tuple[str, Outline]] = {
    **dict.fromkeys((Mount.FRONT, Mount.HULL_FRONT, *ARMS), ("Front", _FRONT)),
    **dict.fromkeys((Mount.REAR, Mount.HULL_REAR), ("Rear", _REAR)),
    **dict.fromkeys((Mount.BORESIGHT, Mount.CENTRELINE), ("Boresight", _CORRIDOR)),
}


def arc_name(weapon: Weapon) -> str:
    """'Front', 'Rear' or 'Boresight'; empty for a weapon that fires all round."""
    return _ARCS[weapon.mount][0] if weapon.mount in _ARCS else ""


def arc_outline(weapon: Weapon, at: Position) -> Outline:
    """A weapon's arc on the table, with its Titan standing somewhere. The weapon is not one that fires all round."""
    return placed(_ARCS[weapon.mount][1], at.point, at.facing)


def in_arc(battle: Battle3e, model: int, weapon: Weapon, targets: Sequence[int], at: Position | None = None) -> Flags:
    """For each of some models, whether any of it is in a weapon's arc, with the Titan where it is or `at`."""
    if weapon.mount not in _ARCS:
        return np.ones(len(targets), dtype=np.bool_)
    return partly_within(battle.field, [arc_outline(weapon, at or battle.field.position(model))], targets)


def blind_within(battle: Battle3e, model: int, weapon: Weapon) -> float:
    """How far from a Titan's feet every model of a weapon's target must be; 0 if it has no such limit."""
    if battle.profiles[model].titan_class is TitanClass.SCOUT:
        return 0.0
    if weapon.mount is Mount.CARAPACE:
        return CARAPACE_BLIND
    return ARM_BLIND if weapon.mount in ARMS and is_strategic(weapon) else 0.0


def why_not(battle: Battle3e, model: int, weapon: Weapon, target: Unit) -> str:
    """Why a Titan's weapon does not bear on a unit, as words that follow the unit's name; empty if it does."""
    blind = blind_within(battle, model, weapon)
    if blind and within(battle.gap([model], target.models), blind):
        return f'is within {blind:g}" of the Titan, too near for its {weapon.name}'
    if not in_arc(battle, model, weapon, target.models).any():
        return f"is outside the {arc_name(weapon)} Arc of the Titan's {weapon.name}"
    return ""


def nearer_arm(battle: Battle3e, titan: Unit, other: Unit) -> Mount | None:
    """The arm on the side of a unit's nearest model; None if that model is dead ahead or astern."""
    nearest = other.models[int(battle.field.gaps(titan.models, other.models).argmin())]
    _, to_the_left = as_seen_from(battle.field, titan.models[0], battle.field.position(nearest).point)
    if abs(to_the_left) <= DEAD_AHEAD:
        return None
    return Mount.ARM_LEFT if to_the_left > 0 else Mount.ARM_RIGHT
