"""The words in which abilities' declarations and their procedures meet."""

from enum import StrEnum

from wartable.dice import Dice
from wartable.effects.conditions import Condition
from wartable.effects.vocabulary import Particular
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.deeds import Deed
from wartable.rulesets.wh40k8.terms import Timing


class Circumstance(StrEnum):
    """Facts about a model that are looked up when a condition asks for them."""

    WOUNDED = "it has lost Wounds"
    UNIT_WOUNDED = "a model in its unit has lost Wounds"
    UNIT_DEPLETED = "its unit has lost models"


class Family(StrEnum):
    """Facts that are written 'family#argument'."""

    SIZE = "at least so many models"
    FROM_ROUND = "from round"
    CLASHED = "has charged or been charged by"
    NEAR = "near a unit"
    REACHED = "reached by an aura"
    BOON = "near the bearer of a boon"
    DOCTRINE = "in a combat doctrine"
    SPOKESMAN = "is the first of its army's units on the table with"

    def of(self, *arguments: object) -> str:
        """The fact of this family that has some arguments."""
        return f"{self}#{'|'.join(map(str, arguments))}"


def near_a_boon(inches: float, reading: str, *, enemy: bool) -> str:
    """The fact that a unit is near a friendly or an enemy model that has been given some phrases for a time."""
    return Family.BOON.of(inches, "enemy" if enemy else "friendly", reading)


COMBAT_DOCTRINES = "Combat Doctrines"
INTERCEPTED = "taken for another unit"
"""A fact of a mortal wound, which cannot be passed on again."""


class Doctrine(StrEnum):
    """The combat doctrines, in the order in which they become active."""

    DEVASTATOR = "Devastator Doctrine"
    TACTICAL = "Tactical Doctrine"
    ASSAULT = "Assault Doctrine"


class Nerve(StrEnum):
    """What an ability may allow in a Morale test."""

    MOB = "use a mob's numbers as Leadership"
    PASS_ON_A_SIX = "pass a Morale test on a 6"
    EXECUTION = "have a model executed, and test again"


class Command(StrEnum):
    """What bears on an officer's orders."""

    VOX = "send and receive orders by vox"
    OBEYED_ON = "roll to obey an order"


class Timed(Particular, frozen=True):
    """The bearer does one of some deeds at a timing point."""

    point: Timing
    deeds: tuple[Deed, ...]
    optional: bool = False
    once: bool = False
    """Once in a battle."""
    for_the_army: bool = False
    """Whether that is once for all who have the ability."""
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
    """Friendly units nearby may use the bearer's Leadership."""

    at = "lend Leadership"

    inches: int
    to: Condition | None


class Contagion(Particular, frozen=True):
    """Friendly models with some keywords near the bearer may wound the enemy units that they are engaged with."""

    at = Timing.START_OF_TURN

    inches: int
    carriers: Condition
    on: int
    whole_units: bool = False
    """Whether all of a unit carries it while any of its models is near."""


class TakesDrugs(Particular, frozen=True):
    """The unit is given one of the combat drugs."""

    at = Timing.BEFORE_DEPLOYMENT


class ProclaimsDoctrine(Particular, frozen=True):
    """The army's doctrine for the round is chosen, if there is a choice, and told."""

    at = Timing.START_OF_ROUND


class LiesDormant(Particular, frozen=True):
    """The bearer has been slain, and has not fled, so that it may come back."""

    at = Timing.SLAIN


class Reanimates(Particular, frozen=True):
    """Each of the unit's models that lies dormant comes back on a roll of `on` or more."""

    at = Timing.START_OF_TURN

    on: int


class Guarded(Particular, frozen=True):
    """Another unit nearby that has this ability, and some keywords, may take harm that was meant for this one."""

    point: AttackTiming
    on: int
    inches: int
    guards: Condition | None = None

    @property
    def timing(self) -> str:
        """The step of the attack at which it does."""
        return self.point


class Marks(Particular, frozen=True):
    """Each hit puts a markerlight counter on the target."""

    at = AttackTiming.HIT

    cover_lost_at: int
    """The counters that strip its cover, 3 or 4. At the other number the penalties for moving are lifted."""


class Afflicts(Particular, frozen=True):
    """A unit that is hit has an ability for the rest of the turn."""

    at = AttackTiming.HIT

    written: str


class Refund(Particular, frozen=True):
    """A roll of `on` or more for Command Points, when the bearer's player or else an enemy uses a Stratagem."""

    at = "a Stratagem is used"

    on: int
    enemy: bool = False
    whole: bool = False
    """Whether one die wins back all that was spent. Otherwise there is a die for each point, or one for an enemy's."""
