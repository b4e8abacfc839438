"""The thirty-six Tactical Objectives, by their D66 numbers."""

from enum import StrEnum
from typing import NamedTuple

from wartable.dice import D3, Dice
from wartable.effects.attack import ONE
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.cards.deed_goals import (
    ONE_OR_THREE,
    BigGame,
    BreakMorale,
    Destroy,
    Kingslayer,
    WieldPowers,
)
from wartable.rulesets.wh40k8.missions.cards.goal import Goal
from wartable.rulesets.wh40k8.missions.cards.ground_goals import Advance, AreaDenial, BehindEnemyLines, HoldTheLine
from wartable.rulesets.wh40k8.missions.cards.marker_goals import Defend, HoldSeveral, MissionCritical, Secure
from wartable.rulesets.wh40k8.terms import Phase

MARKERS = 6
MISSION_CRITICAL, PRIORITY_ORDERS = 44, 66
PRIORITY_ORDERS_NAME = "Priority Orders Received"
_D3_AND_3 = Dice.parse("D3+3")


class Suit(StrEnum):
    """The types of Tactical Objective."""

    CAPTURE_AND_CONTROL = "Capture and Control"
    TAKE_AND_HOLD = "Take and Hold"
    STORM_AND_DEFEND = "Storm and Defend"
    SEIZE_GROUND = "Seize Ground"
    PURGE = "Purge"
    ANNIHILATION = "Annihilation"
    PRIORITY_ORDER = "Priority Order"


def suit_of(number: int) -> Suit:
    """The type of a card, which but for the last goes by its tens."""
    return Suit.PRIORITY_ORDER if number == PRIORITY_ORDERS else list(Suit)[number // 10 - 1]


class Card(NamedTuple):
    """A Tactical Objective that has a goal of its own: any but Priority Orders Received."""

    name: str
    goal: Goal


CARDS = {
    **{tens + at + 1: Card(f"Secure Objective {at + 1}", Secure(at)) for tens in (10, 20) for at in range(MARKERS)},
    **{31 + at: Card(f"Defend Objective {at + 1}", Defend(at)) for at in range(MARKERS)},
    41: Card("Advance", Advance()),
    42: Card("Behind Enemy Lines", BehindEnemyLines()),
    43: Card("Hold the Line", HoldTheLine()),
    MISSION_CRITICAL: Card("Mission Critical Objective", MissionCritical()),
    45: Card("Supremacy", HoldSeveral(3, D3)),
    46: Card("Domination", HoldSeveral(MARKERS, _D3_AND_3)),
    51: Card(
        "Overwhelming Firepower",
        Destroy("destroy a unit in your Shooting phase", ONE_OR_THREE, phase=Phase.SHOOTING, in_own_turn=True),
    ),
    52: Card("Blood and Guts", Destroy("destroy a unit in this turn's Fight phase", ONE_OR_THREE, phase=Phase.FIGHT)),
    53: Card("No Prisoners", Destroy("destroy a unit in your turn", (*ONE_OR_THREE, (6, _D3_AND_3)), in_own_turn=True)),
    54: Card("Area Denial", AreaDenial()),
    55: Card("Psychological Warfare", BreakMorale()),
    56: Card("Master the Warp", WieldPowers()),
    61: Card("Kingslayer", Kingslayer()),
    62: Card("Witch Hunter", Destroy("destroy a PSYKER this turn", keyword=Keyword.PSYKER)),
    63: Card("Scour the Skies", Destroy("destroy a unit with FLY this turn", keyword=Keyword.FLY)),
    64: Card("Assassinate", Destroy("destroy a CHARACTER this turn", ONE_OR_THREE, Keyword.CHARACTER)),
    65: Card("Big Game Hunter", BigGame("destroy a unit with W of 10 or more this turn", ((10, ONE), (20, D3)))),
}
NUMBERS = (*CARDS, PRIORITY_ORDERS)
