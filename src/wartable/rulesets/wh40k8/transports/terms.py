"""The words in which transports and abilities meet."""

from enum import StrEnum

from wartable.effects.conditions import Condition
from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.terms import Timing

REACH = 3.0
"""How near a transport models get in and out."""


class Carriage(StrEnum):
    """What an ability may forbid to a transport."""

    TAKE_ON = "take on passengers once it is set up"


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


EMBARKED = Note("embarked", Lasts.TURN)
DISEMBARKED = Note("disembarked", Lasts.TURN)
STAYED = Note("has chosen to stay aboard", Lasts.PHASE)
BAILED_OUT = Status("Out of a destroyed transport", Lasts.TURN, shown=True, quiet=True)
