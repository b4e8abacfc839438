"""The words in which movement and abilities meet."""

from enum import StrEnum

from wartable.effects.conditions import Condition
from wartable.effects.vocabulary import Particular
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.terms import Timing


class Going(StrEnum):
    """What an ability may allow or forbid to a model that moves."""

    OVER_MODELS = "move over models"
    OVER_TERRAIN = "move over terrain"
    EMBARK = "embark"
    LEAVE_THE_TABLE = "leave the battlefield"
    MOVE_IN_FULL = "move by all of its Move"
    ADVANCE_IN_FULL = "Advance by all of the roll"
    STAND_STILL = "move less than its minimum"
    HOLD_INFANTRY = "roll off to keep INFANTRY from Falling Back"
    ARRIVE_LATE = "arrive after the third round"
    IGNORE_TACTICAL_RESERVES = "ignore Tactical Reserves"


class Pace(StrEnum):
    """The numbers that an ability may set."""

    MOST_IN_A_PHASE = "most inches moved in a phase"
    KEEPS_ARRIVALS_AWAY = "least distance of enemy reinforcements"
    ADVANCE = "inches Advanced without a roll"
    HOVER = "Move when hovering"
    PIVOTS = "right-angle pivots of a straight flight"


class Arrival(Particular, frozen=True):
    """The unit may start in reserve, and be set up at the end of a Movement phase."""

    at = "arriving"
    clear_of_enemies: int
    by_an_edge: int = 0
    """If not 0, it must be wholly within this distance of an edge of the table."""
    unloads: bool = False
    """Whether its passengers get out at once, as far from the enemy."""


class Infiltration(Particular, frozen=True):
    """The unit may be deployed outside its zone."""

    at = "deploying"
    clear_of_enemies: int
    clear_of_zones: int


class ScoutMove(Particular, frozen=True):
    """The unit may move before the first turn."""

    at = Timing.BEFORE_THE_FIRST_TURN
    inches: int
    clear_of_enemies: int


class StepsOver(Particular, frozen=True):
    """When it Falls Back, it passes over the enemy models that have some keywords."""

    at = "falling back over models"
    whom: Condition


AT_HALF_SPEED = "moved at least half its Move"
"""A fact about a model's latest Movement phase."""
CREPT_IN = Note("moved less than half its Move in turn", Lasts.BATTLE)
HOVERING = Status("Hover mode", Lasts.BATTLE, shown=True)
"""On a unit, until its next Movement phase."""
ARRIVED = Note("arrived as reinforcements", Lasts.TURN)
HELD_BY_THE_MISSION = Note("is in Reserve", Lasts.BATTLE)
"""On a unit that arrives as the mission says, and not by any ability."""
SET_ASIDE = Note("is set aside", Lasts.BATTLE)
"""On a unit that is not deployed with its army, and takes part only if the mission sets it up."""
EASY_CLIMBS = Note("only VEHICLES, MONSTERS and BIKERS keep to the ground floor", Lasts.BATTLE)
"""On the battle."""
BLOCKS_FLIGHT = Note("cannot be passed over", Lasts.BATTLE)
"""On the battle, about a piece of impassable terrain."""
HAS_MOVED = Note("has had its move", Lasts.PHASE)
INCHES_MOVED = Note("hundredths of an inch moved", Lasts.PHASE)
"""On a model whose moves in a phase are capped."""
