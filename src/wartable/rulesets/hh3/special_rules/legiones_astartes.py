"""The special rules that are common to the Legions."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Scope, Trigger
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultAct
from wartable.rulesets.hh3.attacks.terms import AttackAct, weapon_has, weapon_named
from wartable.rulesets.hh3.movement.terms import KEEP_TO_ITS_OWN
from wartable.rulesets.hh3.profiles import trait_rule
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Quantity, Timing


@special_rule(trait_rule("Master of the Legion"), "Master of the Legion")
def master_of_the_legion() -> Effects:
    return [Modify(Quantity.REACTION_POINTS, add=1)]


@special_rule("Fury of the Legion")
def fury_of_the_legion() -> Effects:
    return [Grant("Heavy (FP)", when=weapon_named("Bolter"))]


@special_rule("Implacable Advance")
def implacable_advance() -> Effects:
    return [Allow(FiringAct.VOLLEY, when=unless(weapon_has("Heavy"), weapon_has("Ordnance")))]


@special_rule("Firestorm")
def firestorm() -> Effects:
    return [Allow(FiringAct.TAKE_AIM, when=Fact.VOLLEY), Allow(AssaultAct.BREAK_OFF)]


@special_rule("Independent Fire")
def independent_fire() -> Effects:
    return [Allow(FiringAct.SPLIT_STEADILY)]


@special_rule("Duty Before Death")
def duty_before_death() -> Effects:
    return [Grant("Feel No Pain (6+)")]


@special_rule("Combi")
def combi() -> Effects:
    return [Allow(FiringAct.FIRE_IN_PAIRS)]


@special_rule("Never Back Down", "Champion of the Dominion")
def never_back_down() -> Effects:
    return [Forbid(AssaultAct.SHIRK)]


@special_rule("Medic")
def medic(on: int) -> Effects:
    return [Modify(terms.RECOVERY, to=on), Trigger(Timing.BEFORE_CASUALTIES, terms.MEDIC)]


@special_rule("Slow and Purposeful")
def slow_and_purposeful() -> Effects:
    return [Forbid(Act.PURSUE, scope=Scope.ANY)]


@special_rule("Bitter Duty")
def bitter_duty() -> Effects:
    return [Allow(KEEP_TO_ITS_OWN)]


@special_rule("Rapier Crew")
def rapier_crew() -> Effects:
    return [
        Allow(AttackAct.BEAR_THE_BRUNT, when=all_of(Fact.SHOOTING, terms.A_CARRIER)),
        Allow(AttackAct.BEAR_THE_BRUNT, when=all_of(Fact.MELEE, unless(terms.A_CARRIER))),
        Trigger(Timing.AFTER_A_CASUALTY, terms.ABANDON_GUNS),
    ]
