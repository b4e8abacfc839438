"""The words in which rules speak of shooting in a Zone Mortalis, and of what it sets off."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

FIRESTORM = "Firestorm & Shrapnel"
NO_INDIRECT_FIRE = "Barrage Weapons in Zone Mortalis"
TREACHEROUS_FOOTING = "Shooting Within Hazardous Debris"
IN_HAZARDOUS_DEBRIS = "in Hazardous Debris"
"""A fact about a firer."""
SHAKE_THE_ROOF = "shake the roof with a heavy blast"
"""What a rule may allow to a firer."""
MAW_PIT = "Maw Pit"

UNSTABLE = Status("Unstable Environment", Lasts.BATTLE, shown=True)
TREMORS = Status("Structural Tremors", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)
LEAKING = Status("Leaking Promethium", Lasts.BATTLE)
"""On a battle in which a tank has ruptured."""


class TankRoutine(StrEnum):
    """The procedures that these rules trigger."""

    LEAK = "roll for ruptured tanks"
