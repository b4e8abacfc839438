"""Bikes and jetbikes. A rider's unit type, Movement and guns are already in its profile."""

from wartable.effects.vocabulary import Effects, Grant, Trigger
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Timing
from wartable.rulesets.hh2.wargear_terms import GearFact, GearRoutine


def _elusive_at_speed() -> Effects:
    return [
        Grant("Shrouded (5+)", when=GearFact.RAN_THIS_ROUND),
        Trigger(Timing.END_OF_TURN, GearRoutine.REMEMBER_RUNNING),
    ]


def _ridden() -> Effects:
    return [*_elusive_at_speed(), Grant("Firing Protocols (2)"), Grant("Hammer of Wrath (1)")]


@special_rule("Spatha Combat Bike", "Legion Spatha Combat Bike")
def spatha_combat_bike() -> Effects:
    return _ridden()


@special_rule("Spatha Attack Bike", "Legion Spatha Attack Bike")
def spatha_attack_bike() -> Effects:
    return _elusive_at_speed()


@special_rule("Shamshir Jetbike", "Legion Shamshir Jetbike")
def shamshir_jetbike() -> Effects:
    return _ridden()


@special_rule("Gyrfalcon Jetbike", "Custodes Gyrfalcon Jetbike")
def gyrfalcon_jetbike() -> Effects:
    return [*_elusive_at_speed(), Grant("Hammer of Wrath (1)"), Grant("Deep Strike")]


@special_rule("Scimitar Jetbike", "Legion Scimitar Jetbike")
def scimitar_jetbike() -> Effects:
    return [*_ridden(), Grant("Deep Strike")]
