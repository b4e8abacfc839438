"""Runs a battle from Decision to Decision, and forks, saves and resumes it.

A procedure cannot be copied. So the state is kept as it was at the start of each activation, and a point inside one
is reached again by giving the same answers and the same dice.
"""

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

import msgspec

from wartable.dice import ScriptedDice, ScriptError, SeededDice, derive_seed
from wartable.engine import agenda, concession, umpire
from wartable.engine.answers import Answer, Fault, IllegalAnswerError, as_stored
from wartable.engine.battle import Battle
from wartable.engine.checkpoints import check_resumable, consequences
from wartable.engine.commanders import delegated
from wartable.engine.decisions import Decision, Procedure, ThrowDice
from wartable.engine.events import Event, Restarted
from wartable.engine.interventions import CONCESSION, UMPIRE, Agreement
from wartable.engine.objections import objection
from wartable.engine.record import Checkpoint, Exchange, Record, Throws
from wartable.engine.ruleset import Ruleset
from wartable.engine.state import Outcome, Secret, State
from wartable.engine.views import View

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(State).decode
_OVER = Fault("The Turn", "the battle is over")


class _Stretch(NamedTuple):
    answer: Answer | None
    dice: Throws
    then_asked: Decision[Any]
    secrets_made: frozenset[str]

    def exchange(self) -> Exchange:
        return Exchange(self.answer, self.dice, self.then_asked.fingerprint)


class _DivergedError(Exception):
    """An activation did not play out as it did before."""


