"""Which units go well together, for the suggestions made to a player who is forming up an army."""

import math

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import all_may, is_independent
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import ModelProfile, Stat, WeaponType
from wartable.rulesets.hh2.vehicles.transports import may_carry

_LIKE_SPEED = 2
_NO_SAVE = 7
_SHORT_CUTS = Arrival.DEEP_STRIKE, Arrival.OUTFLANK, Going.JUMP


def fitness(battle: HeresyBattle, character: Unit, host: Unit) -> tuple[bool, bool, bool, bool, float]:
    """Best is a sturdy squad of fighters, of like speed, with no character yet, that this one would not hold back."""
    pace, own_pace = (battle.majority(unit.models, Stat.M) for unit in (host, character))
    return (
        not is_independent(battle, host),
        abs(pace - own_pace) <= _LIKE_SPEED,
        not holds_back(battle, character, host),
        not battle.allows(host, Company.COME_AND_GO),
        worth_in_a_fight(battle, host) / math.sqrt(len(host.models)),
    )


def holds_back(battle: HeresyBattle, character: Unit, host: Unit) -> bool:
    """Whether a character would cost a unit its short cut to the enemy, or the room in its Dedicated Transport."""
    if any(all_may(battle, host, act) and not all_may(battle, character, act) for act in _SHORT_CUTS):
        return True
    together = Unit(host.id, host.player, host.models + character.models)
    transports = (model for unit in battle.units if battle.parent(unit) is host for model in unit.models)
    return any(may_carry(battle, model, host) and not may_carry(battle, model, together) for model in transports)


def has_a_short_cut(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit has a way of its own to get at the enemy quickly."""
    return any(all_may(battle, unit, act) for act in _SHORT_CUTS)


def worth_in_a_fight(battle: HeresyBattle, unit: Unit) -> float:
    """A rough measure, for ordering suggestions, of how hard a unit is to kill and how well it fights."""
    return sum(_worth(battle.profiles[model]) for model in unit.models)


def _worth(profile: ModelProfile) -> float:
    stats = profile.characteristics
    armed = any(mode.type is WeaponType.MELEE for weapon in profile.weapons for mode in weapon.modes)
    sturdiness = stats[Stat.W] * stats[Stat.T] / ((profile.armour_save or _NO_SAVE) - 0.5)
    return sturdiness * (stats[Stat.A] + armed) * stats[Stat.WS]
