"""What one model's attack does on average, from the same data that the dice read."""

from typing import NamedTuple

from wartable.effects.attack import Wound
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.expected import expected_hits
from wartable.odds.memory import remembered
from wartable.odds.target import harms
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.defence import Cover, defence_of
from wartable.rulesets.hh3.attacks.foe import part_of
from wartable.rulesets.hh3.attacks.rolls import Penetration
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.titan_hits import critical_throws, meets_shields, strike_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans import condition, shields
from wartable.rulesets.hh3.titans.tables import Result, Strike, critical_roll

IN_GENERAL: Facts = frozenset({Fact.IN_GENERAL})
DEATH_THROES = 12
"""The Hull Points that it is as hard to take as it is to kill a Titan through a Profile that is already Crippled."""
_A_GLANCE = 0.6
_CRITICAL_WORTH = {
    Result.SUPERFICIAL_DAMAGE: 0.0,
    Result.STRUCTURAL_DAMAGE: 1.0,
    Result.SECONDARY_EXPLOSIONS: DEATH_THROES / 2,
    Result.REACTOR_FAILURE: DEATH_THROES,
}
"""These and a Glancing Hit are counted as so many Hull Points."""


class Mean(NamedTuple):
    """An attack's results against unhurt models of one kind."""

    lost: float
    """The Wounds or Hull Points that it takes, where no shield stands."""
    collapses: float = 0.0
    """The shields that it brings down, where there are enough."""


def typical(battle: Battle3e, aim: Aim) -> int:
    """A model of the commonest kind among those that are aimed at."""
    return aim.models[0] if aim.models else next(iter(battle.kinds(battle.units[aim.target])))


def mean_of(battle: Battle3e, attack: Attack3e, aim: Aim, cover: Cover | None = None) -> Mean:
    """What an attack does to a target, or to one model beneath a marker."""
    target, model = battle.units[aim.target], typical(battle, aim)
    is_crippled = battle.is_titan(target) and condition.is_crippled(battle, target, part_of(battle, aim))
    shield = _shield_armour(battle, target)

    def lost_to(wound: Wound) -> float:
        defence, most = defence_of(battle, model, wound, cover, IN_GENERAL), battle.profiles[model].wounds
        if is_crippled:
            strikes = ((strike_of(wound, damage), chance) for damage, chance in defence.damage_chances(wound))
            return defence.unsaved * sum(chance * _worth_of_a_critical(strike) for strike, chance in strikes)
        if AttackFact.GLANCING in wound.traits:
            return defence.unsaved * _A_GLANCE
        brought = sum(it * lost_to(each) for each, it in wound.brings.chances().items()) if wound.brings else 0.0
        return sum(it * (most - end.left + brought * end.unsaved) for end, it in harms(wound, defence, most).items())

    def work_out() -> Mean:
        lost = collapses = 0.0
        for test, hits in expected_hits(attack).items():
            lost += hits * sum(chance * lost_to(wound) for wound, chance in test.chances().items())
            if shield and isinstance(test, Penetration) and meets_shields(test):
                collapses += hits * sum(it * each.collapses for each, it in test.against(shield).chances().items())
        return Mean(lost, collapses)

    return remembered((attack, battle.profiles[model], battle.effects(model), cover, is_crippled, shield), work_out)


def _shield_armour(battle: Battle3e, unit: Unit) -> int:
    return shields.shield_armour(battle, unit) if battle.is_vehicle(unit) and shields.shields_up(battle, unit) else 0


def _worth_of_a_critical(strike: Strike) -> float:
    throws = critical_throws(critical_roll(strike))
    return sum(_CRITICAL_WORTH[result] * ways for result, ways in throws.items()) / throws.total()
