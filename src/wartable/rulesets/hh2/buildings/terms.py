"""The words in which rules speak of Buildings and other Fortifications."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.vehicles.damage_terms import Result

FORTIFICATION_TYPES = ("Building", "Fortification")
EMPLACEMENT_MOUNTED = "Emplacement Mounted"
FRONT_FIRE_POINTS = "Fire Points to the Front"
BATTLEMENTS = "Battlements"
DAMAGE_RULE = "Building Damage table"
HEADINGS = {
    Result.SHAKEN: "Building Shaken",
    Result.STUNNED: "Structural Tremor",
    Result.WEAPON_DESTROYED: "Weapon Destroyed",
    Result.IMMOBILISED: "Catastrophic Breach",
    Result.EXPLODES: "Total Collapse",
}
"""The line of the Building Damage table for the same roll as each line of the Vehicle Damage table."""

FORTIFIED = Status("Fortifications", Lasts.BATTLE)
"""On a battle with a Fortification in it. It gives every unit the ways to use one."""
BLAST_SHIELD = Status("Blast-shield", Lasts.BATTLE)
"""On a battle with one on the table. Each such piece of terrain has this name."""
SHAKEN = Status("Building Shaken", Lasts.OWNERS_NEXT_TURN, shown=True)
BREACHED = Status("Catastrophic Breach", Lasts.OWNERS_NEXT_TURN, shown=True)

ROOF = Note("has as its battlements", Lasts.BATTLE)
GUN_PIT = Note("has its gun at", Lasts.BATTLE)
"""This and the last are on a Fortification's model: the number of a piece of added terrain."""
AT_A_FIRE_POINT = Note("is at a Fire Point", Lasts.PHASE)

WHILE_ABOARD = "instead of disembarking"
"""The timing point at which a rule may offer passengers an action."""


class BuildingAct(StrEnum):
    """What a rule may allow or forbid to a Fortification."""

    BEAR_BATTLEMENTS = "have battlements"
    FIRE_ALL_ROUND = "have fire points all round"
    ADJOIN = "connect with its other parts"


class BuildingFact(StrEnum):
    """What a condition may ask."""

    UNMANNED = "unmanned"
    IN_A_SHAKEN_BUILDING = "in or on a shaken Building"
    IN_A_BREACHED_BUILDING = "in or on a breached Building"
    BEHIND_A_BLAST_SHIELD = "behind a Blast-shield"


def crewed_at(skill: int) -> str:
    """The fact that this is the best Ballistic Skill among those who man a Fortification."""
    return f"crewed at Ballistic Skill #{skill}"


class BuildingRoutine(StrEnum):
    """The procedures that these rules trigger."""

    SEAL = "seal a breached building"
    CHANGE_HANDS = "change hands"
    ENTER = "enter a building"
    MOVE_WITHIN = "move within a building"
    FIRE = "fire from a fortification"
