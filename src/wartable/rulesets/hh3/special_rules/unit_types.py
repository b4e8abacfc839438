"""The Types and Sub-types."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Incoming, Modify, Scope, Trait
from wartable.rulesets.heresy.terms import COHERENCY_DISTANCE
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackFact
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.profiles import Mount, Stat
from wartable.rulesets.hh3.shooting.terms import WAR_ENGINES, FiringAct, mounted
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import RUSHED, Act, Fact, checking, provoked_by
from wartable.rulesets.hh3.transports.terms import Carriage


@special_rule("Infantry")
def infantry() -> Effects:
    return [
        Allow(Carriage.RIDE),
    ]


@special_rule("Cavalry")
def cavalry() -> Effects:
    return [
        Forbid(AttackAct.TAKE_COVER),
        Modify(Pace.FALL_BACK_DICE, to=2),
        Allow(Going.EVADE),
        Forbid(Act.HOLD_OBJECTIVES, scope=Scope.ANY),
    ]


@special_rule("Walker")
def walker() -> Effects:
    return [
        Incoming(Trait(AttackFact.RESISTS_POISON)),
        Allow(AttackAct.BE_SHOCKED),
        Allow(FiringAct.FIRE_EVERYTHING),
        Allow(AssaultAct.COUNT_BY_WOUNDS),
        Modify(AssaultQuantity.SUPPORTERS, to=5),
    ]


@special_rule("Automata")
def automata() -> Effects:
    return [
        Incoming(Trait(AttackFact.RESISTS_POISON)),
        Forbid(Act.SUFFER_STATUSES),
        Forbid(Act.REACT, scope=Scope.ANY),
        Forbid(Act.HOLD_OBJECTIVES, scope=Scope.ANY),
        Forbid(AssaultAct.GIVE_SUPPORT),
    ]


@special_rule("Paragon")
def paragon() -> Effects:
    return [
        Trait(AttackFact.PRECISION, when=unless(AttackFact.ARMOURED)),
        Allow(AttackAct.BE_PASSED_OVER, when=unless(Fact.MELEE)),
        Allow(Carriage.RIDE),
        Allow(Act.LEAD),
        Allow(Act.JOIN),
        Allow(Act.CHALLENGE),
        Allow(AssaultAct.COUNT_BY_WOUNDS),
        Modify(AssaultQuantity.RENOWN, add=1),
    ]


@special_rule("Vehicle")
def vehicle() -> Effects:
    return [
        Allow(AttackAct.BE_SHOCKED),
        Allow(FiringAct.FIRE_EVERYTHING),
        Allow(FiringAct.SPLIT),
        Allow(FiringAct.VOLLEY, when=mounted(Mount.PINTLE)),
        Allow(Going.DRIVE),
        Forbid(Going.CLIMB),
        Forbid(Act.RUSH),
        Forbid(Act.CHARGE),
        Forbid(Act.ROUT),
        Forbid(Act.HOLD_OBJECTIVES),
        Allow(Act.REPAIR_STATUSES),
        Forbid(AssaultAct.GIVE_SUPPORT),
    ]


@special_rule("Command Sub-type")
def command() -> Effects:
    return [
        Allow(AttackAct.BE_PASSED_OVER),
        Allow(Act.LEAD),
        Allow(Act.JOIN),
        Allow(Act.CHALLENGE),
        Modify(AssaultQuantity.RENOWN, add=1),
    ]


@special_rule("Champion Sub-type")
def champion() -> Effects:
    return [Allow(Act.CHALLENGE)]


@special_rule("Specialist Sub-type")
def specialist() -> Effects:
    return [Allow(Act.JOIN)]


@special_rule("Sergeant Sub-type")
def sergeant() -> Effects:
    return [Allow(Act.LEAD)]


@special_rule("Heavy Sub-type")
def heavy() -> Effects:
    return [
        Modify(Stat.CL, add=1, when=all_of(Fact.AVOIDING_A_STATUS, checking(Stat.CL)), scope=Scope.ALL),
        Forbid(Act.RUSH, scope=Scope.ANY),
        Forbid(AssaultAct.SET_UP_BRISKLY, scope=Scope.ANY),
        Modify(AssaultQuantity.FOCUS, add=-1),
    ]


@special_rule("Light Sub-type")
def light() -> Effects:
    return [
        Modify(Pace.RUSH, add=2, scope=Scope.ALL),
        Allow(Going.EVADE),
        Ignore(RUSHED.name, only=Act.SHOOT, scope=Scope.ALL),
        Modify(AssaultQuantity.FOCUS, add=1),
    ]


@special_rule("Skirmish Sub-type")
def skirmish() -> Effects:
    return [Modify(COHERENCY_DISTANCE, to=3, scope=Scope.ALL)]


@special_rule("Stable Sub-type")
def stable() -> Effects:
    return [
        Allow(Act.STAND_STILL),
        Allow(FiringAct.SPLIT_STEADILY),
    ]


@special_rule("Super-heavy Sub-type")
def super_heavy() -> Effects:
    return [
        Allow(AttackAct.SHRUG_OFF_GLANCES),
        Grant("Stable Sub-type"),
        Forbid(Act.REACT, when=unless(*map(provoked_by, ("Paragon", *WAR_ENGINES)))),
        Allow(Going.IGNORE_DIFFICULT_TERRAIN),
        Allow(Going.IGNORE_DANGEROUS_TERRAIN),
        Allow(Carriage.CARRY_SEVERAL),
    ]
