"""Cases for the rules of charges and close combat."""

from tests.odds.case import Case, fighter, hulk, shooter
from wartable.rulesets.hh2.assault.terms import MET_A_CHARGE, NEWLY_ENGAGED, ODDS
from wartable.rulesets.hh2.terms import CHARGED, NIGHT


def noting(note, value=1):
    return lambda battle, attacker, _: battle.note(attacker.unit, note, value)


OUTNUMBERED = noting(ODDS, -1)

CASES = {
    "Counter-attack": Case(fighter("Counter-attack (3)", A=2, S=6), melee=True, prepare=noting(MET_A_CHARGE)),
    "Cumbersome": Case(fighter("Cumbersome", S=10), hulk(WS=0, Sv="-"), melee=True),
    "Fearless (Primarch)": Case(target=hulk(kind="Primarch", rules=["Shrouded (4+)"])),
    "Furious Charge": Case(fighter("Furious Charge (2)"), melee=True, attacker_is=CHARGED),
    "Hatred": Case(fighter("Hatred (Everything)"), melee=True, prepare=noting(NEWLY_ENGAGED)),
    "Primarch": Case(shooter(s=8), hulk(kind="Primarch"), battle_is=NIGHT),
    "Rage": Case(fighter("Rage (4)", A=2, S=6), melee=True, attacker_is=CHARGED),
    "Rampage": Case(fighter("Rampage (3)", A=2, S=6), melee=True, prepare=OUTNUMBERED),
    "Rampage (D3+1)": Case(fighter("Rampage (D3+1)", A=2, S=6), melee=True, prepare=OUTNUMBERED),
}
NOT_SAMPLED = {
    "Hatred (X)": "it names no foe, and has no effect",
    "Reaping Blow": "it needs two enemies in base contact, and only adds to the number of attacks",
}
