"""The words in which special rules speak to the Assault phase, and what it leaves for missions to read."""

from enum import StrEnum

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts


class AssaultAct(StrEnum):
    """What a rule may allow or forbid."""

    BE_CHARGED = "be charged"
    SET_UP_BRISKLY = "add initiative for a set-up move"
    COUNT_BY_WOUNDS = "count as its base wounds in a combat"
    GIVE_SUPPORT = "give outside support"
    BREAK_OFF = "end a charge after its volley"
    SHIRK = "stay out of a challenge"
    STRIKE = "strike with a weapon"
    STRIKE_HIGH = "strike any profile of a titan"
    BE_STOMPED = "be stomped by a titan"


class AssaultQuantity(StrEnum):
    """The numbers that a rule may modify."""

    SET_UP_MOVE = "inches of a set-up move"
    CHARGE_ROLL = "charge roll"
    """A unit adds the least that any of its models does."""
    HINDRANCE = "inches taken off a charge against it"
    """It counts if most of the target's models have it."""
    FOCUS = "focus roll"
    SUPPORTERS = "models that it counts as for outside support"
    RENOWN = "combat resolution points for slaying it in a challenge"
    CHALLENGE_POINTS = "combat resolution points for winning a challenge"
    RESOLUTION_POINTS = "combat resolution points"
    """Each rule counts once for a side, whichever models have it."""
    UNIT_RESOLUTION_POINTS = "combat resolution points for each unit"
    """Each rule counts once for each unit that has it."""
    PURSUIT = "inches of a pursuit"


class AssaultFact(StrEnum):
    """What a condition may ask about."""

    OUTNUMBERED = "outnumbered in its combat"
    OUTNUMBERING = "outnumbering the enemy in its combat"
    ONLY_SITTING_TARGETS = "every enemy in its combat is a vehicle or immobile"
    INTERVENING = "making a Reaction that is meant for a combat"
    LOST_THE_COMBAT = "checking for a lost combat"


class AssaultTiming(StrEnum):
    """The points at which a rule may run a procedure of its own."""

    FACE_OFF = "face-off"
    """A Trigger here names a Gambit that the model may choose."""
    AFTER_CHARGING = "after a successful charge"
    AFTER_THE_LAST_STEP = "after the last initiative step"
    """A Reaction that is made here has the combat fought again."""
    BEFORE_FIGHTING = "before weapons are chosen"


def playing(gambit: str) -> str:
    """The fact that a model has chosen a Gambit for this round of its Challenge."""
    return f"playing {gambit}"


FLURRY_OF_BLOWS = "Flurry of Blows"
FINISHING_BLOW = "Finishing Blow"
DUELLING_SKILL = "Weapon Skill for a Gambit"
DUELLING_ATTACKS = "Attacks for a Gambit"
"""These two rules set a duellist's characteristic to their argument."""

DUELLING = Status("In a Challenge", Lasts.PHASE, shown=True, quiet=True)
"""On a model, from the acceptance of a Challenge until the Resolution sub-phase."""
DISGRACED = Status("Disgraced", Lasts.PHASE, shown=True)
"""On the model that is blamed for refusing a Challenge."""

SWARMED = Note("made a Swarm Assault", Lasts.PHASE)
"""1 if it won its combat by it, and 0 if it lost."""
SLAIN_IN_THE_FIGHT = Note("models lost in the Initiative Steps", Lasts.PHASE)
GLORY = Note("Combat Resolution Points from a Challenge", Lasts.PHASE)

COMBAT = Note("fights in the combat", Lasts.PHASE)
"""On each unit in a combat of this phase, even once it is destroyed: the lowest id among that combat's units."""
FELL_BACK = Note("fell back from its combat", Lasts.PHASE)
MASSACRED = Note("was massacred", Lasts.PHASE)
"""On each unit of a side that had no model left in its combat."""
