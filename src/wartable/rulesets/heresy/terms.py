"""The words that both editions use alike."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

LOCKED = Status("Locked in Combat", Lasts.BATTLE, shown=True)
COHERENCY_DISTANCE = "coherency"
"""The quantity that a rule modifies to let a unit spread out."""

USUAL_POINTS_STEP = 250
"""Games are agreed in multiples of this many points, and lists come in a little under."""
