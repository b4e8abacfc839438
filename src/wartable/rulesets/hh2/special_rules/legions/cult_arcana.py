"""The Thousand Sons, and their Minor Arcana."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Effects, Grant, Modify, Scope, Trigger
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.special_rules.legions.advanced_reactions import reaction_of
from wartable.rulesets.hh2.special_rules.legions.terms import ATHANAEN, UNNERVED, Legion, LegionFact
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact


@special_rule(Legion.THOUSAND_SONS.trait)
def cult_arcana() -> Effects:
    gifted = all_of(any_of(LegionFact.INFANTRY, LegionFact.CAVALRY), unless(LegionFact.ARTILLERY))
    return [Grant("Psyker Sub-type", when=gifted), *reaction_of(Legion.THOUSAND_SONS)]


@special_rule(ATHANAEN)
def athanaen() -> Effects:
    return [Trigger(FiringTiming.BEFORE_FIRING, ATHANAEN, scope=Scope.ANY)]


@special_rule(UNNERVED.name)
def unnerved() -> Effects:
    return [Modify(Stat.LD, add=-1, when=any_of(Fact.MORALE_CHECK, Fact.PINNING_TEST))]
