"""What an attack is expected to be worth, in points, from the same data that the dice read."""

from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.expected import expected_wounds
from wartable.odds.memory import remembered
from wartable.rulesets.hh2.attack_data import blast_diameter
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.odds.victims import victim
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.terms import Fact

IN_GENERAL: Facts = frozenset({Fact.IN_GENERAL})
CROWD = 5
"""A marker is guessed to cover no more of a unit for its being larger than this."""
_TYPICAL_TEMPLATE_HITS = 2.5
_BLAST_HITS_AN_INCH = 0.55
_ON_TARGET = 0.55


def typical(battle: HeresyBattle, unit: Unit) -> int:
    """A model of the commonest kind in a unit."""
    return next(iter(battle.kinds(unit)))


def likeness(battle: HeresyBattle, model: int) -> object:
    """All that an estimate in general can know of a model."""
    return battle.profiles[model], battle.effects(model)


def crowd(unit: Unit) -> int:
    """How many of a unit's models a marker has a chance to cover."""
    return min(len(unit.models), CROWD)


def points_a_wound(battle: HeresyBattle, unit: Unit) -> float:
    """A unit's points, spread over the Wounds that it started with."""
    return battle.datasheets[unit.id].points_a_wound


def worth(battle: HeresyBattle, unit: Unit) -> float:
    """The points' worth of the Wounds that a unit has left."""
    models = battle.models
    return battle.datasheets[unit.id].points_a_wound * sum([models[model].wounds for model in unit.models])


def harm(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, attack: Attack, target: Unit, *, beneath: int | None = None
) -> float:
    """The points that one model's attack is expected to destroy of a unit in the open."""
    hits = typical_hits(battle, model, weapon, crowd(target)) if beneath is None else beneath
    return wounds_dealt(battle, attack, typical(battle, target)) * hits * points_a_wound(battle, target)


def wounds_dealt(battle: HeresyBattle, attack: Attack, struck: int) -> float:
    """The Wounds that an attack is expected to take from models like one, in the open. A marker hits one of them."""

    def work_out() -> float:
        return expected_wounds(attack, victim(battle, struck, None, IN_GENERAL, unhurt=True))

    return remembered((attack, likeness(battle, struck)), work_out)


def typical_hits(battle: HeresyBattle, model: int, weapon: WeaponProfile, among: int) -> float:
    """A guess at how many of a crowd are beneath a marker; 1 for a weapon that has none."""
    if weapon.template:
        return min(among, _TYPICAL_TEMPLATE_HITS)
    if diameter := blast_diameter(battle, model, weapon):
        return min(among * _ON_TARGET, diameter * _BLAST_HITS_AN_INCH)
    return 1.0
