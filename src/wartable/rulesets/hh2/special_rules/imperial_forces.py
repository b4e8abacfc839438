"""The rules of the Legio Custodes, the Solar Auxilia and the assassins."""

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import Effects, Modify, Roll, Scope, SucceedOn, Trigger
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Timing
from wartable.rulesets.hh2.wargear_terms import GearFact, GearRoutine


@special_rule("Legio Custodes", lacks="its bonus to charge a Nemesis unit")
def legio_custodes() -> Effects:
    return [
        Modify(Stat.A, add=1, when=GearFact.FIGHTING_A_NEMESIS),
        SucceedOn(Roll.HIT, 4, when=all_of(Fact.MELEE, GearFact.FIGHTING_A_MORTAL_NEMESIS)),
    ]


@special_rule("Death Frenzy")
def death_frenzy() -> Effects:
    return [
        Trigger(Timing.INSTEAD_OF_FALLING_BACK, GearRoutine.DEATH_FRENZY, scope=Scope.ALL),
        Modify(Stat.A, add=1, when=GearFact.FRENZIED),
    ]
