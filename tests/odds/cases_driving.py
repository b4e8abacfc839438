"""Cases for the rules of Vehicles on the move."""

from tests.odds.case import Case, hull, shooter
from tests.rulesets.hh2.troops import gun, vehicle
from wartable.rulesets.hh2.vehicles.terms import FLAT_OUT, RAMMING

_TANK = vehicle(gun("Heavy 10"))

CASES = {
    "Titanic Impact": Case(shooter("Assault 5, Titanic Impact"), overkill=True),
    "Vehicle": Case(_TANK, moved=True),
    "Flat-out": Case(_TANK, attacker_is=FLAT_OUT),
    "Ramming": Case(_TANK, attacker_is=RAMMING),
    "Slow Sub-type": Case(shooter("Assault 3", s=9, ap=1), hull(kind="Vehicle (Slow)")),
}
NOT_SAMPLED = {"Embarked": "it only grants Fearless, to a unit that cannot be attacked"}
