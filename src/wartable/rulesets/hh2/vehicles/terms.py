"""The statuses and notes of Vehicles. Each is on one model, since a Squadron's Vehicles are damaged apart."""

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

CREW_SHAKEN = Status("Crew Shaken", Lasts.OWNERS_NEXT_TURN, shown=True)
CREW_STUNNED = Status("Crew Stunned", Lasts.OWNERS_NEXT_TURN, shown=True)
IMMOBILISED = Status("Immobilised", Lasts.BATTLE, shown=True)
ZOOMING = Status("Zooming", Lasts.BATTLE, shown=True)
FLAT_OUT = Status("Flat-out", Lasts.TURN)

WEAPON_LOST = Note("weapon lost", Lasts.BATTLE)
"""About the index of a weapon in a model's profile: it is destroyed, or has fired its one shot."""
EXPLODED = Note("exploded", Lasts.BATTLE)
MOVED_LAST_TURN = Note("moved in its last turn", Lasts.BATTLE)
"""1 or 0, from the end of each of its own Movement phases."""
