"""The Thousand Sons, and their Minor Arcana."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Grant, Ignore, Modify, Save, Scope, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.movement.terms import IN_FLIGHT, JUMP_MOVEMENT, JUMPING
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.special_rules.legions.advanced_reactions import reaction_of
from wartable.rulesets.hh2.special_rules.legions.terms import (
    ABLAZE,
    FORESEEN,
    QUICKENED,
    UNNERVED,
    WARDED,
    Arcanum,
    Legion,
    LegionFact,
    LegionRoutine,
    already_has,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact, Timing
from wartable.rulesets.hh2.wound_terms import WoundAct

QUICKENING = 3
IMPROVABLE_SAVES = (5, 6)


@special_rule(Legion.THOUSAND_SONS.trait)
def cult_arcana() -> Effects:
    gifted = all_of(any_of(LegionFact.INFANTRY, LegionFact.CAVALRY), unless(LegionFact.ARTILLERY))
    return [Grant("Psyker Sub-type", when=gifted), *reaction_of(Legion.THOUSAND_SONS)]


@special_rule(Arcanum.ATHANAEN.value)
def athanaen() -> Effects:
    return [Trigger(FiringTiming.BEFORE_FIRING, Arcanum.ATHANAEN, scope=Scope.ANY)]


@special_rule(UNNERVED.name)
def unnerved() -> Effects:
    return [Modify(Stat.LD, add=-1, when=any_of(Fact.MORALE_CHECK, Fact.PINNING_TEST))]


@special_rule(Arcanum.CORVIDAE.value)
def corvidae() -> Effects:
    return [
        Trigger(FiringTiming.BEFORE_FIRING, Arcanum.CORVIDAE, scope=Scope.ANY),
        Trigger(FiringTiming.AFTER_TARGETING, LegionRoutine.FORGET_THE_VISION),
    ]


@special_rule(FORESEEN.name)
def foreseen() -> Effects:
    return [Allow(WoundAct.LOSE_A_CHOSEN_MODEL)]


@special_rule(Arcanum.PAVONI.value)
def pavoni() -> Effects:
    return [Trigger(Timing.BEFORE_MOVING, Arcanum.PAVONI)]


@special_rule(QUICKENED.name)
def quickened() -> Effects:
    """Jump packs set a model's Movement, and these inches come on top."""
    return [
        Modify(Stat.M, add=QUICKENING, when=LegionFact.GIFTED),
        Ignore(JUMPING.name, only=Stat.M, when=LegionFact.GIFTED),
        Modify(Stat.M, to=JUMP_MOVEMENT + QUICKENING, when=all_of(IN_FLIGHT, LegionFact.GIFTED)),
        Allow(Act.IGNORE_DIFFICULT_TERRAIN, when=LegionFact.GIFTED),
    ]


@special_rule(Arcanum.PYRAE.value)
def pyrae() -> Effects:
    return [Trigger(Timing.BEFORE_CHARGING, Arcanum.PYRAE)]


@special_rule(ABLAZE.name)
def ablaze() -> Effects:
    return [
        Grant("Hammer of Wrath (2)", when=LegionFact.GIFTED),
        Allow(AssaultAct.BURN_ON_IMPACT, when=LegionFact.GIFTED),
    ]


@special_rule(Arcanum.RAPTORA.value)
def raptora() -> Effects:
    return [Trigger(Timing.END_OF_PHASE, Arcanum.RAPTORA)]


@special_rule(WARDED.name)
def warded() -> Effects:
    improved = ((on - 1, all_of(already_has(INVULNERABLE, on), LegionFact.GIFTED)) for on in IMPROVABLE_SAVES)
    return [
        Save(INVULNERABLE, 6, when=LegionFact.GIFTED),
        *(Save(INVULNERABLE, on, when=has_one) for on, has_one in improved),
        Trigger(Timing.START_OF_TURN, LegionRoutine.LAPSE),
    ]
