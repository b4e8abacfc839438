"""The words in which the attack sequence and abilities meet."""

from enum import StrEnum
from typing import ClassVar, NamedTuple

from wartable.dice import Dice
from wartable.effects.attack import Conventions
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import DEFENCE, Particular

CONVENTIONS = Conventions(six_succeeds=False, rerolls_before_modifiers=True)
BEST_ROLL = 2
"""No characteristic is better than 2+."""
INVULNERABLE = "invulnerable"
LARGE_UNITS = (5, 10, 11, 20)
"""The sizes of target that a condition may ask about."""


class AttackTiming(StrEnum):
    """When an ability's procedure runs, within an attack."""

    HIT = "a weapon has hit"
    WOUNDED = "a wound is about to be allocated"
    UNSAVED = "a wound has not been saved"
    LOSING = "a Wound is about to be lost"


class AttackFact(StrEnum):
    """What a condition may ask about a weapon or a wound."""

    BOLT_WEAPON = "with bolt weapons"
    PLAGUE_WEAPON = "with plague weapons"
    DAMAGE_ONE = "against Damage 1"
    ARMOURED_TARGET = "against a Save of 3+ or better"
    PIERCES_COVER = "allows no cover"
    PIERCES_FIELDS = "allows no invulnerable save"


def against_at_least(models: int) -> str:
    """The fact that the target has so many models."""
    return f"against {models} or more models"


def with_the_weapon(name: str) -> str:
    """The fact that an attack is made with a weapon, in any of its modes."""
    return f"with the weapon {spelling(name.partition(' (')[0])}"


class Knacks(StrEnum):
    """The ways in which an attack departs from the usual sequence."""

    AUTO_HIT = "hits automatically"
    NO_DAMAGE = "does no damage"
    IGNORES_COVER = "ignores cover"
    IGNORES_INVULNERABLE = "ignores invulnerable saves"
    BEST_OF_TWO = "best of two damage dice"
    REROLL_DAMAGE = "re-rolls damage"
    SPILLS = "excess damage is not lost"
    NO_HEAVY_PENALTY = "no Heavy penalty"
    NO_ASSAULT_PENALTY = "no Assault penalty"


class Figure(StrEnum):
    """The numbers of an attack, or of a defence, that an ability may give or add to."""

    HITS_ON = "hits on"
    OVERWATCH_HITS_ON = "Overwatch hits on"
    WOUNDS_ON = "wounds on"
    STRENGTH = "Strength"
    AP = "AP"
    AP_BONUS = "AP that does not add up"
    DAMAGE = "damage"
    LEAST_DAMAGE = "least damage"
    ARMOUR = "armour saves"
    FIELD = "invulnerable saves"
    NO_FIELD = "no invulnerable saves"
    COVER = "cover bonus"
    AP_IGNORED = "AP that counts as 0"
    DAMAGE_DIVISOR = "damage is divided by"


class Number(StrEnum):
    """The timing points at which a model's attacks are counted."""

    SHOTS = "number of shots"
    MOST_SHOTS = "make the most shots that could be rolled"
    BLOWS = "extra attacks"
    ROLLED_BLOWS = "extra attacks that are rolled for"
    HIT_ROLLS = "hit rolls for each attack"
    RAPID_FIRE = "double Rapid Fire at any range"


class Knack(Particular, frozen=True):
    """The bearer's attacks depart from the usual sequence."""

    what: Knacks


class Exposed(Particular, frozen=True):
    """The attacks that are made against the bearer depart from the usual sequence."""

    at = DEFENCE
    applies: Knack


class Change(Particular, frozen=True):
    """A number of the bearer's attacks."""

    what: Figure
    value: int


class Protection(Particular, frozen=True):
    """A number of the bearer's defence."""

    at: ClassVar[str] = DEFENCE
    what: Figure
    value: int


class Count(Particular, frozen=True):
    """A number of shots or of hit rolls, in place of the usual one."""

    what: Number
    dice: Dice

    @property
    def timing(self) -> str:
        """What is counted."""
        return self.what


class Result(NamedTuple):
    """What a high roll does."""

    attacks: int = 0
    hits: int = 0
    ap: int | None = None
    ap_modifier: int = 0
    damage: Dice | None = None
    damage_modifier: int = 0
    mortal_wounds: Dice | None = None
    instead: bool = False
    """Whether the mortal wounds end the attack."""
    wounds: bool = False
    """Whether the hit wounds without a roll."""


class OnHighRoll(Particular, frozen=True):
    """A hit or wound roll from `least` to `most` has a further result."""

    roll: str
    least: int
    result: Result
    most: int | None = None
    unmodified: bool = False

    def is_met(self, face: int, modifier: int) -> bool:
        """Whether a natural face sets it off."""
        rolled = face if self.unmodified else face + modifier
        return self.least <= rolled <= (self.most or rolled)


class Overheats(Particular, frozen=True):
    """Each hit roll of 1 costs the bearer mortal wounds or, with none given, its life."""

    mortal_wounds: Dice | None
    unmodified: bool = False
    once: bool = False
