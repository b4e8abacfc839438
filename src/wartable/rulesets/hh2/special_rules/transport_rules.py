"""Transports, their passengers, and the room that models take up."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.terms import BAILED_OUT, BULK, DISEMBARKED, EMBARKED, Carriage


@special_rule("Bulky", "Bulky (2 or 3)")
def bulky(models: int = 2) -> Effects:
    """Rosters print '2 or 3' for a jump pack's bearer, and the pack itself says which."""
    return [Modify(BULK, add=models - 1)]


@special_rule("Transport Sub-type")
def transport() -> Effects:
    return [Allow(Carriage.CARRY)]


@special_rule("Infantry Transport")
def infantry_transport() -> Effects:
    return [Forbid(Carriage.CARRY_THE_BULKY)]


@special_rule("Dreadnought Transport")
def dreadnought_transport() -> Effects:
    return [Allow(Carriage.CARRY_A_DREADNOUGHT)]


@special_rule("Transport Bay")
def transport_bay() -> Effects:
    return [Allow(Carriage.CARRY_MACHINES)]


@special_rule("Assault Vehicle")
def assault_vehicle() -> Effects:
    return [Allow(Carriage.LAUNCH_A_CHARGE)]


@special_rule(EMBARKED.name)
def embarked() -> Effects:
    return [Grant("Fearless")]


@special_rule(DISEMBARKED.name)
def disembarked() -> Effects:
    return [Forbid(Act.CHARGE)]


@special_rule(BAILED_OUT.name)
def emergency_disembarkation() -> Effects:
    return [Forbid(Act.RUN), Forbid(Act.SHOOT), Forbid(Act.REACT)]
