"""The rules that units of every Legion have."""

from wartable.effects.conditions import AllOf, all_of, any_of, unless
from wartable.effects.vocabulary import Effects, Grant, Mitigate, Modify, Scope, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import (
    FEEL_NO_PAIN,
    IMPROVABLE,
    Legion,
    LegionFact,
    LegionRoutine,
    already_has,
)
from wartable.rulesets.hh2.special_rules.legions.weapon_families import BOLTER
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Quantity, Timing


@special_rule("Fury of the Legion")
def fury_of_the_legion() -> Effects:
    remorseless = AllOf((bearer_has(Legion.DEATH_GUARD.trait), unless(LegionFact.HURRIED)))
    return [Modify(Quantity.SHOTS, add=1, when=all_of(BOLTER, any_of(unless(Fact.MOVED), remorseless)))]


@special_rule("Heart of the Legion")
def heart_of_the_legion() -> Effects:
    holding = all_of(Fact.BY_AN_OBJECTIVE, unless(Fact.INSTANT_DEATH))
    return [
        Grant("Stubborn", when=Fact.BY_AN_OBJECTIVE, scope=Scope.ANY),
        Mitigate(6, when=holding, scope=Scope.ANY),
        *(Mitigate(on - 1, when=all_of(already_has(FEEL_NO_PAIN, on), holding), scope=Scope.ANY) for on in IMPROVABLE),
    ]


@special_rule("Spite of the Legion")
def spite_of_the_legion() -> Effects:
    easy_prey = any_of(AssaultFact.CHARGED_THE_SHAKEN, LegionFact.CHARGED_THE_LEADERLESS)
    return [
        Modify(Stat.A, add=1, when=easy_prey, scope=Scope.ANY),
        Trigger(Timing.START_OF_PHASE, LegionRoutine.SEEK_THE_LEADERLESS),
    ]
