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
    BE_JOINED = "be joined by any model, or have one assigned"
    MIX = "be joined by models that may mix"
    JOIN_ANOTHER_LEGION = "join models that are not of its own Legion"
    DEPLOY_AS_ONE = "deploy as one with the rest of its choice"
    REACT_AS_ONE = "react as one with the rest of its choice"


class Arrival(StrEnum):
    """The ways onto the table, and the answers to them, that a rule may allow or forbid."""

    DEPLOY = "deploy before the battle"
    """Forbidden, the unit starts in Reserve."""
    GARRISON = "begin the battle inside a Building"
    LIE_IN_WAIT = "come on from somewhere better than the edge"
    """Allowed, it is suggested for Reserve."""
    WAIT_IN_RESERVE = "be held in reserve by choice"
    VOLUNTEER = "be assigned to a reserves action by choice"
    ARRIVE_AT_ONCE = "arrive from reserve in the first turn, with no roll"
    SPARE_THE_LAST_ROLL = "arrive from reserve in the third turn, with no roll"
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


class Berth(StrEnum):
    """Allowed, each of these is where a unit must begin the battle."""

    TRANSPORT = "a Transport"
    FLYER = "a Flyer"
    DRILL = "a Termite Assault Drill"
    OWN_POD = "its drop pod"


class FirstTurn(StrEnum):
    """What a rule on any of a player's models may allow or forbid in the rolls for the first turn."""

    SEIZE = "seize the initiative"
    ROLL_ANOTHER_DIE = "roll another die for the first turn, and discard the lower"
    REROLL = "re-roll for the first turn"
    REROLL_TO_SEIZE = "re-roll only to seize the initiative"


BE_LEFT_BEHIND = "be a casualty if it does not begin in its berth"
BE_SCATTERED = "be scattered"
"""A rule may forbid it to a model."""
RESERVE_ROLL = "reserves"
"""The roll, for `ModifyRoll` and `Reroll`."""
RESERVE_TARGET = "score needed to arrive from reserve"
"""The quantity, for `Modify`."""
KEEP_COMPANY = "keep company"
"""The routine that joins a unit, and the action that leaves one."""

HELD_BACK = Note("is held back from deployment", Lasts.BATTLE)
DEPLOYS_FIRST = Note("deploys first", Lasts.BATTLE)
"""On the battle: the player who does, if that is not left to the mission."""
FROM_RESERVE = Status("Arrived from Reserve", Lasts.TURN)
"""On a unit that has just arrived, and on passengers who may not charge even out of an Assault Vehicle."""
DEEP_STRUCK = Status("Deep Strike Assault", Lasts.TURN)
OUTFLANKED = Status("Flanking Assault", Lasts.TURN)
CANNOT_CHARGE = Status("Just Arrived", Lasts.TURN)
DOORS_OPEN = Status("Doors Open", Lasts.BATTLE)
INFILTRATED = Status("Infiltrated", Lasts.BATTLE)
SCOUTED = Status("Scout Redeployment", Lasts.BATTLE)