class Game:
    """A battle in play. `decision` is the open question, and is None once the battle is over."""

    _snapshot: bytes
    _events_at_snapshot: int
    _jotted_on: tuple[bytes, int | None] | None
    _jottings: dict[object, Any]

    def __init__(self, battle: Battle) -> None:
        self._adopt(battle)
        self._carry_on()

    @classmethod
    def resume(cls, record: Record, ruleset: Ruleset) -> Self:
        """Go on from a record. An activation that today's rules play out differently starts again, and says so."""
        return cls.rejoin(record, ruleset.open(record.setup))

    @classmethod
    def rejoin(cls, record: Record, opened: Battle) -> Self:
        """The same but quicker, given any battle from the record's set-up. That battle is left as it is."""
        checkpoint = record.checkpoint
        check_resumable(record, opened.state)
        snapshot = _encode(checkpoint.state)
        before, since = record.events[: checkpoint.events], record.events[checkpoint.events :]
        with suppress(_DivergedError):
            game = cls._replayed(opened.with_state(_decode(snapshot), before), checkpoint.exchanges, checkpoint.dice)
            if consequences(game.events[len(before) :]) == consequences(since):
                game._carry_on()
                return game
        return cls(opened.with_state(_decode(snapshot), [*before, Restarted(since, rule="Saved games")]))

    @property
    def events(self) -> Sequence[Event]:
        """Everything that has happened, secrets included."""
        return self.battle.events

    @property
    def outcome(self) -> Outcome | None:
        """How the battle ended, once it has."""
        return self.battle.state.outcome

    def view(self, player: int | None) -> View:
        """What a player may know; with None, what a spectator may."""
        return View(self, player)

    def jotter(self, player: int | None) -> dict[object, Any]:
        """A player's store for working, which is empty again once anything has changed but the count of Decisions."""
        state = _encode(msgspec.structs.replace(self.battle.state, decisions=0))
        if self._jotted_on != (state, player):
            self._jotted_on, self._jottings = (state, player), {}
        return self._jottings

    def answer(self, answer: Answer) -> None:
        """Answer the open Decision and play on to the next. An illegal answer is refused, and changes nothing."""
        self._give(answer)
        self._carry_on()

    def intervene(self, agreement: Agreement) -> None:
        """Carry out an umpire action: at once if the activation has come no further than its first Decision.

        Otherwise it waits for the activation to end. One that cannot be carried out is refused, and changes nothing.
        """
        if reason := objection(self.battle, agreement.intervention) if self.decision else _OVER.reason:
            raise IllegalAnswerError([Fault(UMPIRE, reason)])
        self._amend(lambda state: state.agreed.append(agreement))

    def _amend(self, leave_word: Callable[[State], None]) -> None:
        """Put in the state something that is acted on between activations."""
        start = _decode(self._snapshot)
        leave_word(start)
        first, *others = self._stretches
        if others or first.dice or first.secrets_made:
            self._snapshot = _encode(start)
            leave_word(self.battle.state)
        else:
            self._adopt(self.battle.with_state(start, self.events[: self._events_at_snapshot]))
            self._carry_on()

    def concede(self, player: int) -> None:
        """End the battle at once, in favour of a player's enemies.

        If two other sides can fight on, they do: the player's army is removed once the activation in progress is over.
        """
        if self.decision is None:
            raise IllegalAnswerError([_OVER])
        if concession.CONCEDED.on(self.battle.state.players[player]):
            raise IllegalAnswerError([Fault(CONCESSION, "that player has already conceded")])
        if concession.is_decisive(self.battle, player):
            concession.concede(self.battle, player)
            self._adopt(self.battle)
            return
        self._amend(lambda state: self.battle.note(state.players[player], concession.CONCEDED))
        while self.decision and self.decision.player == player:
            self.answer(self.decision.suggest())

    def fork(self) -> Self:
        """A game at the same point, with the same dice to come, that can be played without changing this one."""
        battle = self.battle.with_state(_decode(self._snapshot), self.events[: self._events_at_snapshot])
        fork = self._replayed(battle, self._exchanges(), self.battle.state.dice)
        fork.battle.state.secrets = dict(self.battle.state.secrets)
        return fork

    def imagine(self, player: int | None, seed: int) -> Self:
        """A fork for a player to plan on: its dice are fresh, and what they do not know is drawn at random.

        No true secret ever enters it. Where the activation in progress cannot be played as it was without one, the
        imagined game is at the start of that activation instead.
        """
        hidden = {name: each for name, each in self.battle.state.secrets.items() if player not in each.seen_by}
        guesses = _guesses(hidden, seed)

        def guessed_start() -> Battle:
            state = _decode(self._snapshot)
            state.dice = SeededDice(derive_seed(seed, "dice"))
            state.secrets |= _guesses({name: each for name, each in state.secrets.items() if name in hidden}, seed)
            battle = self.battle.with_state(state, self.view(player).filtered(self.events[: self._events_at_snapshot]))
            battle.setup = msgspec.structs.replace(battle.setup, seed=seed)
            return battle

        imagined = self._paused(guessed_start())
        try:
            for stretch in self._stretches:
                imagined._imitate(stretch, is_secret=not stretch.secrets_made.isdisjoint(hidden))
        except _DivergedError:
            return type(self)(guessed_start())
        imagined.battle.state.secrets |= guesses
        imagined.battle.events = imagined.view(player).events
        return imagined

    def record(self) -> Record:
        """The battle so far, to be stored."""
        dice = copy.copy(self.battle.state.dice)
        checkpoint = Checkpoint(_decode(self._snapshot), self._events_at_snapshot, self._exchanges(), dice)
        return Record(self.battle.setup, tuple(self.events), checkpoint)

    def _adopt(self, battle: Battle) -> None:
        self.battle = battle
        self.decision: Decision[Any] | None = None
        self._procedure: Procedure[None] | None = None
        self._jotted_on = None
        self._take_snapshot()

    def _take_snapshot(self) -> None:
        self._snapshot = _encode(self.battle.state)
        self._events_at_snapshot = len(self.events)
        self._stretches: list[_Stretch] = []

    def _carry_on(self) -> None:
        """Run activations until one asks a question, or none is left."""
        while self.decision is None:
            state = self.battle.state
            leaving = concession.leaving(self.battle) if len(state.players) > 2 else []
            if (state.agreed or leaving) and state.agenda and not any(map(agenda.is_continuation, state.agenda)):
                umpire.carry_out_agreements(self.battle)
                for player in leaving:
                    concession.retire(self.battle, player)
            self._take_snapshot()
            if not state.agenda:
                return
            self._begin_activation()

    def _begin_activation(self) -> None:
        procedure = agenda.perform(self.battle.state.agenda.pop(0), self.battle)
        self._procedure = delegated(self.battle, procedure) if self.battle.setup.commands else procedure
        self._run(None)

    def _give(self, answer: Answer) -> None:
        if self.decision is None:
            raise IllegalAnswerError([_OVER])
        stored = as_stored(answer)
        if stored is None:
            raise IllegalAnswerError([Fault(self.decision.rule, "the answer holds a value of the wrong type")])
        if faults := self.decision.faults(stored):
            raise IllegalAnswerError(faults)
        self.battle.state.decisions += 1
        self._run(stored)

    def _run(self, answer: Answer | None) -> None:
        assert self._procedure is not None
        self.battle.thrown = []
        secrets = self.battle.state.secrets.copy()
        try:
            self.decision = next(self._procedure) if answer is None else self._procedure.send(answer)
        except StopIteration:
            self.decision = self._procedure = None
        else:
            made = frozenset(name for name, each in self.battle.state.secrets.items() if each is not secrets.get(name))
            self._stretches.append(_Stretch(answer, tuple(self.battle.thrown), self.decision, made))

    def _exchanges(self) -> tuple[Exchange, ...]:
        return tuple(stretch.exchange() for stretch in self._stretches)

    @classmethod
    def _paused(cls, battle: Battle) -> Self:
        """A game that has yet to begin its battle's next activation."""
        game = cls.__new__(cls)
        game._adopt(battle)
        return game

    @classmethod
    def _replayed(cls, battle: Battle, exchanges: Sequence[Exchange], dice: SeededDice) -> Self:
        """The game that comes of giving a battle's next activation these answers and dice."""
        game = cls._paused(battle)
        for exchange in exchanges:
            game._repeat(exchange)
        battle.state.dice = copy.copy(dice)
        return game

    def _repeat(self, exchange: Exchange) -> None:
        """Play a stretch as it was played before."""
        self.battle.script = script = ScriptedDice()
        for purpose, faces in exchange.dice:
            script.add(purpose, faces)
        try:
            self._step(exchange.answer)
            script.assert_used_up()
        except (ScriptError, IllegalAnswerError) as error:
            raise _DivergedError from error
        finally:
            self.battle.script = None
        if self.decision is None or self.decision.fingerprint != exchange.then_asked:
            raise _DivergedError

    def _imitate(self, stretch: _Stretch, *, is_secret: bool) -> None:
        """Play a stretch of another game, without the answer and dice behind a secret, or dice still on offer."""
        if is_secret:
            self._step(self.decision.suggest() if self.decision else None)
            if self.decision is None:
                raise _DivergedError
            return
        if isinstance(asked := stretch.then_asked, ThrowDice):
            *seen, (purpose, _) = stretch.dice
            offered = tuple(self.battle.state.dice.throw(purpose, asked.count, asked.sides))
            stretch = stretch._replace(dice=(*seen, (purpose, offered)))
        self._repeat(stretch.exchange())

    def _step(self, answer: Answer | None) -> None:
        if answer is None:
            self._begin_activation()
        else:
            self._give(answer)


def _guesses(secrets: dict[str, Secret], seed: int) -> dict[str, Secret]:
    guesses: dict[str, Secret] = {}
    for name, secret in sorted(secrets.items()):
        dealt = {each.value for each in guesses.values() if secret.deck and each.deck == secret.deck}
        among = [value for value in secret.among if value not in dealt] or secret.among
        guesses[name] = msgspec.structs.replace(secret, value=among[derive_seed(seed, name) % len(among)])
    return guesses
