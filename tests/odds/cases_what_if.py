"""Cases for the plain rules that a question about odds can add."""

from tests.odds.case import Case, fighter, hulk, shooter

CASES = {
    "Snap Shots": Case(shooter("Assault 20", s=6, rules=["Snap Shots"])),
    "Re-roll hits": Case(shooter(rules=["Re-roll hits (1)"])),
    "Re-roll wounds": Case(fighter("Re-roll wounds"), melee=True),
    "Re-roll saves": Case(target=hulk(rules=["Re-roll saves"])),
    "Hit modifier (-1)": Case(shooter(rules=["Hit modifier (-1)"])),
    "Wound modifier (+1)": Case(shooter(rules=["Wound modifier (+1)"])),
}
