"""The words in which the Apex Missions' special rules speak."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

MINEFIELD = Status("Grav-mines", Lasts.BATTLE)
"""On the whole battle."""
FRESH_MUNITIONS = Status("Fresh Munitions", Lasts.BATTLE, shown=True)
HULK_SHIELDS = "Dropship Hulk's Void Shields"
SUNKEN_BASTION = "Sunken Bastion"


class ApexRoutine(StrEnum):
    """The procedures that these rules trigger."""

    TREAD_ON_A_MINE = "tread on a grav-mine"
    STAND_ON_A_MINE = "stand on a grav-mine"
    SPEND_MUNITIONS = "spend fresh munitions"


def shields_of(hulk: int) -> Status:
    """The status, on the whole battle, by which a Dropship Hulk shields friend and foe."""
    return Status(f"{HULK_SHIELDS} ({hulk})", Lasts.BATTLE)


def in_the_hulk(hulk: int) -> str:
    """The fact that a model is within a Dropship Hulk, given its number among the added terrain."""
    return f"in dropship hulk #{hulk}"
