"""Cases for the rules of firing."""

from tests.odds.case import Case, hulk, shooter
from tests.rulesets.hh2.troops import gun, vehicle
from wartable.rulesets.hh2.shooting.terms import RANGED_IN
from wartable.rulesets.hh2.terms import NIGHT

TURRET = gun("Heavy 10")

CASES = {
    "Apocalyptic Mega-blast": Case(shooter("Heavy 6, Apocalyptic Mega-blast", BS=10), hulk(base="100mm")),
    "Night Vision": Case(shooter(rules=["Night Vision"]), hulk(rules=["Shrouded (4+)"]), battle_is=NIGHT),
    "Slow and Purposeful": Case(shooter("Heavy 10", rules=["Slow and Purposeful"]), moved=True),
    "Strafing Run": Case(vehicle(TURRET, BS=2, rules=["Strafing Run (2)"])),
    RANGED_IN.name: Case(vehicle(TURRET, BS=2), attacker_is=RANGED_IN),
}
NOT_SAMPLED = {"Apocalyptic Barrage": "the circles that its dice pick decide its hits, which the odds only guess"}
