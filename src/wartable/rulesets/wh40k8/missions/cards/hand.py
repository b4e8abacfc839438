"""A player's Tactical Objectives. Where they are secret, nothing but the Secrets depends on which they are."""

from dataclasses import dataclass, replace

import msgspec

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import throw, throw_unseen
from wartable.engine.state import Lasts, Secret
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards.deck import (
    CARDS,
    MARKERS,
    MISSION_CRITICAL,
    NUMBERS,
    PRIORITY_ORDERS,
    PRIORITY_ORDERS_NAME,
    Card,
)
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant

RULE = "Tactical Objectives"
SECRET_ORDERS = Note("Secret Orders", Lasts.BATTLE)
"""On the battle."""
PRIORITY_BONUS = 3
_GENERATED = Note("cards generated", Lasts.BATTLE)
_ACTIVE_SINCE = Note("active since turn", Lasts.BATTLE)
_CARD = Note("card", Lasts.BATTLE)
_BONUS = Note("bonus card", Lasts.BATTLE)
_MARKER = Note("critical marker", Lasts.BATTLE)


@dataclass(frozen=True)
class Order:
    """An active Tactical Objective. Priority Orders Received and its bonus card are one."""

    place: int
    """How many its player had generated before it."""
    numbers: tuple[int, ...]
    claimant: Claimant

    @property
    def card(self) -> Card:
        """The card whose goal it has."""
        return CARDS[self.numbers[-1]]

    @property
    def bonus(self) -> int:
        """What it scores beyond that card."""
        return PRIORITY_BONUS * self.claimant.by_the_warlord

    @property
    def name(self) -> str:
        """Its name, with its bonus card's."""
        return f"{PRIORITY_ORDERS_NAME}: {self.card.name}" if self.bonus else self.card.name

    @property
    def text(self) -> str:
        """How it scores."""
        return self.card.goal.told(self.claimant) + f" Warlord only, for {self.bonus} VP more." * bool(self.bonus)

    def for_player(self, player: int) -> "Order":
        """The same, as another player tries to achieve it."""
        return replace(self, claimant=replace(self.claimant, player=player))


class Hand:
    """Reads and changes one player's cards in the battle's state."""

    def __init__(self, battle: Battle40k, player: int) -> None:
        self._battle, self.player = battle, player
        self._marked = battle.state.players[player]
        self.is_secret = SECRET_ORDERS.on(battle.state)

    def __len__(self) -> int:
        return sum(_ACTIVE_SINCE.about(place).on(self._marked) for place in self._places)

    @property
    def orders(self) -> list[Order]:
        """The active ones, oldest first."""
        return [self._order(place) for place in self._places if _ACTIVE_SINCE.about(place).on(self._marked)]

    @property
    def has_more(self) -> bool:
        """Whether any card is left to generate. One is kept back while it may be needed as a bonus."""
        return len(self._places) < len(CARDS)

    def generate(self) -> Procedure[None]:
        """Roll for one more, of those that the player has not yet had."""
        if not self.has_more:
            return
        battle, place = self._battle, len(self._places)
        if self.is_secret and not place:
            self._write(_BONUS, 0)
            self._write(_MARKER, 0)
        had = [number for each in self._places for number in self._numbers(each)]
        self._write(_CARD.about(place), number := (yield from self._roll_d66(had)))
        if number == PRIORITY_ORDERS:
            self._write(_BONUS, number := (yield from self._roll_d66([*had, number])))
        if number == MISSION_CRITICAL:
            self._write(_MARKER, (yield from self._throw("marker", 1))[0] - 1)
        battle.tally(self._marked, _GENERATED)
        battle.note(self._marked, _ACTIVE_SINCE.about(place), battle.state.turn)
        order = self._order(place)
        self._tell("generates", f"{order.name} ({', '.join(map(str, order.numbers))}). {order.text.rstrip('.')}")

    def discard(self, order: Order) -> None:
        """Give one up unachieved. If it was secret, it stays so."""
        del self._marked.notes[_ACTIVE_SINCE.about(order.place).name]
        self._tell("discards", order.name)

    def reveal(self, order: Order) -> None:
        """Show one that has been achieved, and put it aside."""
        del self._marked.notes[_ACTIVE_SINCE.about(order.place).name]
        secrets, shown = self._battle.state.secrets, [_CARD.about(order.place), *[_BONUS] * bool(order.bonus)]
        for note, number in zip(shown, order.numbers, strict=True):
            self._battle.note(self._marked, note, number)
            secrets.pop(self._name(note), None)
        for name, secret in secrets.items():
            if secret.deck == self._name(_CARD):
                among = tuple(number for number in secret.among if number not in order.numbers)
                secrets[name] = msgspec.structs.replace(secret, among=among)

    @property
    def _places(self) -> range:
        return range(_GENERATED.of(self._marked) or 0)

    def _numbers(self, place: int) -> tuple[int, ...]:
        number = self._read(_CARD.about(place))
        return (number, self._read(_BONUS)) if number == PRIORITY_ORDERS else (number,)

    def _order(self, place: int) -> Order:
        numbers, since = self._numbers(place), _ACTIVE_SINCE.about(place).of(self._marked) or 0
        marker = self._read(_MARKER) if MISSION_CRITICAL in numbers else 0
        return Order(place, numbers, Claimant(self._battle, self.player, since, marker, PRIORITY_ORDERS in numbers))

    def _roll_d66(self, had: list[int]) -> Procedure[int]:
        while True:
            tens, units = yield from self._throw("tactical objective", 2)
            if (number := 10 * tens + units) not in had:
                return number

    def _throw(self, purpose: str, count: int) -> Procedure[list[int]]:
        if self.is_secret:
            return throw_unseen(self._battle, purpose, count)
        return (yield from throw(self._battle, self.player, purpose, count))

    def _name(self, note: Note) -> str:
        return f"player {self.player}, {note.name}"

    def _read(self, note: Note) -> int:
        value = note.of(self._marked)
        return self._battle.state.secrets[self._name(note)].value if value is None else value

    def _write(self, note: Note, value: int) -> None:
        if not self.is_secret:
            self._battle.note(self._marked, note, value)
            return
        shown = [each.of(self._marked) for each in (_BONUS, *map(_CARD.about, self._places))]
        among = tuple(number for number in (CARDS if note is _BONUS else NUMBERS) if number not in shown)
        among, deck = (tuple(range(MARKERS)), "") if note is _MARKER else (among, self._name(_CARD))
        self._battle.state.secrets[self._name(note)] = Secret(value, among, (self.player,), deck, listed=False)

    def _tell(self, verb: str, card: str) -> None:
        battle, player = self._battle, self.player
        if self.is_secret:
            battle.tell(Noted(f"{verb} a secret Tactical Objective", player=player, rule=SECRET_ORDERS.name))
            battle.tell(Noted(f"it is {card}", rule=RULE, seen_by=(player,)))
        else:
            battle.tell(Noted(f"{verb} {card}", player=player, rule=RULE))


def keep_orders_secret(battle: Battle40k) -> None:
    """A step: each player's cards are hidden from the others until they are achieved."""
    battle.note(battle.state, SECRET_ORDERS)
