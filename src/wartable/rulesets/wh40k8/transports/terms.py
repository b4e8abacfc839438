"""The words in which transports and abilities meet."""

from enum import StrEnum

from wartable.effects.conditions import Condition
from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.terms import Timing

REACH = 3.0
"""How near a transport models get in and out."""
CAPTURED_FORTRESS = "Captured Fortress"


class Carriage(StrEnum):
    """What an ability may allow or forbid to a transport."""

    TAKE_ON = "take on passengers once it is set up"
    GARRISON = "let its passengers shoot whatever enemies are near it"
    CHANGE_HANDS = "be entered and taken over by the enemy while it is empty"


class Capacity(Particular, frozen=True):
    """A transport's places, and who may take them."""

    at = "carrying"
    places: int
    carries: Condition
    bulky: tuple[tuple[Condition, int], ...] = ()
    """The models that take more than one place, and how many."""


class Evacuation(Particular, frozen=True):
    """A transport's passengers get out before it is removed."""

    at = Timing.REMOVED
    slain_on: int = 1
    """The highest roll on which one of them is then slain."""


EMBARKED = Note("embarked", Lasts.TURN)
DISEMBARKED = Note("disembarked", Lasts.TURN)
STAYED = Note("has chosen to stay aboard", Lasts.PHASE)
WAY_OUT = Note("its passengers are slain only on a 1", Lasts.PHASE)
"""On a model."""
CAPTURED = Status("Captured", Lasts.BATTLE, shown=True, quiet=True)
BAILED_OUT = Status("Out of a destroyed transport", Lasts.TURN, shown=True, quiet=True)
