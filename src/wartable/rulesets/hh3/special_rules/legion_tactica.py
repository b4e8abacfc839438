"""The Legion Tactica: the one rule that every model of a Legion has. The Dark Angels' is with their other rules."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Incoming, Modify, ModifyRoll, Roll, Scope, Trait
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultQuantity
from wartable.rulesets.hh3.attacks.terms import AttackFact, weapon_has
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.profiles import Stat, WeaponStat
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringFact, FiringQuantity, unnerved_by
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Quantity


@special_rule("Flawless Execution")
def emperors_children() -> Effects:
    return [Modify(Quantity.COMBAT_INITIATIVE, add=1, when=Fact.CHARGED)]


@special_rule("The Bitter End")
def iron_warriors() -> Effects:
    return [Forbid(Act.SUFFER_PENALTIES, when=Fact.SHOOTING)]


@special_rule("Swift of Action")
def white_scars() -> Effects:
    return [Modify(Stat.M, add=2, when=terms.IN_ITS_OWN_TURN)]


@special_rule("The Hunter's Strike")
def space_wolves() -> Effects:
    return [Modify(AssaultQuantity.SET_UP_MOVE, add=2)]


@special_rule("Fire Discipline")
def imperial_fists() -> Effects:
    when = all_of(FiringFact.MASSED, any_of(weapon_has("Bolt"), weapon_has("Auto")))
    return [ModifyRoll(Roll.HIT, by=1, when=when, scope=Scope.ALL)]


@special_rule("A Talent for Murder")
def night_lords() -> Effects:
    return [Modify(Stat.WS, add=1, when=all_of(Fact.MELEE, terms.AT_THE_SHAKEN))]


@special_rule("Encarmine Fury")
def blood_angels() -> Effects:
    return [Modify(Stat.S, add=1, when=Fact.CHARGED)]


@special_rule("The Gorgon's Scales")
def iron_hands() -> Effects:
    when = all_of(Fact.SHOOTING, unless(AttackFact.ARMOURED))
    return [Incoming(Modify(WeaponStat.RS, add=-1), when=when, scope=Scope.ALL)]


@special_rule("Violence Incarnate")
def world_eaters() -> Effects:
    return [Modify(Stat.A, add=1, when=Fact.CHARGED)]


@special_rule("Tactical Flexibility")
def ultramarines() -> Effects:
    """One free Reaction in a turn comes to the same."""
    return [Modify(Quantity.REACTION_POINTS, add=1)]


@special_rule("Remorseless Advance", lacks='Heavy (X) after a move of 4" or less')
def death_guard() -> Effects:
    return [Allow(Going.IGNORE_DIFFICULT_TERRAIN)]


@special_rule("Death Dealers")
def sons_of_horus() -> Effects:
    return [Allow(FiringAct.TAKE_AIM, when=Fact.VOLLEY)]


@special_rule("Unwavering Conviction")
def word_bearers() -> Effects:
    return [Modify(AssaultQuantity.RESOLUTION_POINTS, add=1)]


@special_rule("Promethean Endurance")
def salamanders() -> Effects:
    return [Incoming(Trait(AttackFact.ENDURED), scope=Scope.ALL)]


@special_rule("Blood of Fire")
def blood_of_fire() -> Effects:
    return [Forbid(unnerved_by("Panic"), when=weapon_has("Flame"), scope=Scope.ALL)]


@special_rule("Shadow Walkers")
def raven_guard() -> Effects:
    return [Modify(FiringQuantity.BLURRED_FROM, to=18, scope=Scope.ALL)]
