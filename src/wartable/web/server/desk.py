"""One stored game and its sitting, kept in step. Every call blocks, and the room makes one at a time."""

from collections.abc import Callable, Sequence
from typing import assert_never

from wartable.engine.answers import IllegalAnswerError
from wartable.engine.record import shared_start
from wartable.engine.retelling import muster_of
from wartable.errors import BadInputError, WartableError
from wartable.store.games import GameStore
from wartable.store.saved import Arrangements, Seat
from wartable.web.asking.queries import reply
from wartable.web.asking.questions import Question, question_for
from wartable.web.scenes import Scene, cards_of
from wartable.web.server import protocol
from wartable.web.server.protocol import Accepted, Command, Replied, Situation, Welcome
from wartable.web.sitting import orders
from wartable.web.sitting.commentary import Commentary
from wartable.web.sitting.sitting import NotAllowedError, Sitting
from wartable.web.sitting.wording import in_words

_TIMELY = (protocol.Give, protocol.FinishPhase, protocol.Undo, protocol.Propose, protocol.Ask)
"""The commands that mean something only at the revision at which they were given."""


class StaleError(WartableError):
    """A command is for a revision that is past."""


class Desk:
    """Nothing is shown or acknowledged that is not on disk. `on_end` is told the game's id once it is over."""

    def __init__(self, store: GameStore, game: str, on_end: Callable[[str], None] = lambda _: None) -> None:
        self._store, self._game, self._on_end = store, game, on_end
        self._commentaries: dict[int | None, Commentary] = {}
        self._question: tuple[int, Question | None] | None = None
        self.is_in_step = False
        """Whether the sitting is just as it is stored. A failure can leave it half changed."""
        self.get_in_step()

    @property
    def stored_arrangements(self) -> Arrangements:
        """The arrangements as they were last read or written."""
        return self._saved.arrangements

    def get_in_step(self) -> None:
        """Take up the game as it is stored, unless the sitting is known to be that already."""
        if self.is_in_step:
            return
        self._saved = self._store.load(self._game)
        self.sitting, self._question = Sitting.resume(self._saved), None
        if self.sitting.arrangements != self._saved.arrangements:
            self._commit()
        self.is_in_step = True

    def change(self, act: Callable[[Sitting], None]) -> None:
        """Do something to the sitting, and store the result."""
        self.is_in_step = False
        try:
            act(self.sitting)
        except (IllegalAnswerError, NotAllowedError, BadInputError):
            self.is_in_step = self.sitting.arrangements == self._saved.arrangements
            raise
        self._commit()
        self.is_in_step = True

    def obey(self, seat: Seat, command: Command) -> Accepted | Replied:
        """Carry out a seat's command. One that raises an error has changed nothing on disk."""
        self._check_timely(command)
        if isinstance(command, protocol.Ask):
            return Replied(command.ticket, reply(self.sitting.game.view(self._viewer(seat)), command.query))
        self.change(lambda sitting: _carry_out(sitting, seat.players, command))
        return Accepted(command.ticket, self.sitting.revision)

    def consultation(self, seat: Seat, command: protocol.Ask) -> bytes:
        """A seat's query with the game, for another process to answer."""
        self._check_timely(command)
        return self.sitting.consultation(self._viewer(seat), command.query)

    def welcome(self, seat: Seat) -> Welcome:
        """What a page is told first."""
        battle, players = self.sitting.game.battle, self.sitting.arrangements.players
        muster = muster_of(battle.events)
        cards, table = cards_of(battle.setup, muster), battle.setup.table
        armies, sides = self.sitting.progress().armies, tuple(each.player for each in battle.setup.seats)
        rounds = battle.mission.rounds
        return Welcome(muster.mission, rounds, table, cards, players, seat.players, battle.modifiers, armies, sides)

    def situation(self, seat: Seat, shown: list[Scene], present: Sequence[Seat]) -> Situation:
        """The game as a seat may know it. `shown` has the scenes that its page has had, and is brought up to date."""
        sitting, player, speaker = self.sitting, self._viewer(seat), self._speaker(seat)
        game, wishes, undo = sitting.game, sitting.arrangements.wishes, sitting.undoable(seat.players)
        scenes = self._scenes(seat)
        keep = shared_start(shown, scenes)
        shown[:] = scenes
        return Situation(
            revision=sitting.revision,
            keep=keep,
            scenes=tuple(scenes[keep:]),
            picture=game.view(player).picture(),
            player=player,
            speaker=speaker,
            answering=game.decision.seat if game.decision else None,
            question=self._question_for(seat),
            undo=undo.prompt if undo else None,
            orders=() if speaker is None else orders.orders_of(game, wishes[speaker]),
            own_dice=tuple(number for number, each in enumerate(wishes) if each.own_dice),
            finishing=tuple(number for number, each in enumerate(wishes) if each.finishing == orders.phase_of(game)),
            connected=tuple(sorted({number for each in present for number in each.players})),
            spectators=sum(not each.players for each in present),
            proposal=sitting.arrangements.proposal,
            agreed=tuple(
                in_words(game.battle, each.intervention) for each in game.battle.state.agreed if game.decision
            ),
            outcome=game.outcome,
        )

    def _check_timely(self, command: Command) -> None:
        if isinstance(command, _TIMELY) and command.revision != self.sitting.revision:
            raise StaleError("The game has moved on.")

    def _commit(self) -> None:
        saved = self.sitting.saved()
        self._store.save(self._game, self._saved, saved, self.sitting.progress())
        self._saved = saved
        if self.sitting.game.outcome:
            self._on_end(self._game)

    def _speaker(self, seat: Seat) -> int | None:
        """For whom a seat speaks: at one screen, whoever has to answer, or else whose turn it is."""
        game = self.sitting.game
        active = game.battle.setup.seats_of(game.battle.state.active)
        candidates = (*([game.decision.seat] if game.decision else []), *active, *seat.players)
        return next((player for player in candidates if player in seat.players), None)

    def _viewer(self, seat: Seat) -> int | None:
        """The side whose view a seat has."""
        speaker = self._speaker(seat)
        return None if speaker is None else self.sitting.game.battle.setup.seats[speaker].player

    def _scenes(self, seat: Seat) -> list[Scene]:
        game, side = self.sitting.game, seat.sole_side(self.sitting.progress())
        history = game.view(side).events
        if side not in self._commentaries:
            self._commentaries[side] = Commentary(game.battle.setup, history)
        commentary = self._commentaries[side]
        commentary.follow(history)
        return commentary.scenes

    def _question_for(self, seat: Seat) -> Question | None:
        if (decision := self.sitting.asked_of(seat.players)) is None:
            return None
        if self._question is None or self._question[0] != self.sitting.revision:
            self._question = self.sitting.revision, question_for(self.sitting.game.view(decision.player))
        return self._question[1]


def _carry_out(sitting: Sitting, held: Sequence[int], command: protocol.Change) -> None:
    match command:
        case protocol.Give():
            sitting.answer(held, command.answer, command.after)
        case protocol.FinishPhase():
            sitting.finish_phase(held)
        case protocol.Undo():
            sitting.undo(held)
        case protocol.Concede():
            sitting.concede(held, command.player)
        case protocol.SetOrder():
            sitting.set_order(held, command.player, command.rule, on=command.on)
        case protocol.SetOwnDice():
            sitting.set_own_dice(held, command.player, on=command.on)
        case protocol.Propose():
            sitting.propose(held, command.player, command.intervention, command.why)
        case protocol.Consent():
            sitting.consent(held, command.proposal, agreed=command.agreed)
        case _:
            assert_never(command)
