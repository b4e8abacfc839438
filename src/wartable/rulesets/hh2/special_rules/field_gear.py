"""Wargear that sees, hides, frightens or weakens."""

from wartable.effects.vocabulary import Allow, Aura, Effects, Grant, Modify, Scope, Trigger
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.wargear_terms import DIRECTED, GearAct, GearFact, GearRoutine

_ACROSS_ANY_COMBAT = 72


@special_rule("Preysight")
def preysight() -> Effects:
    return [Grant("Night Vision")]


@special_rule("Infravisor", lacks="its weakness in Blind tests")
def infravisor() -> Effects:
    return [Grant("Night Vision"), Modify(Stat.BS, add=1)]


@special_rule("Cognis-signum")
def cognis_signum() -> Effects:
    return [Grant("Night Vision"), Trigger(Timing.INSTEAD_OF_SHOOTING, GearRoutine.DIRECT_FIRE)]


@special_rule(DIRECTED.name)
def directed_fire() -> Effects:
    return [Modify(Stat.BS, add=1)]


@special_rule("Cameleoline", lacks="its improving of a Shrouded roll that the model already has")
def cameleoline() -> Effects:
    return [Grant("Shrouded (6+)")]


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
