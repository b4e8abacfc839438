"""What attacks are expected to be worth, in points."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeAlias

from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.defence import cover_of
from wartable.rulesets.hh3.attacks.foe import part_of
from wartable.rulesets.hh3.attacks.hazards import hazard_of
from wartable.rulesets.hh3.attacks.means import DEATH_THROES, IN_GENERAL, Mean, mean_of, typical
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.shooting.terms import FiringQuantity
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, shields

Use: TypeAlias = tuple[int, WeaponProfile, Facts]
"""A model's attack with one weapon."""

A_SHIELD = 2.0
"""The Hull Points that a void shield is guessed to save."""
_RESTORED_IN_TIME = 0.5
"""For each shield that still stands, the odds that a fallen one is restored before anything has got through."""
_STILL_STANDING = 0.6
"""The share of its points that a Titan is worth with no Hull Points left, since it still fights."""
_DEADLINESS = {Part.LEGS: 1.0, Part.HEAD: 0.85, Part.CARRIAGE: 0.8, Part.GUN: 0.6, Part.CARAPACE: 0.45, Part.ARMS: 0.4}
"""The share of a Titan's worth that can be taken through each Profile. Some never kill it, however badly hurt."""
_TURNED_OUT = 0.3
"""What a neutral Building is worth, as a share of its occupants' worth."""
_BENEATH_A_SQUARE_INCH = 0.12
_BENEATH_AN_INCH_OF_TEMPLATE = 0.35
_SCATTERS_BACK = 1.25
"""A Blast that misses a Titan often lands on it still."""
_SCATTERS_ONTO = 0.15
"""The chance that a Blast strays onto a unit that is just clear of it."""
_FURTHEST_SCATTER = 6


def worth(battle: Battle3e, unit: Unit) -> float:
    """The points' worth of what is left of a unit."""
    if battle.is_neutral(unit):
        return _TURNED_OUT * sum(worth(battle, each) for model in unit.models for each in battle.passengers(model))
    sheets, cards = battle.datasheets, battle.model_cards
    left = sum([sheets[cards[model].unit].points_a_wound * battle.models[model].wounds for model in unit.models])
    if unit.models and battle.is_titan(unit):
        return left + _STILL_STANDING * (sheets[unit.id].points_a_wound * cards[unit.models[0]].wounds - left)
    return left


def state_of(battle: Battle3e, unit: Unit) -> Hashable:
    """What an attack reads of a unit's damage, beyond its models and statuses."""
    if not battle.is_vehicle(unit):
        return sum([battle.models[each].wounds for each in unit.models])
    model, standing = battle.models[unit.models[0]], shields.shields_up(battle, unit)
    if battle.is_titan(unit):
        return tuple(battle.parts_left(model).values()), standing, shields.shield_armour(battle, unit)
    return model.wounds, standing, standing and shields.shield_armour(battle, unit)


def shooting_harm(battle: Battle3e, unit: Unit, aim: Aim, shots: Iterable[Use]) -> float:
    """The points that some of a unit's shots destroy. They allow for cover, unless they are judged in general."""
    if not (battle.units[aim.target].models and unit.models):
        return 0.0
    alike = _alike(battle, shots).items()
    return priced(
        battle, aim, [(shot_mean(battle, model, it, aim, facts), count) for (model, it, facts), count in alike]
    )


def stray_harm(battle: Battle3e, unit: Unit, aim: Aim, shot: Use) -> float:
    """The points that a Blast is guessed to destroy among the firer's friends, by covering them or by scattering."""
    model, weapon, _ = shot
    if not (radius := battle.value(model, FiringQuantity.BLAST, 0, IN_GENERAL, weapon) / 2):
        return 0.0
    points, harm = [battle.field.position(each).point for each in battle.units[aim.target].models], 0.0
    for friend in battle.units_of(unit.player):
        clear = max(battle.field.gaps_to((point,), friend.models).min() for point in points[:: len(points) - 1 or 1])
        chance = 1.0 if clear < radius else _SCATTERS_ONTO * (1 - (clear - radius) / _FURTHEST_SCATTER)
        harm += chance * shooting_harm(battle, unit, Aim(friend.id), [shot]) if chance > 0 else 0.0
    return float(harm)


