"""The statuses and notes of Vehicles. Each is on one model, since a Squadron's Vehicles are damaged apart."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

CREW_SHAKEN = Status("Crew Shaken", Lasts.OWNERS_NEXT_TURN, shown=True)
CREW_STUNNED = Status("Crew Stunned", Lasts.OWNERS_NEXT_TURN, shown=True)
IMMOBILISED = Status("Immobilised", Lasts.BATTLE, shown=True)
ZOOMING = Status("Zooming", Lasts.BATTLE, shown=True)
FLAT_OUT = Status("Flat-out", Lasts.TURN)
RAMMING = Status("Ramming", Lasts.TURN)
HOVERING = Status("Hovering", Lasts.BATTLE, shown=True)
BOMBING_RUN = Status("Bombing Run", Lasts.TURN)

WEAPON_LOST = Note("weapon lost", Lasts.BATTLE)
"""About the index of a weapon in a model's profile: it is destroyed, or has fired its one shot."""
EXPLODED = Note("exploded", Lasts.BATTLE)
MOVED_LAST_TURN = Note("moved in its last turn", Lasts.BATTLE)
"""1 or 0, from the end of each of its own Movement phases."""

EMBARKED = Status("Embarked", Lasts.BATTLE)
"""This and the next three are on a unit of passengers."""
DISEMBARKED = Status("Disembarked", Lasts.TURN)
BAILED_OUT = Status("Emergency Disembarkation", Lasts.TURN, shown=True)
RATTLED = Status("Passengers Shaken", Lasts.OWNERS_NEXT_TURN, shown=True)
DOORS_USED = Note("has taken on or let off passengers", Lasts.TURN)
SPED = Note("has gone more than half its Movement", Lasts.TURN)
"""By the distance alone, whatever speed that counts as."""

BULK = "bulk"
"""The quantity of models that one counts as, in a Transport or when outnumbering."""
RAM_HITS = "further hits of a ram on troops"
RAM_FORCE = "further strength of any ram"
CRUISING_BONUS = "further inches at cruising speed"
AIMED_IN_FLIGHT = "weapons aimed while zooming"
RAM_STRENGTH = "strength of a ram on a hull"
TITANIC_IMPACT = "Titanic Impact"
"""The rule of the hit that a Vehicle takes when it Rams a Knight or a Titan."""
BULKY_UNLADEN = "Bulky (2) without its wargear"
HAS_LINE = "has the Line Sub-type"


class Carriage(StrEnum):
    """What a rule may allow or forbid to a Transport."""

    CARRY = "carry passengers"
    CARRY_THE_BULKY = "carry bulky models"
    CARRY_A_DREADNOUGHT = "carry one dreadnought"
    CARRY_MACHINES = "carry dreadnoughts, automata and cavalry"
    LAUNCH_A_CHARGE = "let its passengers charge"
    OPEN_ALL_ROUND = "use its base as an access point"
