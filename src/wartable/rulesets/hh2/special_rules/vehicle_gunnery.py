"""The sub-types, rules and fittings that change how a Vehicle shoots, or is shot at."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Reroll, Roll, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import (
    ILLUMINATED,
    LAUNCHING_SMOKE,
    RANGED_IN,
    SMOKE,
    FiringAct,
    FiringFact,
    FiringQuantity,
    FiringRoutine,
    FiringTiming,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Act, Fact, Quantity, Timing

SMOKE_COVER = 6


@special_rule("Bombard Sub-type")
def bombard() -> Effects:
    return [Allow(FiringAct.FIRE_FREELY_AT_COMBAT_SPEED), Forbid(FiringAct.FIRE_AT_CRUISING_SPEED)]


@special_rule("Super-heavy Sub-type")
def super_heavy() -> Effects:
    return [
        Allow(FiringAct.FIRE_AS_IF_STATIONARY),
        Allow(FiringAct.TARGET_EACH_WEAPON),
        Grant("Catastrophic Damage"),
        Forbid(Act.REACT, when=unless(AssaultFact.FACING_A_GIANT)),
    ]


@special_rule("Power of the Machine Spirit")
def power_of_the_machine_spirit() -> Effects:
    return [Allow(FiringAct.TARGET_EACH_WEAPON)]


@special_rule("Strafing Run")
def strafing_run(bonus: int) -> Effects:
    return [Modify(Stat.BS, add=bonus, when=all_of(Fact.SHOOTING, unless(FiringFact.AT_A_FLYER)))]


@special_rule(RANGED_IN.name)
def ranged_in() -> Effects:
    return [Reroll(Roll.HIT, when=FiringFact.FROM_A_TURRET)]


@special_rule("Smoke Launchers", "Smoke Launcher")
def smoke_launchers() -> Effects:
    return [Trigger(Timing.END_OF_PHASE, FiringRoutine.LAUNCH_SMOKE)]


@special_rule(LAUNCHING_SMOKE.name)
def launching_smoke() -> Effects:
    return [Forbid(Act.SHOOT, when=unless(FiringFact.IN_A_REACTION))]


@special_rule(SMOKE.name)
def smoke_screen() -> Effects:
    return [
        Modify(FiringQuantity.COVER_IN_THE_OPEN, to=SMOKE_COVER),
        Trigger(Timing.START_OF_TURN, FiringRoutine.DISPERSE_SMOKE),
    ]


@special_rule("Searchlights", "Searchlight")
def searchlights() -> Effects:
    return [
        Ignore(NIGHT.name, only=Quantity.SIGHT, when=Fact.SHOOTING),
        Allow(FiringAct.SHOW_IN_THE_DARK),
        Trigger(FiringTiming.AFTER_TARGETING, FiringRoutine.ILLUMINATE),
    ]


@special_rule(ILLUMINATED.name)
def illuminated() -> Effects:
    return [Allow(FiringAct.SHOW_IN_THE_DARK)]
