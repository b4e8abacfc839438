"""The words in which the Legions' rules speak to their procedures."""

from enum import StrEnum

from wartable.engine.marks import Status
from wartable.engine.state import Lasts

FEEL_NO_PAIN = "Feel No Pain"
SHROUDED = "Shrouded"
IT_WILL_NOT_DIE = "It Will Not Die"
IMPROVABLE = (3, 4, 5, 6)
"""The values of such rules that can be made one better."""
WHOLE_TABLE = 1000
"""The reach of an aura that only its own condition limits."""


class Legion(StrEnum):
    """The Legions, in the order of their numbers."""

    DARK_ANGELS = "Dark Angels"
    EMPERORS_CHILDREN = "Emperor's Children"
    IRON_WARRIORS = "Iron Warriors"
    WHITE_SCARS = "White Scars"
    SPACE_WOLVES = "Space Wolves"
    IMPERIAL_FISTS = "Imperial Fists"
    NIGHT_LORDS = "Night Lords"
    BLOOD_ANGELS = "Blood Angels"
    IRON_HANDS = "Iron Hands"
    WORLD_EATERS = "World Eaters"
    ULTRAMARINES = "Ultramarines"
    DEATH_GUARD = "Death Guard"
    THOUSAND_SONS = "Thousand Sons"
    SONS_OF_HORUS = "Sons of Horus"
    WORD_BEARERS = "Word Bearers"
    SALAMANDERS = "Salamanders"
    RAVEN_GUARD = "Raven Guard"
    ALPHA_LEGION = "Alpha Legion"

    @property
    def trait(self) -> str:
        """The rule that its models have."""
        return f"Legiones Astartes ({self})"


class Wing(StrEnum):
    """The Hexagrammaton of the Dark Angels."""

    STORMWING = "Stormwing"
    DEATHWING = "Deathwing"
    DREADWING = "Dreadwing"
    IRONWING = "Ironwing"
    FIREWING = "Firewing"
    RAVENWING = "Ravenwing"

    @property
    def member(self) -> str:
        """The fact that a model has this sub-type."""
        return f"of the {self}"

    @property
    def in_effect(self) -> str:
        """The fact that a unit has this sub-type's benefits."""
        return f"under the {self}"


class LegionFact(StrEnum):
    """What a condition may ask about. All are looked up on the table."""

    # Of a model
    VEHICLE = "is a Vehicle"
    INFANTRY = "is Infantry"
    CAVALRY = "is Cavalry"
    ARTILLERY = "is Artillery"
    IMMOBILE = "has no Movement"
    STURDY = "has more than one Wound or Hull Point"
    GIFTED = "is a Psyker of the Thousand Sons"
    IN_THE_PRIMARY_DETACHMENT = "is in the Primary Detachment"
    TALON = "is a Talon"
    FALCON = "is a Falcon"
    STRIKES_LAST = "would strike at Initiative step 1"
    HURRIED = "is not advancing steadily on foot or on tracks"

    # Of a unit
    OWN_MOVEMENT_PHASE = "in its own Movement phase"
    PINNED = "is Pinned"
    CANNOT_RUN = "cannot Run"
    CHARGED_THE_LEADERLESS = "charged a unit with no Character or Chosen Warrior"
    OUTNUMBERS_ITS_TARGET = "outnumbers the unit that it is shooting at"
    SHOT_AT_AGAIN = "has been shot at since it reacted"
    TALONS_SHOT_FROM_AFAR = 'all Talons, and shot at from more than 8" away'


class LegionRoutine(StrEnum):
    """The procedures that the Legions' rules trigger."""

    SEEK_THE_LEADERLESS = "seek the leaderless"
    CHOOSE_A_WING = "choose a wing"
    FOLLOW_THEIR_FIRE = "follow their fire"
    TAKE_WING = "take wing"
    FORGET_THE_VISION = "forget the vision"
    LAPSE = "lapse as its own turn begins"
    SPEND_ON_THE_MARTYR = "spend its fire on the martyr"
    PAY_THE_PRICE = "pay the price of duty"


def already_has(rule: str, on: int) -> str:
    """The fact that a model has a rule such as Feel No Pain at this value, from some other source."""
    return f"already has {rule} ({on}+)"


