"""The rules of Transports, and of those who ride in them."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify, Trigger
from wartable.rulesets.hh3.attacks.terms import AttackAct
from wartable.rulesets.hh3.buildings import BUILDING, NEUTRAL
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Quantity, Timing
from wartable.rulesets.hh3.transports.terms import Berth, Carriage


@special_rule("Transport Sub-type")
def transport() -> Effects:
    return [Allow(Carriage.CARRY)]


@special_rule("Assault Vehicle")
def assault_vehicle() -> Effects:
    return [Allow(Carriage.LAUNCH_A_CHARGE)]


@special_rule("Light Transport")
def light_transport() -> Effects:
    return [Modify(Berth.GREATEST_BULK, to=1)]


@special_rule("Bulky")
def bulky(models: int) -> Effects:
    return [Modify(Quantity.BULK, to=models)]


@special_rule(BUILDING)
def building() -> Effects:
    return [
        *map(Forbid, (Act.MOVE, Act.CHARGE, Act.REACT, Act.HOLD_OBJECTIVES, Act.SUFFER_STATUSES)),
        *map(Allow, (Carriage.CARRY, Carriage.CARRY_ANY_FACTION, Carriage.OPEN_ALL_ROUND)),
        *map(Allow, (AttackAct.BE_HIT_AUTOMATICALLY, AttackAct.SHRUG_OFF_GLANCES)),
        *map(Forbid, (AttackAct.LEAVE_A_WRECK, AttackAct.TAKE_COVER)),
    ]


@special_rule(NEUTRAL)
def neutral_building() -> Effects:
    return [Trigger(Timing.START_EFFECTS, NEUTRAL)]
