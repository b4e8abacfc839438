"""Drop pods, and the other craft that fall from orbit."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Trigger
from wartable.rulesets.hh3.faction_terms import EMPTY_THE_POD
from wartable.rulesets.hh3.missions.terms import Arrival
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Timing
from wartable.rulesets.hh3.transports.terms import Berth, Carriage, carrying


@special_rule("Orbital Assault Vehicle")
def orbital_assault_vehicle() -> Effects:
    return [Grant("Deep Strike"), Forbid(Arrival.OVERLAND)]


@special_rule("Impact Reactive Doors")
def impact_reactive_doors() -> Effects:
    return [Forbid(Carriage.TAKE_ON), Trigger(Timing.END_OF_PHASE, EMPTY_THE_POD)]


@special_rule("Dreadnought Transport")
def dreadnought_transport() -> Effects:
    others = (Forbid(carrying(unit_type)) for unit_type in ("Infantry", "Paragon"))
    return [Allow(carrying("Walker")), *others, Modify(Berth.MOST_MACHINES, to=1), Modify(Berth.GREATEST_BULK, to=7)]
