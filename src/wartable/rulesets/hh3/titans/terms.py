"""The words in which the rules of Titans and Ordinatus speak to their procedures."""

from enum import IntEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.profiles import Part

# Quantities
VOID_SHIELDS = "void shields"
SHIELD_ARMOUR = "armour value of void shields"
SHIELDS_COLLAPSED = "void shields collapsed by a hit"
WAR_HORN = "penalty of a war horn"

# Acts
SPLIT_FIRE = "make several shooting attacks in a phase"
PIVOT = "pivot"
PIVOT_FREELY = "pivot once a turn for nothing"
HEAR_HORNS = "be shaken by war horns"

# Facts that are looked up on the table
HAS_MOVED = "has moved in this turn"
BESIDE_A_TITAN = "a friendly Titan is on the battlefield"

# Timing points, and the routines that other areas call
FRIENDLY_TITAN_LOST = "a friendly Titan is destroyed"
SETTLE = "settle a titan"

STRATEGIC = "Strategic"
"""The Trait of a Titan's great guns."""


class Fate(IntEnum):
    """The ways in which a Titan dies. Saved games hold these numbers."""

    REACTOR_FAILURE = 1
    MORTAL_BLOW = 2
    REACTOR_CASCADE = 3
    TITAN_FALL = 4
    REACTOR_BREACH = 5

    @property
    def rule(self) -> str:
        """Its name in the rulebook."""
        return "A Mortal Blow" if self is Fate.MORTAL_BLOW else self.name.replace("_", " ").title()

    @property
    def leaves_a_hulk(self) -> bool:
        """Whether the Titan stays where it is, to be salvaged. If not, it is worth half the Victory Points."""
        return self in (Fate.REACTOR_FAILURE, Fate.MORTAL_BLOW)


FATE = Note("fate", Lasts.BATTLE)
"""On a Titan's unit, from the roll that dooms it."""
KILLER = Note("doomed by", Lasts.BATTLE)
"""The unit that dealt the blow that kills it, or may yet."""
STRUCTURAL_DAMAGE = Note("Structural Damage", Lasts.BATTLE)
CASCADES = Note("Reactor Cascade", Lasts.BATTLE)
EMITTERS_SMASHED = Note("Shield Emitters Smashed", Lasts.BATTLE)
BURNOUTS = Note("System Burnouts", Lasts.OWNERS_NEXT_TURN)
"""Kept apart for each Profile and turn, since each lapses in its own time."""

UNSTEADY = Status("Unsteady", Lasts.OWNERS_NEXT_TURN, shown=True)
MORTALLY_WOUNDED = Status("Princeps Mortally Wounded", Lasts.BATTLE, shown=True)
ACTUATORS_JAMMED = Status("Actuators Jammed", Lasts.OWNERS_NEXT_TURN, shown=True)
CONDUITS_CUT = Status("Power Conduits Cut", Lasts.OWNERS_NEXT_TURN, shown=True)
AUSPEX_FOULED = Status("Auspex Fouled", Lasts.OWNERS_NEXT_TURN, shown=True)


def crippled(part: Part) -> Status:
    """The status of a Titan while one of its Profiles has no Hull Points."""
    return Status(f"{part} Crippled", Lasts.BATTLE, shown=True)


def burnout(part: Part) -> str:
    """The rule that holds what System Burnouts do to a Profile. Its argument is how much they take off."""
    return f"{part} Burnout"


def stripped(part: Part) -> Status:
    """The status of a Titan that has had the armour torn off a Profile."""
    return Status(f"{part} Armour Stripped", Lasts.OWNERS_NEXT_TURN, shown=True)


def broken(where: str) -> Status:
    """The status of a Titan that has lost the Strategic Weapons of one arm, or of an Ordinatus's Gun."""
    return Status(f"Weapon Break: {where}", Lasts.BATTLE, shown=True)
