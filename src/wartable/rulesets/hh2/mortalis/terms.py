"""The words in which rules speak of a Zone Mortalis."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

ZONE_MORTALIS = Status("Zone Mortalis", Lasts.BATTLE)
"""On every battle that is fought in one. Its name is also the `setting` of those missions."""
