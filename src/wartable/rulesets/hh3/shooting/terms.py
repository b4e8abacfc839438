"""The words in which special rules speak to a Shooting Attack.

`Act.SHOOT` and `Act.AIM` are asked of each weapon in a model's hands, with facts about the weapon and its target.
"""

from enum import StrEnum
from typing import ClassVar

from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.profiles import Mount, Weapon
from wartable.rulesets.hh3.titans.terms import SPLIT_FIRE

WAR_ENGINES = "Titan", "Ordinatus", "Knight", "Super-heavy"
"""The Sub-types to which the greatest Vehicles may react."""


class FiringAct(StrEnum):
    """What a rule may allow or forbid."""

    FIRE_EVERYTHING = "fire all its weapons"
    FIRE_IN_PAIRS = "fire with another weapon of its kind"
    SPLIT = SPLIT_FIRE
    SPLIT_STEADILY = "split its fire without snap shots"
    DEFEND = "count as a defensive weapon"
    """Forbidden, it is a Battle Weapon however weak."""
    VOLLEY = "fire in a volley"
    TAKE_AIM = "aim where the attack calls for snap shots"
    FIRE_UNSEEN = "fire at what it cannot see"
    FIRE_OFF_THE_TABLE = "make strategic attacks"
    DRAIN_POWER = "leave its other weapons only snap shots"


class FiringQuantity(StrEnum):
    """The numbers that a rule may modify."""

    WEAPONS = "weapons that it may fire"
    USES = "times that it may be used"
    BLURRED_FROM = "inches from which it draws only snap shots"
    BLAST = "diameter of a blast marker"
    INDIRECT_DICE = "dice of an indirect scatter"


class FiringFact(StrEnum):
    """What a condition may ask about. The procedure at work gives them all."""

    DEFENSIVE = "a defensive weapon"
    MASSED = "a Fire Group of more than five dice"
    TITANIC_TARGET = "a Titan, a Knight, or a model with more than 10 Wounds as its target"
    HEAVY_FIRE = "provoked by a weapon of Strength 10 or more"


def unnerved_by(rule: str) -> str:
    """The act of owing a Check to a weapon's special rule."""
    return f"be unnerved by {rule}"


def mounted(mount: Mount) -> str:
    """The fact that the weapon in use is on a mount."""
    return f"a weapon mounted: {mount}"


class Unnerve(Particular, frozen=True):
    """A unit that is wounded, or only hit, must pass a Check in the Morale sub-phase or gain a Tactical Status."""

    at: ClassVar[str] = "unnerving"

    status: Status
    penalty: int
    on_a_hit: bool = False


class Grenade(Particular, frozen=True):
    """In place of its volley, a unit may have one model that has this attack once with a weapon."""

    at: ClassVar[str] = "grenades"

    weapon: Weapon


SHIELDWALL = Status("Behind a Shieldwall", Lasts.PHASE, shown=True, label="Shieldwall!", quiet=True)
SMOKESCREEN = Status("Behind a Smokescreen", Lasts.PHASE, shown=True, label="Smokescreen", quiet=True)
