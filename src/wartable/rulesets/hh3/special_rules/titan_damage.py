"""What damage and sabotage do to a Titan or an Ordinatus while they last."""

from wartable.effects.vocabulary import Effects, Forbid, Modify, Trigger
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Timing, fired_from
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans.terms import (
    ACTUATORS_JAMMED,
    FIGHT_FOR_LIFE,
    HAS_MOVED,
    MORTALLY_WOUNDED,
    SPLIT_FIRE,
    burnout,
    crippled,
)


@special_rule(crippled(Part.HEAD).name)
def head_crippled() -> Effects:
    return [Forbid(Act.SHOOT, when=HAS_MOVED)]


@special_rule(crippled(Part.CARAPACE).name)
def carapace_crippled() -> Effects:
    return [Forbid(Act.REACT)]


@special_rule(crippled(Part.ARMS).name)
def arms_crippled() -> Effects:
    return [Forbid(Act.AIM, when=fired_from(Part.ARMS))]


@special_rule(crippled(Part.LEGS).name)
def legs_crippled() -> Effects:
    return [Modify(Stat.M, add=-5), Forbid(Act.RUSH)]


@special_rule(crippled(Part.GUN).name)
def gun_crippled() -> Effects:
    return [Forbid(Act.AIM, when=fired_from(Part.GUN))]


@special_rule(crippled(Part.CARRIAGE).name)
def carriage_crippled() -> Effects:
    return [Modify(Stat.M, to=0), Forbid(Act.RUSH)]


@special_rule(burnout(Part.HEAD))
def head_burnout(_count: int) -> Effects:
    return [Forbid(SPLIT_FIRE)]


@special_rule(burnout(Part.CARAPACE))
def carapace_burnout(by: int) -> Effects:
    return [Modify(Stat.BS, add=-by, when=fired_from(Part.CARAPACE))]


@special_rule(burnout(Part.ARMS))
def arms_burnout(by: int) -> Effects:
    return [Modify(Stat.BS, add=-by, when=fired_from(Part.ARMS))]


@special_rule(burnout(Part.GUN))
def gun_burnout(by: int) -> Effects:
    return [Modify(Stat.BS, add=-by, when=fired_from(Part.GUN))]


@special_rule(burnout(Part.LEGS), burnout(Part.CARRIAGE))
def legs_burnout(by: int) -> Effects:
    return [Modify(Stat.M, add=-by)]


@special_rule(ACTUATORS_JAMMED.name)
def actuators_jammed() -> Effects:
    """A Titan that may not move may not Pivot."""
    return [Forbid(Act.MOVE), Forbid(Act.RUSH)]


@special_rule(MORTALLY_WOUNDED.name)
def mortally_wounded() -> Effects:
    return [Trigger(Timing.END_EFFECTS, FIGHT_FOR_LIFE)]
