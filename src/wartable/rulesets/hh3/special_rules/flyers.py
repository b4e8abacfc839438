"""Flyers, and their four Combat Assignments."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore, Trigger
from wartable.rulesets.hh3.assault.terms import AssaultAct
from wartable.rulesets.hh3.attacks.terms import AttackAct, weapon_has
from wartable.rulesets.hh3.missions.terms import DROP, END_A_SORTIE, EXTRACTION, STRIKE, Arrival
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.profiles import Mount, trait_rule
from wartable.rulesets.hh3.shooting.terms import FiringFact, mounted
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Timing
from wartable.rulesets.hh3.transports.terms import Carriage

FLYER = "Flyer Sub-type"
_DEFENSIVE_WEAPONS_ONLY = Forbid(Act.SHOOT, when=unless(FiringFact.DEFENSIVE))


@special_rule(FLYER)
def flyer() -> Effects:
    return [
        Allow(Arrival.FLY_IN),
        Trigger(Timing.END_OF_PHASE, END_A_SORTIE),
        Forbid(Going.BAR_THE_WAY),
        Allow(Going.SOAR),
        Allow(Going.IGNORE_DIFFICULT_TERRAIN),
        Allow(Going.IGNORE_DANGEROUS_TERRAIN),
        Forbid(Act.SUFFER_STATUSES),
        Forbid(Act.REACT),
        Forbid(AssaultAct.BE_CHARGED),
        Allow(AttackAct.SHRUG_OFF_GLANCES),
        Forbid(AttackAct.TAKE_COVER),
        Forbid(AttackAct.LEAVE_A_WRECK),
        Allow(Carriage.OPEN_ALL_ROUND),
        Forbid(Carriage.TAKE_ON),
        Forbid(Carriage.SET_DOWN),
    ]


@special_rule(trait_rule("Interceptor"))
def interceptor() -> Effects:
    return [Allow(Arrival.PATROL)]


@special_rule(DROP.name)
def drop() -> Effects:
    return [_DEFENSIVE_WEAPONS_ONLY, Ignore(FLYER, only=Carriage.SET_DOWN)]


@special_rule(EXTRACTION.name)
def extraction() -> Effects:
    return [_DEFENSIVE_WEAPONS_ONLY, Ignore(FLYER, only=Carriage.TAKE_ON)]


@special_rule(STRIKE.name)
def strike() -> Effects:
    guided, centreline = weapon_has("Guided Missile"), mounted(Mount.CENTRELINE)
    return [
        Forbid(Act.SHOOT, when=unless(guided, centreline)),
        Forbid(Act.AIM, when=all_of(centreline, unless(guided))),
    ]
