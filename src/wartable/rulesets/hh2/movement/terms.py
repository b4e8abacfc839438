"""The words in which special rules speak of moving."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class Going(StrEnum):
    """The ways of moving that a rule may allow or forbid."""

    CLIMB = "climb"
    PASS_OVER_MODELS = "pass over models"
    LAND_NEAR_FRIENDS = 'end a move within 1" of another friendly unit'
    LAND_ON_IMPASSABLE_TERRAIN = "stop on impassable terrain"
    PASS_DANGEROUS_TESTS = "pass dangerous terrain tests"
    LAG_BEHIND = "be left behind by its unit"
    DRIVE = "drive"
    """It moves as a Vehicle does."""
    CRUISE = "reach cruising speed"
    """Forbidden, any ordinary move is at Combat Speed."""
    CRAWL = "move at combat speed"
    """Forbidden, any move is at Cruising Speed."""
    GO_FLAT_OUT = "go flat-out"
    RAM = "ram"
    WITHSTAND_A_RAM = "wreck what rams it"
    STEP_OVER_TROOPS = "step over enemy infantry and cavalry"
    ZOOM = "zoom"
    """It must keep flying."""
    HOVER = "hover"
    JUMP = "jump"


class Manoeuvre(StrEnum):
    """The procedures and actions that rules of movement trigger."""

    LOG_MOVEMENT = "log movement"
    RAM = "ram"
    TAKE_OFF = "take off"
    JUMP = "jump"
    JET = "jet"
    JET_AFTER_SHOOTING = "jet after shooting"
    FIRE_JETS = "fire jets"


BEFORE_A_REACTION_MOVE = "before a reaction move"
"""A timing point."""
DANGEROUS_ROLL = "dangerous"

HAS_MOVED = Note("has had its move", Lasts.PHASE)
JUMPING = Status("Jump Packs Activated", Lasts.TURN, shown=True)
JETTING = Status("Jet Packs Activated", Lasts.PHASE)
IN_FLIGHT = "has jump packs activated"
"""A fact."""

JUMP_MOVEMENT = 12
JET_BOOST = 6
