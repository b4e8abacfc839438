"""Standards and voxes: the wargear that steadies troops."""

from wartable.effects.conditions import Condition, Not, all_of, any_of
from wartable.effects.vocabulary import Allow, Aura, Effects, Grant, Ignore, Modify, Scope
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Fact, Quantity
from wartable.rulesets.hh2.wargear_terms import GearAct, GearFact, leadership_is, vox_lends

STANDARD_REACH = 6
HIGHEST_LEADERSHIP = 10
COHORTS_VEXILLA = "Cohorts Vexilla"
COHORTS_LEADERSHIP = 9
_MORALE_OR_PINNING = any_of(Fact.MORALE_CHECK, Fact.PINNING_TEST)


def _standard(leadership: int, followers: Condition) -> Effects:
    """It raises the printed Leadership, rather than setting the result, so that Fear and darkness still tell."""
    raised = [
        Modify(Stat.LD, add=leadership - own, when=all_of(_MORALE_OR_PINNING, leadership_is(own), followers))
        for own in range(1, leadership)
    ]
    return [*(Aura(STANDARD_REACH, each) for each in raised), Grant("Line Sub-type", scope=Scope.ANY)]


@special_rule("Legion Standard")
def legion_standard() -> Effects:
    return _standard(HIGHEST_LEADERSHIP, GearFact.LEGIONARY)


@special_rule(COHORTS_VEXILLA)
def cohorts_vexilla() -> Effects:
    return _standard(COHORTS_LEADERSHIP, Not(GearFact.LEGIONARY))


@special_rule("Legion Vexilla", "Auxilia Vexilla")
def vexilla() -> Effects:
    return [Allow(GearAct.FALL_BACK_IN_ORDER), Modify(Quantity.COMBAT_RESULT, add=1)]


@special_rule("Militia Vexilla")
def militia_vexilla() -> Effects:
    return [Modify(Quantity.COMBAT_RESULT, add=1)]


@special_rule("Vox Interlock")
def vox_interlock() -> Effects:
    return [
        Modify(Stat.LD, add=more, when=all_of(_MORALE_OR_PINNING, vox_lends(more)), scope=Scope.ANY)
        for more in range(1, HIGHEST_LEADERSHIP)
    ]


@special_rule("Command Vox")
def command_vox() -> Effects:
    return [Allow(GearAct.GIVE_VOX_ORDERS), Grant("Vox Interlock")]


@special_rule("Nuncio-vox")
def nuncio_vox() -> Effects:
    return [Allow(GearAct.CORRECT_SCATTER), Ignore(NIGHT.name, only=Stat.LD, scope=Scope.ANY)]
