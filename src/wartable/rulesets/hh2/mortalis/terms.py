"""The words in which rules speak of a Zone Mortalis."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

ZONE_MORTALIS = Status("Zone Mortalis", Lasts.BATTLE, shown=True, quiet=True)
"""On every battle that is fought in one. Its name is also the `setting` of those missions."""
CHARGED_THROUGH_DEBRIS = Status("Charging through Debris", Lasts.TURN)

AID_AN_OVERRIDE = "add 1 to a System Override"
UNDER_THE_SKY = "there is no Ceiling"
"""A fact."""
