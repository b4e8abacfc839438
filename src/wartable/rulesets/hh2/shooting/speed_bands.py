"""What a Vehicle's speed does to its shooting."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile, WeaponType
from wartable.rulesets.hh2.shooting.flyers import is_zooming
from wartable.rulesets.hh2.shooting.guns import Gun, is_defensive
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import AIMED_IN_FLIGHT, ZOOMING

COMBAT_SPEED = "Combat Speed"
CRUISING_SPEED = "Cruising Speed"
AIMED_WHILE_ZOOMING = 4
_GREAT_GUNS = (WeaponType.ORDNANCE, WeaponType.DESTROYER)


class Use(NamedTuple):
    """A weapon that a model has fired in this attack, and whether at its full Ballistic Skill."""

    gun: Gun
    mode: WeaponProfile
    aimed: bool


class Handicap(NamedTuple):
    """The rule by which a weapon may not fire, or by which it fires only Snap Shots."""

    barred_by: str = ""
    snap_rule: str = ""


UNHAMPERED = Handicap()


def handicap(battle: HeresyBattle, gun: Gun, mode: WeaponProfile, facts: Facts, earlier: Sequence[Use]) -> Handicap:
    """What a model's speed does to a weapon, given those that it has already fired."""
    model = gun.model
    if Fact.MOVED not in facts or not is_armoured(battle, model):
        return UNHAMPERED
    if battle.allows(model, FiringAct.FIRE_AS_IF_STATIONARY, facts, mode):
        return UNHAMPERED
    aimed = sum(use.aimed for use in earlier)
    if is_zooming(battle, model):
        most = battle.value(model, AIMED_IN_FLIGHT, AIMED_WHILE_ZOOMING, facts)
        return Handicap(snap_rule=ZOOMING.name) if aimed >= most else UNHAMPERED
    if Fact.MOVED_OVER_HALF not in facts:
        is_free = battle.allows(model, FiringAct.FIRE_FREELY_AT_COMBAT_SPEED, facts, mode)
        return UNHAMPERED if is_free else _at_combat_speed(mode, earlier)
    if mode.type in _GREAT_GUNS:
        return Handicap(barred_by=CRUISING_SPEED)
    if rule := battle.forbids(model, FiringAct.FIRE_AT_CRUISING_SPEED, facts, mode):
        return Handicap(barred_by=rule) if earlier or not is_defensive(battle, gun, mode) else UNHAMPERED
    return Handicap(snap_rule=CRUISING_SPEED) if aimed else UNHAMPERED


def _at_combat_speed(mode: WeaponProfile, earlier: Sequence[Use]) -> Handicap:
    """One Ordnance or Destroyer weapon may fire, if every other weapon fires Snap Shots."""
    has_fired_one = any(use.mode.type in _GREAT_GUNS for use in earlier)
    if mode.type not in _GREAT_GUNS:
        return Handicap(snap_rule=COMBAT_SPEED) if has_fired_one else UNHAMPERED
    return Handicap(barred_by=COMBAT_SPEED) if has_fired_one or any(use.aimed for use in earlier) else UNHAMPERED
