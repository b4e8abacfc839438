"""Tactical Priority: each player stakes a point on every card of one type."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards.deck import CARDS, MARKERS, Suit, suit_of
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant

RULE = "Tactical Priority"
_NOMINATED = Note(RULE, Lasts.BATTLE)


def nominated(battle: Battle40k, player: int) -> Suit | None:
    """The type that a player has nominated, if they have."""
    index = _NOMINATED.of(battle.state.players[player])
    return None if index is None else list(Suit)[index]


def is_a_priority(battle: Battle40k, player: int, number: int) -> bool:
    """Whether a card is of that type."""
    return suit_of(number) is nominated(battle, player)


def nominate_priorities(battle: Battle40k) -> Procedure[None]:
    """A step: each player nominates a type. The suggestion is the one whose cards look easiest."""
    for player in battle.state.order:
        ease = dict.fromkeys(Suit, 0.0)
        for number, card in CARDS.items():
            ease[suit_of(number)] += card.goal.chance(Claimant(battle, player)) / MARKERS
        choices = [(Option(suit.value), suit) for suit in sorted(Suit, key=lambda suit: -round(ease[suit], 6))]
        prompt = "Nominate a type of card: 1 VP more for each that you achieve, and 1 lost for each that you discard"
        suit = yield from choose(choices, player=player, rule=RULE, prompt=prompt)
        battle.note(battle.state.players[player], _NOMINATED, list(Suit).index(suit))
        battle.tell(Noted(f"nominates {suit}", player=player, rule=RULE))
