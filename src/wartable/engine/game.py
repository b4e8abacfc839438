"""Runs a battle from Decision to Decision, and forks, saves and resumes it.

A procedure cannot be copied. So the state is kept as it was at the start of each activation, and a point inside one
is reached again by giving the same answers and the same dice.
"""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import msgspec

from wartable.dice import ScriptedDice, ScriptError, SeededDice, derive_seed
from wartable.engine import agenda
from wartable.engine.answers import Answer, Fault, IllegalAnswerError
from wartable.engine.battle import Battle
from wartable.engine.decisions import Decision, Procedure
from wartable.engine.events import Event, Moved, Restarted, Scored, Slain, Wounded
from wartable.engine.record import Checkpoint, Exchange, Record, Throws
from wartable.engine.ruleset import Ruleset
from wartable.engine.state import Outcome, Secret, State
from wartable.engine.views import View

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(State).decode


class _Stretch(NamedTuple):
    answer: Answer | None
    dice: Throws
    then_asked: Decision[Any]


class _DivergedError(Exception):
    """An activation did not play out as it did before."""


class Game:
    """A battle in play. `decision` is the open question, and is None once the battle is over."""

    def __init__(self, battle: Battle) -> None:
        self._adopt(battle)
        self._carry_on()

    @classmethod
    def resume(cls, record: Record, ruleset: Ruleset) -> Self:
        """Go on from a record. An activation that today's rules play out differently starts again, and says so."""
        checkpoint, opened = record.checkpoint, ruleset.open(record.setup)
        snapshot = _encode(checkpoint.state)
        before, since = record.events[: checkpoint.events], record.events[checkpoint.events :]
        try:
            game = cls._replayed(opened.with_state(_decode(snapshot), before), checkpoint.exchanges, checkpoint.dice)
            if _consequences(game.events[len(before) :]) == _consequences(since):
                return game
        except _DivergedError:
            pass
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

    def answer(self, answer: Answer) -> None:
        """Answer the open Decision and play on to the next. An illegal answer is refused, and changes nothing."""
        self._give(answer)
        self._carry_on()

    def fork(self) -> Self:
        """A game at the same point, with the same dice to come, that can be played without changing this one."""
        battle = self.battle.with_state(_decode(self._snapshot), self.events[: self._events_at_snapshot])
        fork = self._replayed(battle, self._exchanges(), self.battle.state.dice)
        fork.battle.state.secrets = dict(self.battle.state.secrets)
        return fork

    def imagine(self, player: int | None, seed: int) -> Self:
        """A fork for a player to plan on: its dice are fresh, and what they do not know is drawn at random."""
        imagined = self.fork()
        battle, earlier = imagined.battle, _decode(self._snapshot)
        battle.setup = msgspec.structs.replace(battle.setup, seed=seed)
        for state in (battle.state, earlier):
            state.dice = SeededDice(derive_seed(seed, "dice"))
            state.secrets = {name: _guess(name, secret, player, seed) for name, secret in state.secrets.items()}
        imagined._snapshot = _encode(earlier)
        imagined._events_at_snapshot = len(self.view(player).filtered(self.events[: self._events_at_snapshot]))
        battle.events = self.view(player).events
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
        self._take_snapshot()

    def _take_snapshot(self) -> None:
        self._snapshot = _encode(self.battle.state)
        self._events_at_snapshot = len(self.events)
        self._stretches: list[_Stretch] = []

    def _carry_on(self) -> None:
        """Run activations until one asks a question, or none is left."""
        while self.decision is None:
            self._take_snapshot()
            if not self.battle.state.agenda:
                return
            self._begin_activation()

    def _begin_activation(self) -> None:
        self._procedure = agenda.perform(self.battle.state.agenda.pop(0), self.battle)
        self._run(None)

    def _give(self, answer: Answer) -> None:
        if self.decision is None:
            raise IllegalAnswerError([Fault("The Turn", "the battle is over")])
        if faults := self.decision.faults(answer):
            raise IllegalAnswerError(faults)
        self.battle.state.decisions += 1
        self._run(answer)

    def _run(self, answer: Answer | None) -> None:
        assert self._procedure is not None
        self.battle.thrown = []
        try:
            self.decision = next(self._procedure) if answer is None else self._procedure.send(answer)
        except StopIteration:
            self.decision = self._procedure = None
        else:
            self._stretches.append(_Stretch(answer, tuple(self.battle.thrown), self.decision))

    def _exchanges(self) -> tuple[Exchange, ...]:
        return tuple(Exchange(answer, dice, decision.fingerprint) for answer, dice, decision in self._stretches)

    @classmethod
    def _replayed(cls, battle: Battle, exchanges: Sequence[Exchange], dice: SeededDice) -> Self:
        """The game that comes of giving a battle's next activation these answers and dice."""
        game = cls.__new__(cls)
        game._adopt(battle)
        for exchange in exchanges:
            battle.script = script = ScriptedDice()
            for purpose, faces in exchange.dice:
                script.add(purpose, faces)
            try:
                game._begin_activation() if exchange.answer is None else game._give(exchange.answer)
                script.assert_used_up()
            except (ScriptError, IllegalAnswerError) as error:
                raise _DivergedError from error
            if game.decision is None or game.decision.fingerprint != exchange.then_asked:
                raise _DivergedError
        battle.script, battle.state.dice = None, copy.copy(dice)
        return game


def _consequences(events: Iterable[Event]) -> list[Event]:
    """The events that change the battle, apart from their wording."""
    lasting = (event for event in events if isinstance(event, Moved | Wounded | Slain | Scored))
    return [msgspec.structs.replace(event, rule="") for event in lasting]


def _guess(name: str, secret: Secret, player: int | None, seed: int) -> Secret:
    if player in secret.seen_by:
        return secret
    return msgspec.structs.replace(secret, value=secret.among[derive_seed(seed, name) % len(secret.among)])
