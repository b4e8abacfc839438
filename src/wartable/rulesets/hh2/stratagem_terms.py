"""The names of the core Campaign Stratagems, and the statuses by which they act on units."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts


class Stratagem(StrEnum):
    """Those that act in a battle."""

    FORCED_MARCH = "Forced March"
    LIGHTNING_STRIKE = "Lightning Strike"
    NO_SURRENDER = "No Surrender"
    RENEWED_ZEAL = "Renewed Zeal"
    PERFECT_GROUND = "The Perfect Ground"
    REMEMBRANCER_CORPS = "Remembrancer Corps"
    INTO_HELS_HEART = "Into Hel's Heart"
    FIRST_CUT = "The First Cut"


SWIFT = Status(Stratagem.LIGHTNING_STRIKE.value, Lasts.BATTLE)
ZEALOUS = Status(Stratagem.RENEWED_ZEAL.value, Lasts.BATTLE)
UNERRING = Status(Stratagem.INTO_HELS_HEART.value, Lasts.BATTLE)
UNYIELDING = Status(Stratagem.NO_SURRENDER.value, Lasts.BATTLE, shown=True, label="Fearless", quiet=True)
