"""What a ruleset tells bots and hints about units, so that they need know no rule."""

from collections.abc import Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from wartable.engine.decisions import Forecast, Intent


class Claim(Enum):
    """What a unit can do at an objective."""

    NONE = auto()
    DENIES = auto()
    HOLDS = auto()


class Aspect(Enum):
    """The part of a target that an attack strikes. Most targets are alike all round."""

    FRONT = auto()
    SIDE = auto()
    REAR = auto()


class Hold(NamedTuple):
    """What a transport or a building lets its passengers do."""

    pace: float
    """The furthest that it may go in a turn in which they get out."""
    lets_charge: bool
    """Whether they may charge in the turn in which they get out."""
    is_a_post: bool
    """Whether they fight, and hold objectives, from inside it."""
    head_start: float = 0.0
    """If they must get out before it moves, how far from its middle they can be set down."""


class Footing(NamedTuple):
    """What a piece of terrain means to one unit."""

    shelter: float
    """The probability that standing in it stops a shot."""
    hazard: float
    """The share of its worth that a model is expected to lose by moving in it."""
    peril: float = 0.0
    """The same for being in it as a turn ends, whether or not it has moved."""


class Readiness(NamedTuple):
    """What a unit has left to give."""

    wounds: int
    breaks: float
    """The probability that heavy losses put it to flight."""
    bears: float
    """The Wounds that it must yet lose in this phase for its losses to be heavy; 0 if they are already."""
    is_shaken: bool
    """Whether it is fleeing or cowering, and can do little until it recovers."""
    run: float
    """The inches that it adds to its move by giving up its attacks."""
    moved: float
    """The share of its speed that it counts as having moved in this turn."""
    to_come: frozenset[Intent]
    """Of MOVE, SHOOT and CHARGE, those for which its time in this turn has not passed. A rule may yet bar them."""
    may_react: bool
    """Whether it could answer an enemy's action in this phase, if its player has a reaction left."""


class Bearing(NamedTuple):
    """What sets a unit apart, for where it should stand and when it should act."""

    hides: bool = False
    """Whether it can be shot at only by those to whom no unit is nearer, other than one that hides too."""
    picks_out: bool = False
    """Whether it can shoot at a unit that hides, wherever that is."""
    inspires: bool = False
    """Whether it gives `support` to any friend."""
    spots: bool = False
    """Whether its shots help those that follow."""
    slips_away: bool = False
    """Whether it can leave close combat and still shoot."""
    outranks: bool = False
    """Whether it holds a place against any number of enemies that do not."""
    stature: int = 1
    """How many models each of its own counts as, in holding a place."""
    is_ponderous: bool = False
    """Whether it keeps its facing as it moves, and can do little to those behind it."""


class Customs(NamedTuple):
    """What is true of all the units of a ruleset."""

    returns_fire: bool = True
    """Whether a unit that is shot at may answer."""
    overwatch: float = 1.0
    """The share of its fire that a unit brings to bear on a charge."""
    binds_charge: bool = True
    """Whether shooting limits a unit's charge."""
    surges: bool = True
    """Whether a unit moves when its charge falls short."""
    breaks_off: bool = False
    """Whether a unit leaves close combat when it chooses to, at the cost of its attacks, and not by losing."""
    has_facings: bool = True
    """Whether it matters which way a hull faces, and whether it moves more than half its speed."""
    obscuring_covers: bool = True
    """Whether a model is harder to hurt for being partly hidden."""
    steady_pace: float = 0.5
    """The share of its speed at which a hull can move and still fire well."""
    holds_in_combat: bool = True
    """Whether a unit that is in close combat can hold or deny a place."""
    reactions_last_a_turn: bool = False
    """Whether a reaction that is spent in one phase is missed in the next."""
    an_army: float = 8.0
    """The Victory points that a whole army is worth at the start, beyond what the stakes show of its use."""


class Purse(NamedTuple):
    """What a player has with which to pay for units to come on."""

    points: int
    income: float
    """What they can expect to gain in each round."""
    prices: Mapping[int, int]
    """What each unit that is waiting would cost in a later turn."""
    keeps: bool = True
    """Whether points that are not spent in one turn can be in the next."""


class RangeBand(NamedTuple):
    """The harm done to a target that is no further away than `inches`, and in no nearer band."""

    inches: float
    harm: float


def harm_at(bands: Sequence[RangeBand], inches: float) -> float:
    """The harm done at a distance."""
    for band in bands:
        if inches <= band.inches:
            return band.harm
    return 0.0


class Analyst(Protocol):
    """Estimates from units' profiles and present strength. Harm is in points' worth of models."""

    @property
    def customs(self) -> Customs:
        """What is true of all units."""

    def overtime(self) -> float:
        """The probability that another round follows the last that is certain."""

    def bearing(self, unit: int) -> Bearing:
        """What sets a unit apart."""

    def support(self, unit: int, friend: int) -> Sequence[RangeBand]:
        """For each of a unit's auras, how far it reaches and what it gains a friend in a turn."""

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""

    def claim(self, unit: int) -> Claim:
        """What a unit can do at an objective, once it is out of any transport."""

    def speed(self, unit: int) -> float:
        """How far a unit's ordinary move takes it."""

    def is_barred(self, unit: int, intent: Intent) -> bool:
        """Whether a unit may not MOVE, SHOOT or CHARGE as things stand."""

    def readiness(self, unit: int) -> Readiness:
        """What a unit has left to give."""

    def likeness(self, unit: int) -> Hashable:
        """What is equal for two units, in any battles, only if `firepower` and `assault` cannot tell them apart."""

    def reactions(self, player: int) -> int:
        """How many more times a player may answer an enemy's action, until they are given more."""

    def hold(self, unit: int) -> Hold | None:
        """What a unit lets its passengers do; None if it can have none."""

    def may_board(self, unit: int, carrier: int) -> bool:
        """Whether a carrier has room for a unit, and is for units of its sort."""

    def firepower(self, unit: int, target: int, *, moved: float, aspect: Aspect = Aspect.FRONT) -> Sequence[RangeBand]:
        """The harm expected from shooting at a target in the open, after moving a share of its speed from 0 to 1."""

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's charge covers k inches. It can never cover more than are listed."""

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""

    def footing(self, unit: int) -> Sequence[Footing]:
        """What each piece of terrain means to a unit."""

    def barriers(self, unit: int) -> Sequence[int]:
        """Among walls, the pieces of terrain that a unit cannot walk through. A door that it may open is not one."""

    def purse(self, player: int) -> Purse | None:
        """What a player has to spend; None if units come on for nothing."""
