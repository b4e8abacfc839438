"""The special rules and wargear that are common to the Legions."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Save, Scope, Trait, Trigger
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.attacks.terms import INVULNERABLE, AttackAct, AttackFact, weapon_has, weapon_named
from wartable.rulesets.hh3.movement.terms import KEEP_TO_ITS_OWN, Going
from wartable.rulesets.hh3.profiles import trait_rule
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Quantity, Timing

_SHIELD = Grant(trait_rule("Shield"))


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
    exposed = any_of(all_of(Fact.SHOOTING, terms.A_CARRIER), all_of(Fact.MELEE, unless(terms.A_CARRIER)))
    return [Allow(AttackAct.BEAR_THE_BRUNT, when=exposed), Trigger(Timing.AFTER_A_CASUALTY, terms.ABANDON_GUNS)]


@special_rule(terms.NUNCIO_VOX)
def nuncio_vox() -> Effects:
    return [Trigger(Timing.START_EFFECTS, terms.NUNCIO_VOX)]


@special_rule("Augury Scanner")
def augury_scanner() -> Effects:
    return [Trait(AttackFact.SCANNED, when=all_of(Fact.SHOOTING, unless(Fact.SNAP_SHOT)), scope=Scope.ANY)]


@special_rule("Dozer Blade")
def dozer_blade() -> Effects:
    return [Allow(Going.IGNORE_DIFFICULT_TERRAIN)]


@special_rule("Vexilla")
def vexilla() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=1)]


@special_rule("Company Standard")
def company_standard() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=1), Modify(AssaultQuantity.SUPPORTERS, add=5)]


@special_rule("Legion Standard")
def legion_standard() -> Effects:
    return [Modify(AssaultQuantity.UNIT_RESOLUTION_POINTS, add=2), Modify(AssaultQuantity.SUPPORTERS, add=6)]


@special_rule("Combat Shield")
def combat_shield() -> Effects:
    return [Save(INVULNERABLE, 5, when=Fact.MELEE), Modify(AssaultQuantity.FOCUS, add=1)]


@special_rule("Boarding Shield")
def boarding_shield() -> Effects:
    return [Save(INVULNERABLE, 5), _SHIELD, Grant("Heavy Sub-type")]


@special_rule("Proteus Pattern Storm Shield")
def proteus_pattern_storm_shield() -> Effects:
    return [Save(INVULNERABLE, 4), _SHIELD]
