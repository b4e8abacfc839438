"""The six Maelstrom of War missions, in the order of their table."""

from wartable.engine.missions.mission import Scoring
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards.achieving import (
    MostAchieved,
    TacticalObjectives,
    is_a_secure_card,
    share_secure_cards,
)
from wartable.rulesets.wh40k8.missions.cards.dealing import CommsUplink, DealForMarkers, DealUpTo
from wartable.rulesets.wh40k8.missions.cards.deck import MARKERS
from wartable.rulesets.wh40k8.missions.cards.discarding import MayDiscard, NewOrders
from wartable.rulesets.wh40k8.missions.cards.hand import keep_orders_secret
from wartable.rulesets.wh40k8.missions.cards.priority import is_a_priority, nominate_priorities
from wartable.rulesets.wh40k8.missions.darkness import Flares, darkness_falls
from wartable.rulesets.wh40k8.missions.markers import PlaceMarkers
from wartable.rulesets.wh40k8.missions.matched_play import FIRST_TURN, ON_POINTS, deployment, matched_play
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.strain import DearerStratagems


def _maelstrom(
    id_: str,
    name: str,
    briefing: str,
    rules: tuple[MissionRule, ...],
    *,
    steps: tuple[Step, ...] = (),
    scoring: tuple[Scoring[Battle40k], ...] = (),
) -> Mission40k:
    set_up: tuple[Step, ...] = (PlaceMarkers(MARKERS), *deployment(Side.LAST_TO_PLACE), FIRST_TURN, *steps)
    return matched_play(id_, name, briefing, set_up, (TacticalObjectives(), *scoring, *ON_POINTS), rules)


_THREE_CARDS = DealUpTo(3), NewOrders(), MayDiscard()

MAELSTROM_OF_WAR = (
    _maelstrom(
        "cleanse-and-capture",
        "Cleanse and Capture",
        "Score Tactical Objectives, from a hand that is filled to three each turn.",
        _THREE_CARDS,
    ),
    _maelstrom(
        "contact-lost",
        "Contact Lost",
        "Score Tactical Objectives. You start with one, and each marker that you hold brings another each turn.",
        (DealForMarkers(most=6), NewOrders(), CommsUplink(most=6), MayDiscard(advised_from=4)),
    ),
    _maelstrom(
        "tactical-escalation",
        "Tactical Escalation",
        "Score Tactical Objectives, from a hand as large as the round's number. One type, your choice, pays extra.",
        (DealUpTo(1, more_each_round=1), NewOrders(), MayDiscard()),
        steps=(nominate_priorities,),
        scoring=(MostAchieved("Mission Priorities", is_a_priority),),
    ),
    _maelstrom(
        "spoils-of-war",
        "Spoils of War",
        "Score Tactical Objectives, from a hand of three. Either player can score the other's Secure Objective cards.",
        _THREE_CARDS,
        steps=(share_secure_cards,),
        scoring=(MostAchieved("Steal the Loot", is_a_secure_card),),
    ),
    _maelstrom(
        "cloak-and-shadows",
        "Cloak and Shadows",
        'Score Tactical Objectives, from a secret hand of three. Shots at more than 18" are at -1 to hit.',
        (*_THREE_CARDS, Flares()),
        steps=(keep_orders_secret, darkness_falls),
    ),
    _maelstrom(
        "deadlock",
        "Deadlock",
        "Score Tactical Objectives, from a hand of six that shrinks each round. Stratagems cost double from round 3.",
        (DearerStratagems(times=2, from_round=3), DealUpTo(6, more_each_round=-1), NewOrders(), MayDiscard()),
    ),
)
