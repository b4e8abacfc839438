"""What standards and voxes must know of a model's Leadership."""

from wartable.effects.conditions import Near
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import is_true, model_fact, numbered_fact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.injuries import SHAKEN_BY
from wartable.rulesets.hh2.special_rules.standards import COHORTS_LEADERSHIP, COHORTS_VEXILLA, STANDARD_REACH
from wartable.rulesets.hh2.wargear_terms import GearAct, GearFact, leadership_is, vox_lends


@model_fact(GearFact.LEGIONARY)
def _is_a_legionary(battle: HeresyBattle, model: int) -> bool:
    return any(rule.startswith("Legiones Astartes") for rule in battle.profiles[model].rules)


@numbered_fact(leadership_is)
def _has_leadership(battle: HeresyBattle, model: int, value: int) -> bool:
    return battle.printed(model, Stat.LD) == value


@numbered_fact(vox_lends)
def _is_lent(battle: HeresyBattle, model: int, more: int) -> bool:
    """A vox makes up only what a standard nearby has not, since either replaces the model's own Leadership."""
    unit, own = battle.unit_of(model), battle.printed(model, Stat.LD)
    lent = [
        battle.printed(officer, Stat.LD) - (SHAKEN_BY.of(battle.models[officer]) or 0)
        for other in battle.units
        if other is not unit and other.player == unit.player and battle.allows(other, GearAct.GIVE_VOX_ORDERS)
        for officer in battle.kinds(other)
    ]
    if _is_by_a_cohorts_vexilla(battle, model):
        own = max(own, COHORTS_LEADERSHIP)
    return max(lent, default=0) == own + more


def _is_by_a_cohorts_vexilla(battle: HeresyBattle, model: int) -> bool:
    return is_true(battle, model, Near(STANDARD_REACH, COHORTS_VEXILLA, enemy=False))
