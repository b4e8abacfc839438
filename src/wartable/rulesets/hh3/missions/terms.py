"""The words in which special rules speak of objectives, deployment, Reserves and Flyers."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class Worth(StrEnum):
    """The numbers that a rule may modify about objectives and Victory Points."""

    TACTICAL_STRENGTH = "tactical strength"
    FOR_HOLDING = "further victory points for holding an objective"
    """It counts if most of a unit's models have it."""
    MOST_FOR_HOLDING = "most victory points from an objective"
    FOR_CLEARING = "victory points for clearing an objective"
    """A unit of which most models have it scores only 1 for holding."""
    WHEN_DESTROYED = "victory points for its destruction"


class Arrival(StrEnum):
    """The ways onto the table that a rule may allow or forbid."""

    DEEP_STRIKE = "deep strike"
    OVERLAND = "deploy, or move on from an edge"
    OUTFLANK = "outflank"
    FLY_IN = "fly combat assignments"
    """It is always in Aerial Reserves, other than in its own Movement and Shooting phases."""
    PATROL = "fly a combat air patrol"


BEFORE_RESERVES = "before its player declares reserves"
INSTEAD_OF_A_TEST = "in place of a reserves test"
"""Timing points: the first for routines, and the second for actions."""

INFILTRATION = "inches from the enemy at which it may infiltrate"
RESERVES_TEST = "target number of a reserves test"

IN_RESERVES = Note("is in Reserves", Lasts.BATTLE)
DROPPED = Status("Just Landed", Lasts.PHASE)
"""On the passengers of a Deep Strike, who may get out and go no further."""
CAME_FROM_AFAR = Status("Just Arrived", Lasts.TURN)
"""On a unit that may not charge, because of how it came on."""
INFILTRATED = Status("Infiltrated", Lasts.OWNERS_NEXT_TURN)
CUT_OFF = Status("Communications Lost", Lasts.BATTLE)
"""On a player whose Communications Bunker has been destroyed."""

DROP = Status("Drop Mission", Lasts.TURN, shown=True, quiet=True)
EXTRACTION = Status("Extraction Mission", Lasts.TURN, shown=True, quiet=True)
STRIKE = Status("Strike Mission", Lasts.TURN, shown=True, quiet=True)
STRAFING_RUN = Status("Strafing Run", Lasts.TURN, shown=True, quiet=True)
ASSIGNMENTS = DROP, EXTRACTION, STRIKE, STRAFING_RUN

END_A_SORTIE = "end a sortie"
MARK_THE_HOLDERS = "mark the units at objectives"
SCORE_FOR_CLEARING = "score for clearing objectives"
"""The names of routines."""
