"""Shooting in a Zone Mortalis."""

from wartable.effects.conditions import all_of, any_of
from wartable.effects.vocabulary import Allow, Effects, Ignore, ModifyRoll, Roll, Trigger
from wartable.rulesets.hh2.mortalis.fire_terms import (
    FIRESTORM,
    IN_HAZARDOUS_DEBRIS,
    LEAKING,
    NO_INDIRECT_FIRE,
    SHAKE_THE_ROOF,
    TREACHEROUS_FOOTING,
    TREMORS,
    UNSTABLE,
    TankRoutine,
)
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Timing


@special_rule(FIRESTORM)
def firestorm_and_shrapnel() -> Effects:
    return [ModifyRoll(Roll.WOUND, 1, when=any_of(Fact.BLAST, Fact.TEMPLATE))]


@special_rule(NO_INDIRECT_FIRE)
def no_indirect_fire() -> Effects:
    return [Ignore("Barrage", only=FiringAct.FIRE_UNSEEN)]


@special_rule(TREACHEROUS_FOOTING)
def treacherous_footing() -> Effects:
    return [ModifyRoll(Roll.HIT, -1, when=all_of(Fact.SHOOTING, IN_HAZARDOUS_DEBRIS))]


@special_rule(UNSTABLE.name)
def unstable_environment() -> Effects:
    return [Allow(SHAKE_THE_ROOF)]


@special_rule(TREMORS.name)
def structural_tremors() -> Effects:
    return [ModifyRoll(Roll.HIT, -1, when=Fact.SHOOTING)]


@special_rule(LEAKING.name)
def leaking_promethium() -> Effects:
    return [Trigger(Timing.START_OF_PHASE, TankRoutine.LEAK)]
