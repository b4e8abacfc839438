"""Flyers, their four arcs, and the arcs into which their weapons fire."""

import re
from enum import StrEnum

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Role, WeaponProfile
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.table.measure import bearing, within
from wartable.table.steering import turn_between

_HALF_AN_ARC = 45
_BOMB = re.compile(r"\bbom[bm]s?\b", re.IGNORECASE)
_TURRET = re.compile(r"\bturret", re.IGNORECASE)
_TAIL = re.compile(r"\b(tail|rear)\b", re.IGNORECASE)


class Arc(StrEnum):
    """A quarter of the circle round a Flyer."""

    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


def is_a_flyer(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit has the Flyer Battlefield Role."""
    return battle.unit_cards[unit.id].role == Role.FLYER


def arc_of(battle: Battle40k, model: int, other: int) -> Arc:
    """The arc of one model that holds the centre of another. A line between two arcs is not in the side one."""
    at = battle.field.position(model)
    degrees = abs(turn_between(at.facing, bearing(at.point, battle.field.position(other).point)))
    return Arc.FRONT if within(degrees, _HALF_AN_ARC) else Arc.REAR if within(180 - degrees, _HALF_AN_ARC) else Arc.SIDE


def arcs_of_fire(battle: Battle40k, model: int, mode: WeaponProfile) -> tuple[Arc, ...]:
    """Where a weapon can shoot in a dogfight, by its abilities or else its name. A bomb cannot at all."""
    if _BOMB.search(mode.name):
        return ()
    if battle.allows(model, Firing.ASTERN, weapon=mode) or _TAIL.search(mode.name):
        return (Arc.REAR,)
    is_a_turret = battle.allows(model, Firing.ALL_ROUND, weapon=mode) or _TURRET.search(mode.name)
    return tuple(Arc) if is_a_turret else (Arc.FRONT,)
