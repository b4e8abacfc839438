"""The words in which special rules speak of moving."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class Going(StrEnum):
    """The ways of moving that a rule may allow or forbid."""

    CLIMB = "climb"
    SOAR = "pass over terrain and models"
    DRIVE = "drive through troops"
    IGNORE_DIFFICULT_TERRAIN = "ignore difficult terrain"
    IGNORE_DANGEROUS_TERRAIN = "ignore dangerous terrain"
    CROSS_IMPASSABLE_TERRAIN = "cross impassable terrain"
    BAR_THE_WAY = "stand in the way"
    """Forbidden, other models move as if it were not there, but cannot stop on it."""
    EVADE = "evade a charge"
    """Every model of a unit must be allowed to."""


class Pace(StrEnum):
    """The numbers of a move that a rule may modify."""

    RUSH = "inches added by a rush"
    HASTE = "bonus to a rush and a charge roll"
    FALL_BACK_DICE = "dice of a fall back move"
    REACTION_MOVE = "inches of a reaction move"
    RAM_HITS = "hits added by driving through a unit"
    FURTHER_REPAIR = "further wounds or hull points that it repairs"
    MENDING = "wounds, hull points or statuses that it repairs"


OWN_MOVES = "in place of the ordinary moves"
"""A timing point, whose actions are the only ways in which a unit moves in the Move sub-phase."""
KEEP_TO_ITS_OWN = "join and be joined only by models with the same rule"
"""An act."""
BATTLESMITH = "Battlesmith"
BE_MENDED = "be repaired by a battlesmith"
"""An act."""
LAST_STAND = "Death or Glory"
"""The fact that a hit is of that Reaction."""
OF_MIXED_FACTIONS = "in a unit of several factions"
"""A fact."""

HAS_MOVED = Note("has had its move", Lasts.PHASE)
MIXED_FACTIONS = Status("Mixed Factions", Lasts.BATTLE)
