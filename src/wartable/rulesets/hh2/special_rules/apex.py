"""Grav-mines, Sunken Bastions, and what a Dropship Hulk may give to those inside it."""

from wartable.effects.conditions import Not, all_of
from wartable.effects.vocabulary import Allow, Effects, Forbid, Reroll, Roll, Save, Trait, Trigger
from wartable.rulesets.hh2.apex.terms import (
    FRESH_MUNITIONS,
    HULK_SHIELDS,
    MINEFIELD,
    SUNKEN_BASTION,
    ApexRoutine,
    in_the_hulk,
)
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Fact, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import DamageAct


@special_rule(MINEFIELD.name)
def grav_mines() -> Effects:
    return [
        Trigger(Timing.AFTER_MOVING, ApexRoutine.TREAD_ON_A_MINE),
        Trigger(Timing.END_OF_PHASE, ApexRoutine.STAND_ON_A_MINE),
    ]


@special_rule(FRESH_MUNITIONS.name)
def fresh_munitions() -> Effects:
    return [Reroll(Roll.HIT, when=Fact.SHOOTING), Trigger(FiringTiming.AFTER_SHOOTING, ApexRoutine.SPEND_MUNITIONS)]


@special_rule(HULK_SHIELDS)
def hulk_shields(hulk: int) -> Effects:
    from_outside = f"shots from outside Dropship Hulk {hulk}"
    return [
        Trait(from_outside, when=all_of(Fact.SHOOTING, Not(in_the_hulk(hulk)))),
        Save(INVULNERABLE, 3, when=all_of(from_outside, in_the_hulk(hulk))),
    ]


@special_rule(SUNKEN_BASTION)
def sunken_bastion() -> Effects:
    return [Forbid(DamageAct.ROLL_ON_THE_TABLE), Allow(DamageAct.SHATTER), Forbid(AssaultAct.BE_CHARGED)]
