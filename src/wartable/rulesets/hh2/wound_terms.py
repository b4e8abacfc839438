"""The words in which rules say what a hit or a wound does, beyond taking Wounds."""

from enum import StrEnum

from wartable.effects.conditions import Condition
from wartable.effects.rulebook import name_and_argument
from wartable.effects.vocabulary import Trigger
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts

NO_STRENGTH = "the weapon has no Strength"
FRAIL = "the target has Toughness 1"
"""This and the last are facts about an attack."""


class WoundTrait(StrEnum):
    """Traits of a wound. Their names read on from 'against'."""

    NO_COVER_SAVE = "wounds that allow no Cover Save"
    NO_SHROUDING = "wounds that allow no Shrouded roll"
    TESTS_FAITH = "wounds that force passed Invulnerable Saves to be re-rolled"
    PSYCHIC = "psychic wounds"

    # Each of these puts a roll of its own in the place of the roll To Wound
    DISRUPTING = "Haywire"
    PULSING = "Graviton Pulse"
    COLLAPSING = "Graviton Collapse"


class WoundAct(StrEnum):
    """What a rule may allow."""

    BLUNT_INSTANT_DEATH = "lose D3 wounds to instant death"
    LOSE_A_CHOSEN_MODEL = "have the attacker choose the first model to take wounds"
    DIE_EXPLOSIVELY = "explode when it dies"


class WoundQuantity(StrEnum):
    """What a rule may modify."""

    WOUNDS_LOST = "wounds lost to each unsaved wound"
    POISONED_ON = "roll that poison needs to wound"
    REGENERATE_ON = "roll to regain a wound"


class WoundRoutine(StrEnum):
    """The procedures that these rules and statuses run."""

    TEST_FOR_BLINDNESS = "test for blindness"
    TEST_FOR_CONCUSSION = "test for concussion"
    RECOVER_FROM_CONCUSSION = "recover from concussion"
    RECOVER_FROM_SHOCK = "recover from shock"
    REGENERATE = "regenerate"


class Stage(StrEnum):
    """How far an attack must get to leave a status behind."""

    HIT = "status of a unit that is hit"
    WOUNDED = "status of a unit that is wounded, even if it saves"
    HURT = "status of a model that survives an unsaved wound"


DAZZLED = Status("Dazzled", Lasts.PHASE)
BLINDED = Status("Blinded", Lasts.OWNERS_NEXT_TURN, shown=True)
REELING = Status("Reeling", Lasts.PHASE)
CONCUSSED = Status("Concussed", Lasts.BATTLE, shown=True)
SHELL_SHOCKED = Status("Shell-shocked", Lasts.PHASE)
"""It ends when another unit attacks."""
IRRADIATED = Status("Irradiated", Lasts.BATTLE, shown=True)
SHOCKED = Status("Shocked", Lasts.OWNERS_NEXT_TURN, shown=True)
FIRED_IN_SHOCK = Note("fired while Shocked", Lasts.PHASE)
_AFFLICTIONS: dict[str, Status] = {}


def of_degree(status: Status, degree: int) -> Status:
    """A status that takes an argument: 'Concussed (2)'."""
    return Status(f"{status.name} ({degree})", status.lasts, status.shown)


def afflicts(stage: Stage, status: Status, *, when: Condition | None = None) -> Trigger:
    """The effect by which an attack leaves a status on its victim."""
    _AFFLICTIONS.setdefault(name_and_argument(status.name)[0], status)
    return Trigger(stage, status.name, when=when)


def affliction(written: str) -> Status:
    """The status that an attack names. One that no rule has described lasts for the turn."""
    known = _AFFLICTIONS.get(name_and_argument(written)[0])
    return Status(written, known.lasts, known.shown) if known else Status(written, Lasts.TURN)


FIRST_VICTIM = Note("the model chosen to take wounds first", Lasts.PHASE)
