"""What an attack is expected to be worth, in points, from the same data that the dice read."""

from collections.abc import Callable
from typing import TypeVar

from wartable.effects.attack import Attack
from wartable.engine.state import Unit
from wartable.odds.expected import expected_wounds
from wartable.rulesets.hh2.attack_data import blast_diameter
from wartable.rulesets.hh2.battle import Facts, HeresyBattle
from wartable.rulesets.hh2.odds.victims import victim
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.terms import Fact

IN_GENERAL: Facts = frozenset({Fact.IN_GENERAL})
POINTS_A_WOUND = 10.0
"""For a list that gives no points."""
CROWD = 5
"""A marker is guessed to cover no more of a unit for its being larger than this."""
_TYPICAL_TEMPLATE_HITS = 2.5
_BLAST_HITS_AN_INCH = 0.55
_ON_TARGET = 0.55
_MOST_REMEMBERED = 100_000

_Estimate = TypeVar("_Estimate")


def remembered(battle: HeresyBattle, key: object, work_out: Callable[[], _Estimate]) -> _Estimate:
    """An estimate that depends on nothing but its key."""
    estimate: _Estimate | None = battle.estimates.get(key)
    if estimate is None:
        if len(battle.estimates) >= _MOST_REMEMBERED:
            battle.estimates.clear()
        estimate = battle.estimates[key] = work_out()
    return estimate


def typical(battle: HeresyBattle, unit: Unit) -> int:
    """A model of the commonest kind in a unit."""
    return next(iter(battle.kinds(unit)))


def likeness(battle: HeresyBattle, model: int) -> object:
    """All that an estimate in general can know of a model."""
    return battle.profiles[model], battle.effects(model)


def points_a_wound(battle: HeresyBattle, unit: Unit) -> float:
    """A unit's points, spread over the Wounds that it started with."""

    def work_out() -> float:
        wounds = sum(card.wounds for card in battle.model_cards if card.unit == unit.id)
        return battle.unit_cards[unit.id].points / wounds or POINTS_A_WOUND

    return remembered(battle, ("points a wound", unit.id), work_out)


def worth(battle: HeresyBattle, unit: Unit) -> float:
    """The points' worth of the Wounds that a unit has left."""
    return points_a_wound(battle, unit) * sum(battle.models[model].wounds for model in unit.models)


def harm(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, attack: Attack, target: Unit, *, beneath: int | None = None
) -> float:
    """The points that one model's attack is expected to destroy of a unit in the open."""
    struck = typical(battle, target)

    def work_out() -> float:
        unhurt = victim(battle, struck, None, IN_GENERAL, unhurt=True)
        return expected_wounds(attack, unhurt)

    wounds = remembered(battle, (attack, likeness(battle, struck)), work_out)
    hits = beneath if beneath is not None else _typical_hits(battle, model, weapon, target)
    return wounds * hits * points_a_wound(battle, target)


def _typical_hits(battle: HeresyBattle, model: int, weapon: WeaponProfile, target: Unit) -> float:
    """A guess at the models beneath a marker; 1 for a weapon that has none."""
    crowd = min(len(target.models), CROWD)
    if weapon.template:
        return min(crowd, _TYPICAL_TEMPLATE_HITS)
    if diameter := blast_diameter(battle, model, weapon):
        return min(crowd * _ON_TARGET, diameter * _BLAST_HITS_AN_INCH)
    return 1.0
