"""The words in which shooting and abilities meet."""

from enum import StrEnum
from typing import ClassVar

from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

CHOOSE_UNIT = "Choose Unit to Shoot With"
CHOOSE_TARGETS = "Choose Targets"

RANGE = "Range"
"""The quantity that is a weapon's greatest range."""
ALL_PROFILES = "firing more than one profile"
"""A fact of an attack."""
BY_STATUARY = 'within 3" of Imperial Statuary'
"""A fact of a model's unit."""
BEYOND = "target is beyond#"
MARKED = "target has#"

HAS_SHOT = Note("has shot", Lasts.PHASE)


class Firing(StrEnum):
    """What an ability may allow or forbid to a model that shoots, or to one that is shot at."""

    UNSEEN = "target units that are not visible"
    AT_CHARACTERS = "target a CHARACTER that is not the closest"
    AT_WILL = "target any but the closest visible enemy"
    AT_THE_FAR_SIDE = "target a unit that is partly inside its least range"
    AGAIN = "fire more than once in a battle"
    AFTER_ADVANCING = "shoot after Advancing"
    AFTER_FALLING_BACK = "shoot after Falling Back"
    WHILE_ENGAGED = 'shoot while within 1" of an enemy'
    INTO_COMBAT = 'target units that are within 1" of friends'
    WITH_OTHERS = "fire other weapons too"
    TWICE = "shoot twice"
    PROFILES_TOGETHER = "fire several profiles together"
    ALL_ROUND = "fire in any direction in a dogfight"
    ASTERN = "fire only to the rear in a dogfight"
    FROM_ABOARD = "let its passengers shoot"
    COVER_ANYWHERE = "have the benefit of cover anywhere"
    COVER_IN_PLAIN_SIGHT = "have the benefit of cover while less than half obscured"
    BE_PICKED_OUT = "be attacked when it is not the closest target"
    BE_OVERWATCHED = "be the target of Overwatch"


class SupportingOverwatch(Particular, frozen=True):
    """The unit may fire Overwatch when a friend within so many inches is charged, and then fires no more that turn."""

    at: ClassVar[str] = "a friend is charged"

    inches: int


def target_beyond(inches: int) -> str:
    """The fact that the target of a shot is more than so many inches from the model that fires it."""
    return f"{BEYOND}{inches}"


def target_has(status: str) -> str:
    """The fact that the target of a shot has a status, by its name without its reading."""
    return f"{MARKED}{status}"
