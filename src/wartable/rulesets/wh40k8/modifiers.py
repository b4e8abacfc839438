"""What the umpire can give a unit."""

from wartable.effects.vocabulary import Aura
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Stat

EXAMPLES = (
    *(f"{phrase} ({sign}1)" for phrase in ("Hit modifier", "Wound modifier", "To be hit") for sign in "+-"),
    *(f"{sign}1 {stat}" for stat in Stat if stat is not Stat.W for sign in "+-"),
    *("Re-roll hits (1)", "Re-roll wounds (failed)", "Invulnerable save (5+)", "Ignore wounds (5+)"),
    *("Fights first", "Fights twice", "Charges after Advancing", "Always in cover", "Pass Morale tests"),
)


def status_for(written: str) -> str:
    """The status that gives a change to a characteristic, or any ability that acts on its own unit."""
    written = " ".join(written.split())
    if ABILITIES.is_applied(plain := f"Characteristic ({written})"):
        return plain
    if why_not := ABILITIES.why_not(written):
        raise BadInputError(f"'{written}' is not a modifier such as '+1 A', nor an ability. {why_not}")
    if any(isinstance(each.effect, Aura) for each in ABILITIES.effects(written)):
        raise BadInputError(f"'{written}' acts on other units. Give each of them a modifier instead.")
    return written
