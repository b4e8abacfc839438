"""The words in which movement and abilities meet."""

from enum import StrEnum

from wartable.engine.marks import Note
from wartable.engine.state import Lasts


class Going(StrEnum):
    """What an ability may allow or forbid to a model that moves."""

    OVER_MODELS = "move over models"
    OVER_TERRAIN = "move over terrain"
    EMBARK = "embark"
    LEAVE_THE_TABLE = "leave the battlefield"


class Pace(StrEnum):
    """The distances that an ability may set."""

    MOST_IN_A_PHASE = "most inches moved in a phase"
    KEEPS_ARRIVALS_AWAY = "least distance of enemy reinforcements"


INCHES_MOVED = Note("hundredths of an inch moved", Lasts.PHASE)
"""On a model whose moves in a phase are capped."""
