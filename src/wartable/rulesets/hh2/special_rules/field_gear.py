"""Wargear that sees, hides, frightens or weakens."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Aura, Effects, Forbid, Grant, Mitigate, Modify, Scope, Trigger
from wartable.rulesets.hh2.attack_terms import attacker_has
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import NIGHT_VISION, FiringAct, FiringQuantity
from wartable.rulesets.hh2.special_rules.protection import SHROUDING_WORKS
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.wargear_terms import DIRECTED, GearAct, GearFact, GearRoutine, shrouded_on

_ACROSS_ANY_COMBAT = 72


@special_rule("Preysight")
def preysight() -> Effects:
    return [Grant("Night Vision")]


@special_rule("Infravisor")
def infravisor() -> Effects:
    dazzled = Modify(Stat.I, to=1, when=GearFact.BLIND_TEST, scope=Scope.ANY)
    return [Grant("Night Vision"), Modify(Stat.BS, add=1), dazzled]


@special_rule("Cognis-signum")
def cognis_signum() -> Effects:
    return [Grant("Night Vision"), Trigger(Timing.INSTEAD_OF_SHOOTING, GearRoutine.DIRECT_FIRE)]


@special_rule(DIRECTED.name)
def directed_fire() -> Effects:
    return [Modify(Stat.BS, add=1)]


@special_rule("Cameleoline")
def cameleoline() -> Effects:
    improved = (Mitigate(on - 1, when=all_of(SHROUDING_WORKS, shrouded_on(on))) for on in range(3, 7))
    return [Mitigate(6, when=SHROUDING_WORKS), *improved]


@special_rule("Shroud Bombs")
def shroud_bombs() -> Effects:
    fooled = unless(attacker_has(NIGHT_VISION), attacker_has("Primarch"))
    return [Modify(FiringQuantity.SEEMS_FURTHER, add=6, when=fooled, scope=Scope.ANY), Forbid(FiringAct.BE_SPOTTED)]


@special_rule("Geo-locator Beacon")
def geo_locator_beacon() -> Effects:
    return [Allow(GearAct.CALL_IN_RESERVES)]


@special_rule("Trophies of Judgement")
def trophies_of_judgement() -> Effects:
    return [Grant("Fear (1)")]


@special_rule("Grenade Harness")
def grenade_harness() -> Effects:
    return [Allow(Act.KEEP_INITIATIVE, scope=Scope.ANY)]


@special_rule("Rad Grenades")
def rad_grenades() -> Effects:
    sickened = Modify(Stat.T, add=-1, when=GearFact.MEETING_RAD_GRENADES)
    return [Allow(GearAct.SCATTER_RAD_GRENADES), Aura(_ACROSS_ANY_COMBAT, sickened, enemy=True)]
