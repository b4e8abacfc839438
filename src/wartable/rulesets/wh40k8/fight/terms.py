"""The words of the Charge and Fight phases."""

from enum import StrEnum

from wartable.engine.marks import Note
from wartable.engine.state import Lasts

CHARGE_RANGE = 12
INTERVENTION_RANGE = 3
PILE_IN_MOVE = 3.0


class MeleeAct(StrEnum):
    """What an ability may allow or forbid."""

    CHARGE_AFTER_ADVANCING = "charge after Advancing"
    CHARGE_AFTER_FALLING_BACK = "charge after Falling Back"
    MEET_GROUND_UNITS = "charge, fight or be fought by units that cannot FLY"
    INTERVENE = "make a Heroic Intervention without being a Character"
    FIGHT_FIRST = "fight first"
    FIGHT_LAST = "fight last"
    FIGHT_TWICE = "fight twice"


class MeleeQuantity(StrEnum):
    """What an ability may modify."""

    INTERVENTION = "Heroic Intervention range"
    CHARGES_AGAINST = "charge rolls against it"
    MOST_ATTACKS = "most attacks with a weapon"


# On a unit

DECLARED_A_CHARGE = Note("declared a charge", Lasts.PHASE)
BEGAN_ENGAGED = Note("was within 1 inch of an enemy", Lasts.PHASE)
"""When the Charge phase began."""
CHARGE_TARGET = Note("charged", Lasts.TURN)
"""About each unit that was a target of its charge."""
TIMES_FOUGHT = Note("times fought", Lasts.PHASE)
