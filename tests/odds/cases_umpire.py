"""Cases for plain modifiers."""

from tests.odds.case import Case, fighter, hulk, shooter

CASES = {
    "Modifier (-1 To Hit)": Case(shooter("Assault 10, Modifier (-1 To Hit)")),
    "Modifier (+1 To Wound)": Case(fighter("Modifier (+1 To Wound)", A=4), melee=True),
    "Modifier (-1 T)": Case(target=hulk(rules=["Modifier (-1 T)"])),
}
NOT_SAMPLED = {}
