"""The rules of Transports, and of those who ride in them."""

from wartable.effects.vocabulary import Allow, Effects, Modify
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Quantity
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
