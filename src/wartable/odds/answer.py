"""The odds of an attack as a player reads them. Entry k of each distribution is the probability of exactly k."""

import math
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

WOUNDS = "Wounds"
_UNLIKELY = 0.0005


class _Part(Struct, frozen=True, kw_only=True):
    pass


class Losses(_Part, frozen=True, kw_only=True):
    """What a unit stands to lose."""

    slain: tuple[float, ...]
    wounds_lost: tuple[float, ...]
    destroyed: float
    """The probability that every model is slain."""
    models: tuple[tuple[str, int, float], ...] = ()
    """Each kind of model in the order in which it takes wounds, how many there are, and the mean slain."""
    wounds_name: str = WOUNDS
    """What the unit's Wounds are called."""
    milestones: tuple[tuple[str, float], ...] = ()
    """The probability of whatever else may be asked, by words that follow 'Chance that'."""
    whole: int = 0
    """The Wounds of all of the unit, if `wounds_lost` is of only a part of it."""


class Funnel(_Part, frozen=True, kw_only=True):
    """The mean numbers at each step of one volley. Damage beyond a model's last Wound is wasted."""

    name: str
    attacks: float
    hits: float
    wounds: float
    unsaved: float
    wounds_lost: float
    wasted: float


class Rolls(_Part, frozen=True, kw_only=True):
    """The rolls that one weapon needs against the first model to be wounded."""

    weapon: str
    models: int
    attacks: str
    to_hit: str
    to_wound: str
    wound_roll: str
    """What that roll is called."""
    saves: str


class Influence(_Part, frozen=True, kw_only=True):
    """A rule that changed the answer, and by how much the mean Wounds lost are greater for it."""

    rule: str
    of_attacker: bool
    wounds: float


class Reason(_Part, frozen=True, kw_only=True):
    """A weapon that is not used or a protection that does not work, and why."""

    name: str
    why: str


class Fate(_Part, frozen=True, kw_only=True):
    """The probabilities of how a round of combat ends for one side. A unit that is swept has broken first."""

    wins: float
    breaks: float
    swept: float | None = None
    """None where the rules have no such thing."""


class Combat(_Part, frozen=True, kw_only=True):
    """How a round of combat ends."""

    attacker: Fate
    target: Fate
    draws: float


class Charge(_Part, frozen=True, kw_only=True):
    """The probability that a charge covers `inches`, and that it covers each whole number of them."""

    inches: float
    chance: float
    by_inches: tuple[float, ...]

    @classmethod
    def of(cls, inches: float, by_inches: Sequence[float]) -> "Charge":
        """Where a fraction of an inch needs a whole one. With no chances, the unit cannot charge."""
        gap = math.ceil(inches)
        return cls(
            inches=inches, chance=by_inches[gap] if gap < len(by_inches) else 0.0, by_inches=tuple(by_inches) or (0.0,)
        )


class Odds(Losses, frozen=True, kw_only=True):
    """All that is known of an attack. Its own `slain`, `wounds_lost` and `destroyed` are the target's."""

    attacker: str = ""
    target: str = ""
    rolls: tuple[Rolls, ...] = ()
    funnel: tuple[Funnel, ...] = ()
    """In the order in which the volleys are resolved."""
    own_losses: Losses | None = None
    """The attacker's, to its own weapons or to the blows that answer it."""
    struck_back: bool = False
    """Whether `own_losses` are to the blows that answer it."""
    combat: Combat | None = None
    charge: Charge | None = None
    influences: tuple[Influence, ...] = ()
    reasons: tuple[Reason, ...] = ()
    unapplied: tuple[str, ...] = ()
    """The rules of the two units that have no effect, or not all of theirs."""
    approximations: tuple[str, ...] = ()
    """Each way in which the answer is not exact."""
    assumptions: tuple[str, ...] = ()
    """What was taken to be so, where the question does not say."""
    seconds: float = 0.0


def mean(distribution: Sequence[float]) -> float:
    """The mean of a distribution over 0, 1, 2 and so on."""
    return sum(value * chance for value, chance in enumerate(distribution))


def at_least(distribution: Sequence[float]) -> list[float]:
    """Entry k is the probability of k or more."""
    return [min(1.0, chance) for chance in accumulate(reversed(distribution))][::-1]


def likely(distribution: Sequence[float]) -> range:
    """The values that are worth a bar in a chart: each end has less than 1 chance in 2,000 beyond it."""
    tails = at_least(distribution)
    least = max(value for value, chance in enumerate(tails) if chance > 1 - _UNLIKELY)
    return range(least, max(value for value, chance in enumerate(tails) if chance >= _UNLIKELY) + 1)


def percent(chance: float) -> str:
    """A probability to a tenth of one per cent. Only what is certain or impossible reads as such."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < _UNLIKELY else ">99.9%" if chance >= 1 - _UNLIKELY else f"{chance:.1%}"
