"""The words in which special rules speak of Transports."""

from enum import StrEnum

from wartable.engine.marks import Note
from wartable.engine.state import Lasts


class Carriage(StrEnum):
    """What a rule may allow or forbid to a Transport, or to its passengers."""

    RIDE = "ride in a transport"
    CARRY = "carry a unit"
    CARRY_SEVERAL = "carry several units"
    CARRY_ANY_FACTION = "carry models of any faction"
    TAKE_ON = "take on passengers during the battle"
    SET_DOWN = "set passengers down"
    LAUNCH_A_CHARGE = "let passengers charge in good order"
    OPEN_ALL_ROUND = "have access points all round"


class Berth(StrEnum):
    """The limits that a rule may set on a Transport's passengers."""

    GREATEST_BULK = "greatest bulk of a passenger"
    GREATEST_WOUNDS = "most wounds of a passenger"
    MOST_MACHINES = "most passengers that could not usually ride"


def carrying(unit_type: str) -> str:
    """The act of carrying models of a Type."""
    return f"carry {unit_type}"


WHILE_ABOARD = "while it has passengers"
"""A timing point of a Transport's. Its actions are offered to each unit inside."""

BOARDED = Note("has embarked", Lasts.PHASE)
ALIGHTED = Note("has disembarked", Lasts.TURN)
UNLOADED = Note("has set passengers down", Lasts.TURN)
"""On a Transport's unit."""
