"""The server's games as a library: making, listing, copying and deleting them. Every call blocks."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.bots.registry import BOTS
from wartable.engine.audit.legibility import check_legible
from wartable.engine.game import Game
from wartable.engine.record import Record, decode_record
from wartable.engine.references import damaged
from wartable.engine.setup import WITHHELD, Setup
from wartable.errors import BadInputError, unknown
from wartable.rulesets.registry import new_game, resume_game
from wartable.store.games import GameStore
from wartable.store.saved import Arrangements, Listing, Participant, Seat, Unreadable, Wishes
from wartable.web.sitting.sitting import Sitting

LONGEST_NAME = 60
_ID_BYTES = 6
_SECRET_BYTES = 18
_NONSENSE = (ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)
"""What rules raise on a state that they did not make. Only they know what its notes and tasks may hold."""


class Link(NamedTuple):
    """The way to a seat."""

    path: str
    players: tuple[int, ...]
    """Those whom it holds; none for spectators."""


class Games:
    """`on_delete` is told the id of each game that is deleted."""

    def __init__(self, store: GameStore, on_delete: Callable[[str], None] = lambda _: None) -> None:
        self._store = store
        self._on_delete = on_delete

    def create(
        self,
        setup: Setup,
        players: Sequence[Participant],
        *,
        one_screen: bool = False,
        own_dice: bool = False,
        keep_seed: bool = False,
    ) -> str:
        """Start a game, and give its id. Its dice come from a new, secret seed, unless `keep_seed` is set."""
        _check_players(setup, players)
        setup = replace(
            setup, seed=setup.seed if keep_seed else _new_seed(), played_by=tuple(each.name for each in players)
        )
        game = new_game(_with_dice_for_people(setup, players))
        return self._add(game, players, Wishes(own_dice=own_dice), one_screen=one_screen)

    def adopt(self, content: bytes, source: str, *, one_screen: bool = False) -> str:
        """Take in a record as a new game with new links, and give its id."""
        record = decode_record(content, source)
        check_legible(record.setup, record.events, source)
        players = _players_in(record.setup)
        _check_players(record.setup, players)
        if record.setup.seed == WITHHELD:
            dice = replace(record.checkpoint.dice, seed=_new_seed())
            checkpoint = replace(record.checkpoint, state=replace(record.checkpoint.state, dice=dice), dice=dice)
            record = replace(record, checkpoint=checkpoint)
        try:
            return self._add(resume_game(record), players, Wishes(), one_screen=one_screen)
        except _NONSENSE as error:
            cause = "it has a number" if isinstance(error, OverflowError) else "its checkpoint has a value"
            raise damaged(source, f"{cause} that no battle has") from error

    def listed(self) -> list[Listing | Unreadable]:
        """Every game, the last played first."""
        return self._store.listed()

    def listing(self, game: str) -> Listing:
        """One game's entry in the list."""
        return self._store.listing(game)

    def links(self, game: str) -> list[Link]:
        """A game's links, with the spectators' last."""
        return [Link(f"/play/{seat.secret}", seat.players) for seat in self._store.seats(game)]

    def seat(self, secret: str) -> Seat:
        """The seat that a link opens."""
        return self._store.seat(secret)

    def export(self, game: str) -> bytes:
        """A game's record as far as it is sound, with its dice to come and its secrets. It is for the owner."""
        return self._store.record_file(game)

    def public_record(self, game: str, player: int | None = None) -> Record:
        """A game as a player or a spectator may know it: until it is over, with other dice and guessed secrets."""
        record = self._store.load(game).record
        return record if record.checkpoint.state.outcome else resume_game(record).imagine(player, WITHHELD).record()

    def seen_from(self, seat: Seat) -> Record:
        """A game as a seat may know it."""
        return self.public_record(seat.game, seat.sole_side(self.listing(seat.game).progress))

    def delete(self, game: str) -> None:
        """Remove a game, and close the pages that have it open."""
        self._store.delete(game)
        self._on_delete(game)

    def _add(self, game: Game, players: Sequence[Participant], wishes: Wishes, *, one_screen: bool) -> str:
        people = _people(players)
        arrangements = Arrangements(tuple(players), tuple(Wishes() if each.bot else wishes for each in players))
        sitting, key = Sitting(game, arrangements), secrets.token_hex(_ID_BYTES)
        held = [people] if one_screen and people else [(person,) for person in people]
        seats = [Seat(secrets.token_urlsafe(_SECRET_BYTES), key, each) for each in (*held, ())]
        self._store.add(key, sitting.saved(), sitting.progress(), seats)
        return key


def _new_seed() -> int:
    return secrets.randbits(63)


def _people(players: Sequence[Participant]) -> tuple[int, ...]:
    return tuple(number for number, player in enumerate(players) if not player.bot)


def _with_dice_for_people(setup: Setup, players: Sequence[Participant]) -> Setup:
    """Every person is asked for their dice, and the sitting answers for those who do not throw their own."""
    return replace(setup, own_dice=_people(players))


def _players_in(setup: Setup) -> list[Participant]:
    names = [*setup.played_by, *(f"Player {n + 1}" for n in range(len(setup.played_by), len(setup.seats)))]
    return [Participant(name, bot=name in BOTS and n not in setup.own_dice) for n, name in enumerate(names)]


def _check_players(setup: Setup, players: Sequence[Participant]) -> None:
    if len(players) != len(setup.seats):
        raise BadInputError(f"There are {len(setup.seats)} armies and {len(players)} players. Give each army one.")
    for player in players:
        if player.bot and player.name not in BOTS:
            raise unknown("bot", player.name, BOTS)
        if not 0 < len(player.name.strip()) <= LONGEST_NAME:
            raise BadInputError(f"A player's name must have from 1 to {LONGEST_NAME} characters.")
