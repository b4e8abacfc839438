"""The words in which the rules of Titans and Ordinatus speak to their procedures."""

from enum import IntEnum
from typing import ClassVar

from wartable.dice import Dice
from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.titan_profiles import Part

# Quantities
VOID_SHIELDS = "void shields"
SHIELD_ARMOUR = "armour value of void shields"
SHIELDS_COLLAPSED = "void shields collapsed by a hit"
HORN_STRENGTH = "penalty of its war horn"

# Acts
SPLIT_FIRE = "make several shooting attacks in a phase"
PIVOT_FREELY = "pivot once a turn for nothing"
BURROW = "burrow"

# Facts that are looked up on the table
HAS_MOVED = "has moved in this turn"
BESIDE_A_TITAN = "a friendly Titan is on the battlefield"

# Timing points
FRIENDLY_TITAN_LOST = "a friendly Titan is destroyed"
SHAKEN = "after an attack on a Titan, and before it is removed"

# Routines, actions and Reactions
STRIDE = "stride"
TAKE_STOCK = "take stock of a titan"
AGREE_ON_FALLING = "agree how titans fall"
RESTORE_SHIELDS = "restore void shields"
REPAIR = "repair crew"
SOUND_THE_HORN = "sound a war horn"
FIGHT_FOR_LIFE = "a mortal blow"
MOURN = "panic at the loss of a titan"
DISPERSAL = "Dispersal"
DRILL = "guide a macro-drill"
LEAVE_THE_DRILL = "leave a macro-drill"
ABANDON_THE_DRILL = "abandon a macro-drill"

HORN_REACH = 24
STRATEGIC = "Strategic"
"""The Trait of a Titan's great guns."""


class Repairs(Particular, frozen=True):
    """The Hull Points that a Titan's crew restore in each of its turns."""

    at: ClassVar[str] = REPAIR
    dice: Dice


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

UNSTEADY = Status("Unsteady", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)
MORTALLY_WOUNDED = Status("Princeps Mortally Wounded", Lasts.BATTLE, shown=True, quiet=True)
ACTUATORS_JAMMED = Status("Actuators Jammed", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)
CONDUITS_CUT = Status("Power Conduits Cut", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)
AUSPEX_FOULED = Status("Auspex Fouled", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)
DISPERSED = Status("Dispersed", Lasts.PHASE)
"""On an Ordinatus, while the Fire Group that it has picked is resolved."""
DRILL_AWAY = Status("Macro-drill Tunnelling", Lasts.BATTLE, shown=True, quiet=True)
DRILL_SURFACED = Status("Macro-drill Emerged", Lasts.BATTLE, shown=True, quiet=True)
DRILL_DISABLED = Status("Macro-drill Disabled", Lasts.BATTLE)


def crippled(part: Part) -> Status:
    """The status of a Titan while one of its Profiles has no Hull Points."""
    return Status(f"{part} Crippled", Lasts.BATTLE, shown=True, quiet=True)


def burnout(part: Part) -> str:
    """The rule that holds what System Burnouts do to a Profile. Its argument is how much they take off."""
    return f"{part} Burnout"


def stripped(part: Part) -> Status:
    """The status of a Titan that has had the armour torn off a Profile."""
    return Status(f"{part} Armour Stripped", Lasts.OWNERS_NEXT_TURN, shown=True, quiet=True)


def broken(where: str) -> Status:
    """The status of a Titan that has lost the Strategic Weapons of one arm, or of an Ordinatus's Gun."""
    return Status(f"Weapon Break: {where}", Lasts.BATTLE, shown=True, quiet=True)


def spiked(number: int, weapon: str) -> Status:
    """The status of a Titan whose weapon, by its place among them all, may backfire when it is next used."""
    return Status(f"Spiked weapon {number}", Lasts.BATTLE, shown=True, label=f"{weapon} Spiked", quiet=True)


def horn_sounding(penalty: int) -> str:
    """The name of the status of a Titan that is sounding a war horn of some strength."""
    return f"Sounding a War Horn ({penalty})"
