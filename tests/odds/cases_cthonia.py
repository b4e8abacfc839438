"""Cases for the rules of the Siege of Cthonia."""

from tests.odds.case import Case, fighter, hulk, shooter
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2 import cthonia_terms as terms
from wartable.rulesets.hh2.terms import CHARGED

PSYKER = squad(1, gun("Assault 4", name="Aetheric Lightning"))


def lasting(name):
    return Status(name, Lasts.BATTLE)


CASES = {
    terms.A_SEAL_OF_BLOOD: Case(PSYKER, battle_is=lasting(f"{terms.A_SEAL_OF_BLOOD} (2)")),
    terms.THE_SIXTH_SEAL: Case(PSYKER, battle_is=lasting(terms.THE_SIXTH_SEAL), overkill=True),
    terms.FRESH_INDUCTII: Case(fighter(terms.FRESH_INDUCTII, A=4), melee=True, attacker_is=CHARGED),
    terms.BLOOD_SEAL_STRENGTH: Case(fighter(A=4), melee=True, attacker_is=lasting(f"{terms.BLOOD_SEAL_STRENGTH} (2)")),
    terms.IN_DEEP_RANKS: Case(shooter(), hulk(rules=["Feel No Pain (5+)"]), target_is=lasting(terms.IN_DEEP_RANKS)),
}