def melee_harm(battle: Battle3e, unit: Unit, aim: Aim, blows: Iterable[Use]) -> float:
    """The points that some of a unit's blows destroy."""
    if not (battle.units[aim.target].models and unit.models):
        return 0.0
    alike = _alike(battle, blows).items()
    attacks = ((attack_of(battle, model, weapon, aim, facts), count) for (model, weapon, facts), count in alike)
    return priced(battle, aim, [(mean_of(battle, attack, aim), count) for attack, count in attacks])


def blow_harm(battle: Battle3e, aim: Aim, blow: Blow, hits: float) -> float:
    """The points that some automatic hits destroy."""
    if not battle.units[aim.target].models:
        return 0.0
    return priced(battle, aim, [(mean_of(battle, hazard_of(battle, aim, blow, IN_GENERAL), aim), hits)])


def shot_mean(
    battle: Battle3e, model: int, weapon: WeaponProfile, aim: Aim, facts: Facts, inches: float | None = None
) -> Mean:
    """What one model's shooting does with one weapon, with a guess at the models beneath its marker."""
    if not battle.units[aim.target].models:
        return Mean(0.0)
    cover = None if Fact.IN_GENERAL in facts else cover_of(battle, typical(battle, aim))
    mean = mean_of(battle, attack_of(battle, model, weapon, aim, facts, inches=inches), aim, cover)
    beneath = _beneath(battle, model, weapon, battle.units[aim.target])
    return mean if beneath == 1 else Mean(mean.lost * beneath, mean.collapses * beneath)


def priced(battle: Battle3e, aim: Aim, means: Iterable[tuple[Mean, float]]) -> float:
    """The points' worth of some attacks, each made so many times. The lightest are spent on any shields first."""
    target = battle.units[aim.target]
    standing = left = float(shields.shields_up(battle, target)) if battle.is_vehicle(target) else 0.0
    lost = 0.0
    for mean, times in sorted(means, key=lambda each: _cost_of_a_shield(each[0])) if standing else means:
        if not left or (mean.lost and not mean.collapses):
            lost += mean.lost * times
        elif collapses := mean.collapses * times:
            lost, left = lost + mean.lost * times * max(0.0, 1 - left / collapses), max(0.0, left - collapses)
    lost += A_SHIELD * (standing - left) / (1 + _RESTORED_IN_TIME * left)
    if battle.is_titan(target):
        part = part_of(battle, aim)
        life = A_SHIELD * standing + condition.hull_points(battle, target, part) + DEATH_THROES
        return _DEADLINESS[part] * worth(battle, target) * min(1.0, lost / life)
    if battle.is_neutral(target):
        return worth(battle, target) * min(1.0, lost / max(1, battle.models[target.models[0]].wounds))
    price = battle.datasheets[battle.own_unit(typical(battle, aim)).id].points_a_wound
    most = price * sum(battle.models[model].wounds for model in aim.models) if aim.models else worth(battle, target)
    return min(most, price * lost)


def _alike(battle: Battle3e, uses: Iterable[Use]) -> Counter[Use]:
    """The first model of each kind stands for the rest."""
    first: dict[object, int] = {}
    return Counter((first.setdefault(battle.kind(model), model), weapon, facts) for model, weapon, facts in uses)


def _cost_of_a_shield(mean: Mean) -> float:
    return mean.lost / mean.collapses if mean.collapses else 0.0


def _beneath(battle: Battle3e, model: int, weapon: WeaponProfile, target: Unit) -> float:
    if weapon.template:
        return min(len(target.models), weapon.max_range * _BENEATH_AN_INCH_OF_TEMPLATE)
    diameter = battle.value(model, FiringQuantity.BLAST, 0, IN_GENERAL, weapon)
    if diameter and battle.is_titan(target):
        return _SCATTERS_BACK
    return min(len(target.models), 1 + _BENEATH_A_SQUARE_INCH * diameter**2)
