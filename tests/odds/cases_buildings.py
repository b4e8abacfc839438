"""Cases for the rules of Buildings."""

from tests.odds.case import Case, shooter
from tests.rulesets.hh2.troops import vehicle
from wartable.rulesets.hh2.buildings.terms import SHAKEN
from wartable.rulesets.hh2.vehicles.terms import RATTLED

CASES = {
    "Massive Sub-type": Case(shooter("Heavy 3", s=10, ap=1), vehicle(kind="Building (Massive)", HP=12), overkill=True),
    RATTLED.name: Case(shooter("Assault 30"), attacker_is=RATTLED),
    SHAKEN.name: Case(shooter("Assault 30"), attacker_is=SHAKEN),
}
NOT_SAMPLED = {
    "Fortifications": "it passes Building Shaken on to those inside, who have no place on the table",
    "Blast-shield": "it depends on where a marker lands, which the odds only guess",
    "Emplacement Mounted": "the odds guess its gunner's Ballistic Skill",
}
