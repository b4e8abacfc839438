"""The words in which rules speak of harm to Vehicles, and the Vehicle Damage table."""

from enum import StrEnum

from wartable.dice import D3
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

PENETRATION = "penetration"
"""The Armour Penetration roll, which `Reroll` and `ModifyRoll` can name."""
DAMAGE_TABLE = "damage table"

ARMOURED = "the target has Armour Values"
"""A fact about an attack."""
GLANCING = "Glancing Hits"
PENETRATING = "Penetrating Hits"
"""This and the last are the traits of what an Armour Penetration roll leads to."""

SETTLE_DAMAGE = "settle damage"
"""The routine that applies a unit's results from the table, and removes the models that do not go quietly."""

HITS_SUFFERED = Note("Glancing Hits and twice the Penetrating Hits suffered", Lasts.PHASE)
"""On a unit: what its damage is worth in a combat result."""
PENDING = Note("result not yet applied", Lasts.PHASE)
"""On a model, about a `Result`: how many times it has been rolled."""
PENETRATED = Note("has suffered a Penetrating Hit", Lasts.PHASE)
"""On a unit that makes no roll on the table for it."""
SHIELDS_LOST = Note("shields collapsed", Lasts.BATTLE)


class Result(StrEnum):
    """A line of the Vehicle Damage table. It is also an act, which a rule forbids if its bearer ignores it."""

    SHAKEN = "a Crew Shaken result"
    STUNNED = "a Crew Stunned result"
    WEAPON_DESTROYED = "a Weapon Destroyed result"
    IMMOBILISED = "an Immobilised result"
    EXPLODES = "an Explodes result"
    """A Vehicle to which it is forbidden loses further Hull Points instead."""

    @property
    def heading(self) -> str:
        """Its name as printed: 'Crew Shaken'."""
        return self.value.split(" ", 1)[1].removesuffix(" result")


_LEAST_ROLLS = ((7, Result.EXPLODES), (6, Result.IMMOBILISED), (5, Result.WEAPON_DESTROYED), (4, Result.STUNNED))
BONUS_FOR_AP: dict[int | None, int] = {1: 2, 2: 1}
INSTEAD_OF_EXPLODING = D3
CRASHES_ON_OR_UNDER = 2
"""The D6 on which a Zooming Flyer that is Immobilised crashes."""


def result_of(total: int) -> Result:
    """What a modified roll on the table does."""
    return next((result for least, result in _LEAST_ROLLS if total >= least), Result.SHAKEN)


class DamageAct(StrEnum):
    """What a rule may allow."""

    REROLL_GLANCES = "re-roll glancing hits"
    SHRUG_OFF_DAMAGE = "keep the lower of two dice on the damage table"
    DIE_CATASTROPHICALLY = "suffer catastrophic damage"
    ROLL_ON_THE_TABLE = "roll on the damage table"
    """Forbidden, a Penetrating Hit only takes Hull Points."""
    SPLINTER = "lose D3 hull points to a penetrating hit"
    SHATTER = "lose every hull point to a penetrating hit"


class DamageQuantity(StrEnum):
    """What a rule may modify. Where it is the roll that something needs, the lowest of several applies."""

    # Of an attack, or of the attacks that are `Incoming`
    DICE_KEPT = "penetration dice kept"
    DICE_DISCARDED = "penetration dice discarded"
    BONUS_ON = "penetration die that adds a D3"
    SECOND_HIT_ON = "roll for a second penetrating hit"
    GREATEST_ARMOUR = "greatest armour value"
    SEVERITY = "damage table modifier"

    # Of a Vehicle
    SHIELDS = "shields"
    COOK_OFF_ON = "roll to explode after losing a hull point"
    CATASTROPHE_AP = "AP of catastrophic damage"
