from tests.odds.case import Case, fighter
from wartable.engine.marks import Status
from wartable.engine.state import Lasts

CASES = {
    "Hungry for Revenge": Case(fighter(A=2, S=6), melee=True, attacker_is=Status("Hungry for Revenge", Lasts.BATTLE)),
}
