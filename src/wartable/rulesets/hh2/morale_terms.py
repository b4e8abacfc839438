"""The words in which rules speak of Reactions, and of a unit whose nerve fails."""

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

CORE_REACTION = "make a core reaction"
"""A rule may forbid it."""
CHARGE_DECLARED = "declared as the target of a charge"
"""The point before the Charge roll at which a rule may offer a Reaction."""
LOST_A_COMBAT = "lost a combat"
"""A fact about a Morale check."""
BOLT = "fall back from the enemy, and then to the nearest way out"
"""A rule may allow it, in place of Falling Back towards an edge."""
JOSTLED = "a fleeing friend has passed close by"
"""A point at which a rule may run a routine."""

BLIND_PANIC = "Blind Panic"
DISPLACE = "Displace"
SUPPRESSING = Status("Suppress", Lasts.PHASE)
BRACED = Status("Brace", Lasts.TURN, shown=True, label="Braced")
