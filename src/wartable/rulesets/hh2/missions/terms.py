"""The words in which special rules speak of forming units, deploying them and bringing them in from Reserve."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class Company(StrEnum):
    """What a rule may allow or forbid about the company that a model keeps."""

    COME_AND_GO = "join and leave units"
    BE_ASSIGNED = "be assigned to a unit"
    SERVE_ANY_INFANTRY = "be assigned to any infantry"
    """Otherwise a specialist needs a unit of its own Legion that rides what it rides and is not of Terminators."""
    GUARD_A_LEADER = "guard a leader"
    MIX = "be joined by models that may mix"
    DEPLOY_AS_ONE = "deploy as one with the rest of its choice"
    REACT_AS_ONE = "react as one with the rest of its choice"


class Arrival(StrEnum):
    """The ways onto the table, and the answers to them, that a rule may allow or forbid."""

    DEPLOY = "deploy before the battle"
    """Forbidden, the unit starts in Reserve."""
    MOVE_ON = "move on from the edge"
    DEEP_STRIKE = "make a deep strike assault"
    """Every model of the unit needs it."""
    OUTFLANK = "make a flanking assault"
    """Every model of the unit needs it."""
    DROP_IN = "make a drop pod assault"
    BURROW = "make a subterranean assault"
    """A unit that may make either of these must."""
    KEEP_PASSENGERS = "keep its passengers aboard on landing"
    INFILTRATE = "infiltrate"
    SCOUT = "scout"
    GUIDE_THE_DESCENT = "guide its descent"
    DETECT_INFILTRATORS = "detect infiltrators"
    INTERCEPT_FREELY = "intercept without spending a reaction"
    INTERCEPT_REGARDLESS = "intercept though it may make no other reaction"


RESERVE_ROLL = "reserves"
"""The roll, for `ModifyRoll` and `Reroll`."""
KEEP_COMPANY = "keep company"
"""The routine that joins a unit, and the action that leaves one."""

LEFT_OFF = Note("is left out of the battle", Lasts.BATTLE)
HELD_BACK = Note("is held back from deployment", Lasts.BATTLE)
FROM_RESERVE = Status("Arrived from Reserve", Lasts.TURN)
"""On a unit that has just arrived, and on passengers who may not charge even out of an Assault Vehicle."""
DEEP_STRUCK = Status("Deep Strike Assault", Lasts.TURN)
OUTFLANKED = Status("Flanking Assault", Lasts.TURN)
CANNOT_CHARGE = Status("Just Arrived", Lasts.TURN)
DOORS_OPEN = Status("Doors Open", Lasts.BATTLE)
INFILTRATED = Status("Infiltrated", Lasts.BATTLE)
SCOUTED = Status("Scout Redeployment", Lasts.BATTLE)