STRENGTH_OF_WISDOM = Status("Following their Fire", Lasts.PHASE)
"""On an Ultramarine who is firing at the target of a unit near him."""
HAWKS = Status("Hawks", Lasts.OWNERS_NEXT_TURN)

DREAD = "Dread"
"""Fear that a model gains during the battle."""
MOST_FEAR = 3


def dread_beyond_fear(penalty: int) -> str:
    """The fact that the Fear gained by an enemy near a model is so much more than any other Fear that it feels."""
    return f"dreads an enemy {penalty} more than it fears any"


class Riposte(StrEnum):
    """The Legions' Advanced Reactions."""

    ANGELS_OF_DEATH = "The Angels of Death"
    PERFECT_COUNTER = "The Perfect Counter"
    BITTER_FURY = "Bitter Fury"
    CHASING_THE_WIND = "Chasing the Wind"
    NO_PREY_ESCAPES = "No Prey Escapes the Wolf"
    BEST_DEFENCE = "The Best Defence"
    BETTER_PART_OF_VALOUR = "The Better Part of Valour"
    WRATH_OF_ANGELS = "The Wrath of Angels"
    GORGONS_SPITE = "The Gorgon's Spite"
    SAVAGE_TIDE = "The Savage Tide"
    UNITY_OF_PURPOSE = "Unity of Purpose"
    REMORSELESS_ADVANCE = "Remorseless Advance"
    FORTRESS_OF_THE_MIND = "Fortress of the Mind"
    DEATH_DEALERS = "Death Dealers"
    GLORIOUS_MARTYRDOM = "Glorious Martyrdom"
    DUTY_IS_SACRIFICE = "Duty is Sacrifice"
    FADE_TO_BLACK = "Fade to Black"
    SMOKE_AND_MIRRORS = "Smoke and Mirrors"


DEALING_DEATH = Status("Dealing Death", Lasts.PHASE)
FURIOUS_VOLLEY = Status("Furious Volley", Lasts.PHASE)
SPITEFUL_VOLLEY = Status("Spiteful Volley", Lasts.PHASE)
DYING_ON_THEIR_FEET = Status("Dying on their Feet", Lasts.PHASE)
"""Its casualties stay until it has fired."""
CAUGHT_OFF_GUARD = Status("Caught off Guard", Lasts.PHASE)
"""On a unit that is being charged in its own turn."""
WRATHFUL = Status("Wrathful", Lasts.PHASE)
SAVAGE = Status("Savage", Lasts.PHASE)
UNFEELING = Status("Unfeeling", Lasts.PHASE)
UNSHAKEN = Status("Unshaken", Lasts.PHASE)
GAVE_GROUND = Status("Giving Ground", Lasts.PHASE)
FADED = Status("Faded to Black", Lasts.TURN, shown=True)
MIND_FORTIFIED = Status("Mind Fortified", Lasts.PHASE)
MIND_BREACHED = Status("Mind Breached", Lasts.PHASE)
FACING_A_MARTYR = Status("Facing a Martyr", Lasts.PHASE)
ANGELS_TERRIBLE = Status("Fearless Angels of Death", Lasts.OWNERS_NEXT_TURN, shown=True)
ANGELS_GRIM = Status("Stubborn Angels of Death", Lasts.OWNERS_NEXT_TURN, shown=True)
SELF_SACRIFICING = Status("Ready for Sacrifice", Lasts.PHASE, shown=True)
SACRIFICE_SPARED = Status("Spared the Sacrifice", Lasts.OWNERS_NEXT_TURN, shown=True)


class Arcanum(StrEnum):
    """The Minor Arcana of the Thousand Sons."""

    ATHANAEN = "Athanaen"
    CORVIDAE = "Corvidae"
    PAVONI = "Pavoni"
    PYRAE = "Pyrae"
    RAPTORA = "Raptora"


FORESEEN = Status("Foreseen by the Corvidae", Lasts.PHASE)
QUICKENED = Status("Quickened by the Pavoni", Lasts.PHASE, shown=True)
ABLAZE = Status("Set Ablaze by the Pyrae", Lasts.TURN, shown=True)
WARDED = Status("Warded by the Raptora", Lasts.OWNERS_NEXT_TURN, shown=True)
UNNERVED = Status("Unnerved by the Athanaeans", Lasts.PHASE)
