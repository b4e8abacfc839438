"""A game with its people: what each seat may do, and what is done for them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self, TypeAlias

import msgspec
from msgspec.structs import replace

from wartable.engine.answers import Answer, Fault, IllegalAnswerError, Picked
from wartable.engine.decisions import Decision
from wartable.engine.game import Game
from wartable.engine.interventions import UMPIRE, Agreement, Intervention
from wartable.engine.narration.names import told_apart
from wartable.engine.objections import objection
from wartable.engine.record import Record
from wartable.engine.retelling import muster_of
from wartable.errors import WartableError, unknown
from wartable.rulesets.registry import resume_game
from wartable.store.saved import Arrangements, Progress, Proposal, SavedGame, UndoStep, Wishes
from wartable.web.asking.foresight import view_after
from wartable.web.asking.queries import Query
from wartable.web.sitting import orders
from wartable.web.sitting.autopilot import Consultation, Errand
from wartable.web.sitting.wording import in_words

Held: TypeAlias = Collection[int]
"""The players whom a seat holds."""


class NotAllowedError(WartableError):
    """A seat may not do that, or not now. Nothing has changed."""


class Sitting:
    """It is always at rest: the open Decision is for a person or a bot, never for a standing order."""

    def __init__(self, game: Game, arrangements: Arrangements, undo: Sequence[UndoStep] = ()) -> None:
        self.game = game
        self.arrangements = arrangements
        self._undo = list(undo)
        self._settle()

    @classmethod
    def resume(cls, saved: SavedGame) -> Self:
        """Go on with a saved game. If today's rules take it elsewhere, that is a revision and cannot be undone."""
        game = resume_game(saved.record)
        if (len(game.events), game.record().checkpoint) == (len(saved.record.events), saved.record.checkpoint):
            return cls(game, saved.arrangements, saved.undo)
        return cls(game, replace(saved.arrangements, revision=saved.arrangements.revision + 1))

    @property
    def revision(self) -> int:
        """A number that goes up with every change to the battle."""
        return self.arrangements.revision

    def saved(self) -> SavedGame:
        """All that has to be stored."""
        return SavedGame(self.game.record(), self.arrangements, tuple(self._undo))

    def progress(self) -> Progress:
        """How far the game has come."""
        state, muster, decision = self.game.battle.state, muster_of(self.game.events), self.game.decision
        setup, players, answering = (
            self.game.battle.setup,
            self.arrangements.players,
            decision.seat if decision else None,
        )
        armies, sides = told_apart(seat.name for seat in setup.seats), tuple(seat.player for seat in setup.commands)
        vp = tuple(state.players[seat.player].vp for seat in setup.seats)
        return Progress(muster.mission, armies, players, state.round, state.phase, vp, answering, state.outcome, sides)

    def is_for_a_bot(self) -> bool:
        """Whether a bot has to answer the open Decision."""
        decision = self.game.decision
        return decision is not None and orders.bot_for(self.game, self.arrangements, decision) is not None

    def errand(self) -> bytes:
        """The game, for the autopilot."""
        return msgspec.msgpack.encode(Errand(self.game.record(), self.arrangements))

    def consultation(self, player: int | None, query: Query) -> bytes:
        """The game, for the autopilot to answer a player's query."""
        return msgspec.msgpack.encode(Consultation(self.game.record(), player, query))

    def asked_of(self, held: Held) -> Decision[Any] | None:
        """The open Decision, if a seat has to answer it by hand."""
        decision = self.game.decision
        return decision if decision and decision.seat in held and not self.is_for_a_bot() else None

    def undoable(self, held: Held) -> UndoStep | None:
        """What a seat could take back: its last answer, unless another person's, a die or a secret has followed."""
        return self._undo[-1] if self._undo and self._undo[-1].player in held else None

    def answer(self, held: Held, answer: Answer | None, after: Sequence[int] = ()) -> None:
        """A person answers the open Decision, or the one that some Picks lead to. One undo takes back all of it.

        With no answer, the Decision's own suggestion is given. Should a secret make the Picks lead elsewhere than was
        foreseen, the rest is dropped, and the player is asked what the game then asks.
        """
        way_back: UndoStep | None = self._way_back(held)
        for fingerprint, step in self._course(answer, after):
            decision = self.game.decision
            if decision is None or decision.fingerprint != fingerprint or (not way_back and decision.faults(step)):
                break
            self._give(step, way_back)
            way_back = None
        self._settle()

    def play(self, answers: Iterable[Answer]) -> None:
        """Give the answers that the autopilot has found."""
        for answer in answers:
            self._give(answer)
        self._settle()

    def finish_phase(self, held: Held) -> None:
        """Leave the rest of the phase to the bot, for the player who has to answer."""
        step = self._way_back(held)
        self._undo.append(step)
        self._wish(step.player, replace(self.arrangements.wishes[step.player], finishing=orders.phase_of(self.game)))
        self._revise()

    def undo(self, held: Held) -> None:
        """Go back to the seat's last Decision. The bot stops finishing the phase."""
        if (step := self.undoable(held)) is None:
            raise NotAllowedError("There is nothing to undo: it goes back only to the last die or revealed secret.")
        battle = self.game.battle
        self.game = Game.rejoin(Record(battle.setup, tuple(battle.events[: step.events]), step.checkpoint), battle)
        self._undo.pop()
        self._wish(step.player, replace(self.arrangements.wishes[step.player], finishing=None))
        self._revise()
        self._settle()

    def concede(self, held: Held, player: int) -> None:
        """A player gives up, for their whole team."""
        self._check_playing(held, player)
        self.game.concede(self._side(player))
        self._revise(for_good=True)
        self._settle()

    def set_order(self, held: Held, player: int, rule: str, *, on: bool) -> None:
        """Turn one of a player's standing orders on or off."""
        self._check_playing(held, player)
        wishes = self.arrangements.wishes[player]
        if rule not in (rules := [order.rule for order in orders.orders_of(self.game, wishes)]):
            raise unknown("standing order", rule, rules)
        self._change_wishes(player, orders.with_order(wishes, rule, on=on))

    def set_own_dice(self, held: Held, player: int, *, on: bool) -> None:
        """A player starts or stops typing in real dice."""
        self._check_playing(held, player)
        self._change_wishes(player, replace(self.arrangements.wishes[player], own_dice=on))

    def propose(self, held: Held, player: int, intervention: Intervention, why: str) -> None:
        """Put an umpire action to the other people. Bots always agree."""
        self._check_playing(held, player)
        if self.arrangements.proposal:
            raise NotAllowedError("An earlier umpire action is still waiting for an answer.")
        if reason := objection(self.game.battle, intervention):
            raise IllegalAnswerError([Fault(UMPIRE, reason)])
        others = tuple(other for other, who in enumerate(self.arrangements.players) if other != player and not who.bot)
        number, text = self.arrangements.proposals + 1, in_words(self.game.battle, intervention)
        self._put(Proposal(number, player, intervention, text, why, others))

    def consent(self, held: Held, number: int, *, agreed: bool) -> None:
        """Agree to the proposal for all whom a seat holds, or refuse or withdraw it."""
        proposal = self.arrangements.proposal
        if proposal is None or proposal.number != number:
            raise NotAllowedError("That umpire action has already been settled.")
        others = tuple(player for player in proposal.awaiting if player not in held)
        if others == proposal.awaiting and (agreed or proposal.by not in held):
            raise NotAllowedError("It is not for this seat to agree to that.")
        if agreed:
            self._put(replace(proposal, awaiting=others))
        else:
            self.arrangements = replace(self.arrangements, proposal=None)

    def _put(self, proposal: Proposal) -> None:
        if not proposal.awaiting:
            self.game.intervene(Agreement(proposal.intervention, self._side(proposal.by), proposal.why))
            self._revise(for_good=True)
        pending = proposal if proposal.awaiting else None
        self.arrangements = replace(self.arrangements, proposal=pending, proposals=proposal.number)
        self._settle()

    def _side(self, player: int) -> int:
        return self.game.battle.setup.seats[player].player

    def _check_playing(self, held: Held, player: int) -> None:
        if player not in held:
            raise NotAllowedError("This link is not for that player.")
        if self.game.outcome:
            raise NotAllowedError("The battle is over.")

    def _way_back(self, held: Held) -> UndoStep:
        if (decision := self.asked_of(held)) is None:
            raise NotAllowedError("The battle is over." if self.game.outcome else "It is not for this seat to answer.")
        return UndoStep(decision.seat, decision.prompt, len(self.game.events), self.game.record().checkpoint)

    def _course(self, answer: Answer | None, picks: Sequence[int]) -> list[tuple[int, Answer]]:
        """Each answer with its Decision's fingerprint. They are tried on what the player knows, and tell nothing."""
        assert self.game.decision is not None
        view = self.game.view(self.game.decision.player)
        *lead_up, last = (view_after(view, picks[:made]).decision for made in range(len(picks) + 1))
        assert last is not None
        given: Answer = last.suggest() if answer is None else answer
        if picks and (faults := last.faults(given)):
            raise IllegalAnswerError(faults)
        steps = [(asked.fingerprint, Picked((pick,))) for asked, pick in zip(lead_up, picks, strict=True) if asked]
        return [*steps, (last.fingerprint, given)]

    def _give(self, answer: Answer, way_back: UndoStep | None = None) -> None:
        state = self.game.battle.state
        thrown, secrets = state.dice.thrown, dict(state.secrets)
        self.game.answer(answer)
        if way_back:
            self._undo.append(way_back)
        is_revealed = any(state.secrets.get(name) != secret for name, secret in secrets.items())
        self._revise(for_good=state.dice.thrown != thrown or is_revealed or state.outcome is not None)
        self._meet_decision()

    def _settle(self) -> None:
        """Carry out the standing orders that need no thought."""
        self._meet_decision()
        while (decision := self.game.decision) and orders.is_suggestion_enough(self.game, self.arrangements, decision):
            self._give(decision.suggest())

    def _meet_decision(self) -> None:
        if (decision := self.game.decision) and not self.arrangements.players[decision.seat].bot:
            wishes = self.arrangements.wishes[decision.seat]
            self._wish(decision.seat, orders.having_met(self.game, wishes, decision))

    def _change_wishes(self, player: int, wishes: Wishes) -> None:
        asked = self.asked_of([player])
        self._wish(player, wishes)
        if self.asked_of([player]) is not asked:
            self._revise()
        self._settle()

    def _wish(self, player: int, wishes: Wishes) -> None:
        everyone = self.arrangements.wishes
        self.arrangements = replace(self.arrangements, wishes=(*everyone[:player], wishes, *everyone[player + 1 :]))

    def _revise(self, *, for_good: bool = False) -> None:
        proposal = None if self.game.outcome else self.arrangements.proposal
        self.arrangements = replace(self.arrangements, revision=self.revision + 1, proposal=proposal)
        if for_good:
            self._undo.clear()
