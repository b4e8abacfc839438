"""The words in which this edition's special rules speak to its core procedures. Each area has more of its own."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.titan_profiles import Part


class Phase(StrEnum):
    """The phases of a Player Turn, and the set-up before the first."""

    DEPLOYMENT = "deployment"
    START = "start"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"
    END = "end"


class Act(StrEnum):
    """What a rule may allow or forbid."""

    MOVE = "move"
    RUSH = "rush"
    SHOOT = "shoot"
    AIM = "aim"
    """A model that may not aim fires Snap Shots."""
    STAND_STILL = "count as stationary"
    """Allowed, it counts as Stationary although it moved; forbidden, it gains nothing by not having moved."""
    CHARGE = "charge"
    CHARGE_IN_ORDER = "charge in good order"
    """A unit that may not is Disordered."""
    PURSUE = "pursue"
    DISENGAGE = "disengage"
    REACT = "react"
    HOLD_OBJECTIVES = "hold or contest objectives"
    LEAD = "lend its characteristics to checks"
    JOIN = "join other units"
    CHALLENGE = "fight in challenges"
    SUFFER_STATUSES = "gain tactical statuses"
    ROUT = "be routed"
    SUFFER_PENALTIES = "take penalties on a check"
    """The modifiers that come with the call for a Check. Most of a unit's models must be spared them."""
    MASTER_FEAR = "lose no more than one to fear"
    REPAIR_STATUSES = "shed statuses by repair"
    """It makes a Repair Test in place of Checks."""
    SUFFER_PSYCHIC_POWERS = "be affected by psychic powers and weapons"


class Quantity(StrEnum):
    """The numbers, apart from characteristics, that a rule may modify."""

    COMBAT_INITIATIVE = "combat initiative"
    CHECK_RESULT = "result of a check"
    LEAST_LEADERSHIP = "leadership below which it is never modified"
    REPAIR_TEST = "target number of a repair test"
    REACTION_POINTS = "reaction points"
    """Each rule counts once for an army that was chosen with it, in a unit that is not of its allies."""
    BULK = "models that it counts as"


class Fact(StrEnum):
    """What a condition may ask about."""

    # Given by the procedure at work
    SHOOTING = "shooting"
    MELEE = "melee attacks"
    STATIONARY = "stationary"
    SNAP_SHOT = "snap shot"
    VOLLEY = "a volley"
    REACTING = "a reaction"
    OVERWATCH = "Overwatch"
    CHALLENGE = "in a challenge"
    AVOIDING_A_STATUS = "avoiding a tactical status"
    SHEDDING_A_STATUS = "removing a tactical status"
    IN_GENERAL = "in general"
    """An estimate, for which no fact about the table is true."""

    # Looked up on the table
    CHARGED = "charged"
    UNDER_A_STATUS = "under a tactical status"
    MASTERS_FEAR = "masters its fear"


def checking(stat: str) -> str:
    """The fact that a Check is against a characteristic."""
    return f"a check against {stat}"


def fired_from(part: Part) -> str:
    """The fact that the weapon in use is on one Profile of a Titan."""
    return f"a weapon on the {part}"


def provoked_by(kind: str) -> str:
    """The fact that what a unit would react to is of a Type or a Sub-type."""
    return f"provoked by {kind}"


class Timing(StrEnum):
    """The points at which a rule may run a procedure of its own."""

    START_EFFECTS = "effects of the start phase"
    """This and the next three come for every unit of every player, on the table or off it."""
    START_OF_PHASE = "start of phase"
    END_OF_PHASE = "end of phase"
    END_EFFECTS = "effects of the end phase"
    BEFORE_SCORING = "start of the victory sub-phase"
    """For every unit too."""
    INSTEAD_OF_A_STATUS = "in place of gaining a tactical status"
    """Its routines run when the activation in progress has ended."""
    CONFRONTED = "declared as the target of a charge or a reaction"
    """Its routines run on the enemy unit, which gives up if they leave it `BALKED`."""
    AFTER_A_CASUALTY = "after a casualty"
    BEFORE_A_MORALE_CHECK = "before a check of the morale sub-phase"
    BEFORE_VOLLEYS = "before the volleys of its charge"
    BEFORE_FIRE_GROUPS = "before it sets its fire groups"

    # The points at which a rule may offer an action of its own
    WHILE_MOVING = "as well as moving"
    INSTEAD_OF_MOVING = "instead of moving"

    # The points at which a rule may offer a Reaction of its own
    ENEMY_MOVED = "an enemy has moved"
    SHOT_AT = "shot at"
    BEFORE_CASUALTIES = "before the casualties of shooting are removed"
    CHARGED = "charged by an enemy"


PINNED = Status("Pinned", Lasts.BATTLE, shown=True)
SUPPRESSED = Status("Suppressed", Lasts.BATTLE, shown=True)
STUNNED = Status("Stunned", Lasts.BATTLE, shown=True)
ROUTED = Status("Routed", Lasts.BATTLE, shown=True)
TACTICAL_STATUSES = ROUTED, PINNED, SUPPRESSED, STUNNED

RUSHED = Status("Rushed", Lasts.TURN)
CHARGED = Status("Charged", Lasts.TURN)
DISORDERED = Status("Disordered", Lasts.TURN)
BALKED = Status("Balked", Lasts.PHASE)
MOVED = Note("has moved", Lasts.TURN)
"""On a unit that is not Stationary."""
MOVED_IN_ITS_TURN = Note("moved in its last Movement phase", Lasts.OWNERS_NEXT_TURN)
"""The same, as it is asked in the enemy's turn."""
