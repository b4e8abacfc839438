"""The words in which core procedures and abilities meet. Words that only one area uses are in that area's `terms`."""

from enum import StrEnum

from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

ENGAGEMENT_RANGE = 1.0


class Phase(StrEnum):
    """The set-up, the six phases of a turn, and one that a mission may add."""

    DEPLOYMENT = "deployment"
    MOVEMENT = "movement"
    PSYCHIC = "psychic"
    SHOOTING = "shooting"
    CHARGE = "charge"
    FIGHT = "fight"
    MORALE = "morale"
    DOGFIGHT = "dogfight"


PHASES = tuple(Phase)[1:-1]


class Timing(StrEnum):
    """When an ability's procedure runs."""

    BEFORE_DEPLOYMENT = "before deployment"
    BEFORE_THE_FIRST_TURN = "before the first turn"
    START_OF_ROUND = "start of round"
    START_OF_TURN = "start of turn"
    START_OF_PHASE = "start of phase"
    END_OF_PHASE = "end of phase"
    END_OF_TURN = "end of turn"
    INSTEAD_OF_SHOOTING = "instead of shooting"
    AFTER_CHARGING = "after a charge move"
    SLAIN = "reduced to 0 wounds"
    """While the model is still on the table, and its passengers aboard."""
    REMOVED = "about to be removed"
    """After that, or when it flees."""


EXPLOSION = "explosion"
"""The purpose of the roll to see whether a model explodes."""


class DiceTest(StrEnum):
    """The rolls that are not part of an attack, and that abilities may modify or re-roll."""

    ADVANCE = "advance"
    CHARGE = "charge"
    PSYCHIC = "psychic"
    DENY = "deny"
    MORALE = "morale"


class SecondThrow(Particular, frozen=True):
    """The player may re-roll a test."""

    roll: str
    only_if_failed: bool = False
    any_dice: bool = False
    """Whether they may keep some of its dice."""

    @property
    def timing(self) -> str:
        """The test's name."""
        return self.roll


class Act(StrEnum):
    """What an ability may allow or forbid."""

    MOVE = "move"
    ADVANCE = "advance at all"
    FALL_BACK = "fall back"
    SHOOT = "shoot"
    OVERWATCH = "fire Overwatch"
    CHARGE = "declare a charge"
    MANIFEST = "manifest psychic powers"
    FIGHT = "fight"
    HOLD_OBJECTIVES = "control objective markers"
    SECURE_OBJECTIVES = "control objective markers although outnumbered"
    PASS_MORALE = "pass Morale tests automatically"


class Quantity(StrEnum):
    """What an ability may modify, besides a characteristic."""

    MOST_FLEEING = "most models that flee"


class Fact(StrEnum):
    """What an ability's conditions may ask about, besides keywords."""

    # Given by the procedure that asks
    SHOOTING = "shooting"
    """The attack is with a ranged weapon, in any phase."""
    MELEE = "in melee"
    OVERWATCH = "in Overwatch"
    HALF_RANGE = "within half range"
    IN_COVER = "in cover"
    """The target has the benefit of cover."""
    CLOSEST = "the target is the closest enemy"
    CLOSEST_VISIBLE = "no visible enemy is closer than the target of a shot"
    MORTAL_WOUND = "a mortal wound"
    PSYCHIC_POWER = "a psychic power"
    IN_GENERAL = "in general"
    """For an estimate: only the facts given and the model's keywords are true, and nothing is looked up."""

    # Looked up, unless given
    MOVED = "moved"
    """The model moved in its player's latest Movement phase."""
    UNIT_MOVED = "its unit moved"
    ADVANCED = "advanced"
    FELL_BACK = "fell back"
    CHARGED = "charged"
    WAS_CHARGED = "was charged"
    INTERVENED = "intervened"
    ENGAGED = "engaged"
    OWN_TURN = "in its own turn"


def in_phase(phase: str) -> str:
    """The fact that a phase is in progress, in either player's turn."""
    return f"in the {phase} phase"


def in_round(number: int) -> str:
    """The fact that a battle round is in progress."""
    return f"in round {number}"


def using(weapon_type: str) -> str:
    """The fact that an attack is made with a type of weapon."""
    return f"with a {weapon_type} weapon"


MATCHED_PLAY = Status("Matched play", Lasts.BATTLE)

# On a model

MOVED_IN = Note("moved in its Movement phase of turn", Lasts.BATTLE)
FALLING = Note("is being removed", Lasts.PHASE)

# On a unit

ADVANCED = Status("Advanced", Lasts.TURN, shown=True, quiet=True)
FELL_BACK = Status("Fell Back", Lasts.TURN, shown=True, quiet=True)
CHARGED = Status("Charged", Lasts.TURN, shown=True, quiet=True)
"""It has made a charge move."""
WAS_CHARGED = Note("was charged", Lasts.TURN)
INTERVENED = Note("made a Heroic Intervention", Lasts.TURN)
IN_RESERVE = Note("is waiting to arrive", Lasts.BATTLE)
SLAIN_THIS_TURN = Note("models slain", Lasts.TURN)
DESTROYED_IN_TURN = Note("destroyed in turn", Lasts.BATTLE)
DESTROYED_IN_PHASE = Note("destroyed in phase", Lasts.BATTLE)
"""An index into Phase."""
DESTROYED_BY = Note("destroyed by", Lasts.BATTLE)
"""The unit that removed its last model, if one did."""
FAILED_MORALE = Note("failed a Morale test", Lasts.TURN)
POWERS_WIELDED = Note("psychic powers manifested or denied", Lasts.TURN)

# On a player

WARLORD = Note("Warlord", Lasts.BATTLE)
"""A model."""
LATEST_TURN = Note("latest turn", Lasts.BATTLE)
COMMAND_POINTS = Note("Command Points", Lasts.BATTLE)
"""Only a Battle-forged army has this note."""
FREE_REROLLS = Note("Command re-rolls", Lasts.BATTLE)
"""The Underdog's."""
