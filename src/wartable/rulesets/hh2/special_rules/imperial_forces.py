"""The rules of the Legio Custodes, the Solar Auxilia and the assassins."""

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import (
    Allow,
    Aura,
    Effects,
    Forbid,
    Grant,
    Ignore,
    Modify,
    Roll,
    Scope,
    SucceedOn,
    Trigger,
)
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.mortalis.terms import AID_AN_OVERRIDE
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.list_building import Listing
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Act, Fact, Quantity, Timing
from wartable.rulesets.hh2.wargear_terms import DISPLACING, GearAct, GearFact, GearRoutine
from wartable.rulesets.hh2.wound_terms import BLINDED

EXEMPLARS_REACH = 12


@special_rule("Legio Custodes")
def legio_custodes() -> Effects:
    return [
        Modify(Stat.A, add=1, when=GearFact.FIGHTING_A_NEMESIS),
        Modify(Quantity.CHARGE, add=1, when=GearFact.CHARGING_A_NEMESIS, scope=Scope.ALL),
        SucceedOn(Roll.HIT, 4, when=all_of(Fact.MELEE, GearFact.FIGHTING_A_MORTAL_NEMESIS)),
    ]


@special_rule("Golden Exemplar")
def golden_exemplar() -> Effects:
    return [
        Aura(EXEMPLARS_REACH, Modify(Quantity.COMBAT_RESULT, add=1)),
        *(Modify(stat, add=1, when=AssaultFact.IN_A_CHALLENGE) for stat in (Stat.A, Stat.I)),
    ]


@special_rule("Death Frenzy")
def death_frenzy() -> Effects:
    return [
        Trigger(Timing.INSTEAD_OF_FALLING_BACK, GearRoutine.DEATH_FRENZY, scope=Scope.ALL),
        Modify(Stat.A, add=1, when=GearFact.FRENZIED),
    ]


@special_rule("Assassin Sub-type")
def assassin() -> Effects:
    barred = Company.MIX, GearAct.RIDE, Act.COMMAND
    return [Grant("Move Through Cover"), Grant("Pathfinder"), *(Forbid(act) for act in barred)]


@special_rule("Militaris Attaché")
def militaris_attache() -> Effects:
    return [Forbid(Listing.FILL_A_COMPULSORY_SLOT), Forbid(Act.COMMAND)]


@special_rule("Advanced Reaction: Tactical Displacement", "Tactical Displacement")
def tactical_displacement() -> Effects:
    return [Trigger(Timing.SHOT_AT, GearRoutine.DISPLACE, scope=Scope.ALL)]


@special_rule(DISPLACING.name)
def displacing() -> Effects:
    return [Allow(Act.PASS_OVER_TERRAIN)]


@special_rule("Trajector Auspex Array")
def trajector_auspex_array() -> Effects:
    return [
        *(Ignore(status.name, only=Stat.BS) for status in (NIGHT, BLINDED)),
        Ignore(NIGHT.name, only=Quantity.SIGHT),
        Allow(FiringAct.JUDGE_RANGE_TRULY),
        Allow(FiringAct.HIT_REGARDLESS, when=Fact.SHOOTING),
    ]


@special_rule("Auspectre")
def auspectre() -> Effects:
    acts = Arrival.DETECT_INFILTRATORS, Arrival.INTERCEPT_FREELY, GearAct.BORROW_A_GUN, AID_AN_OVERRIDE
    return [Allow(act) for act in acts]


@special_rule("Arae-shrike")
def arae_shrike() -> Effects:
    return [Allow(GearAct.CONFUSE_ARRIVALS)]
