"""The words in which abilities' declarations and their procedures meet."""

from enum import StrEnum

from wartable.dice import Dice
from wartable.effects.conditions import Condition
from wartable.effects.vocabulary import Particular
from wartable.rulesets.wh40k8.deeds import Deed
from wartable.rulesets.wh40k8.terms import Timing


class Circumstance(StrEnum):
    """Facts about a model that are looked up when a condition asks for them."""

    WOUNDED = "it has lost Wounds"
    UNIT_WOUNDED = "a model in its unit has lost Wounds"


class Family(StrEnum):
    """Facts that are written 'family#argument'."""

    SIZE = "at least so many models"
    FROM_ROUND = "from round"
    NEAR = "near a unit"
    REACHED = "reached by an aura"
    BOON = "near the bearer of a boon"
    DOCTRINE = "in a combat doctrine"

    def of(self, *arguments: object) -> str:
        """The fact of this family that has some arguments."""
        return f"{self}#{'|'.join(map(str, arguments))}"


def near_a_boon(inches: float, reading: str, *, enemy: bool) -> str:
    """The fact that a unit is near a friendly or an enemy model that has been given some phrases for a time."""
    return Family.BOON.of(inches, "enemy" if enemy else "friendly", reading)


def beyond(inches: int) -> str:
    """The fact that an attacker, or an enemy psyker, is further away than one of DISTANCES."""
    return f"beyond {inches}"


DISTANCES = (6, 12, 18)


class Timed(Particular, frozen=True):
    """The bearer does one of some deeds at a timing point."""

    point: Timing
    deeds: tuple[Deed, ...]
    optional: bool = False
    once: bool = False
    """Once in a battle."""
    times: int = 1

    @property
    def timing(self) -> str:
        """The point at which it is done."""
        return self.point


class Explodes(Particular, frozen=True):
    """On a roll of `on` or more, the slain bearer wounds each unit nearby."""

    at = Timing.SLAIN

    on: int
    inches: Dice
    wounds: Dice


class LendsLeadership(Particular, frozen=True):
    """Friendly units nearby may take Morale tests on the bearer's Leadership."""

    at = "lend Leadership"

    inches: int
    to: Condition | None
