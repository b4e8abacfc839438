"""The order of play."""

from collections.abc import Collection, Iterator
from itertools import product

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.terms import PHASES

RULE = "The Battle Round"


class TurnSequence(Check[Witness40k]):
    """The players alternate through six phases each, for as long as the mission and the dice say.

    `ends_early` has the rules that may end the battle sooner, besides a side's being wiped out.
    """

    phases = PHASES

    def __init__(self, witness: Witness40k, ends_early: Collection[str] = ()) -> None:
        super().__init__(witness)
        self._ends_early = "Sudden Death", "Wiped Out", *ends_early
        rolls = [need for length in witness.mission.parts(BattleLength) for need in length.goes_on_on]
        self._needs = dict(enumerate(rolls, witness.mission.rounds))
        """The roll by which the battle outlasts each round."""
        self._to_come: list[tuple[int, int, str]] | None = None
        self._is_open = False
        self._length_roll = 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the start or the end of a phase, a round or the battle."""
        seen = self.witness
        if isinstance(event, events.PhaseBegan | events.PhaseEnded | events.RoundBegan | events.Ended):
            if self._is_open != isinstance(event, events.PhaseEnded):
                yield Fault(RULE, f"the {seen.phase} phase does not end once")
            self._is_open = isinstance(event, events.PhaseBegan)
        match event:
            case events.PhaseBegan() if event.round or seen.phase:
                yield from self._phase(event)
            case events.Rolled(rule="Battle Length", total=int(total)):
                self._length_roll = total
            case events.RoundBegan() if event.round != seen.round + 1 or not self._goes_on():
                yield Fault(RULE, f"battle round {event.round} is not due")
            case events.Ended() if event.rule not in self._ends_early and self._has_more_to_play():
                yield Fault(RULE, "the battle ends before its time")

    def _phase(self, event: events.PhaseBegan) -> Iterator[Fault]:
        if self._to_come is None:
            order = sorted(self.witness.players, key=lambda player: player != event.player)
            self._to_come = list(
                product(range(1, self.witness.mission.rounds + len(self._needs) + 1), order, self.phases)
            )
        began, self._length_roll = (event.round, event.player, event.phase), 0
        if self._to_come[:1] != [began] or event.round != self.witness.round:
            yield Fault(RULE, f"the {event.phase} phase of player {event.player} is out of turn")
        if began in self._to_come:
            del self._to_come[: self._to_come.index(began) + 1]

    def _goes_on(self) -> bool:
        seen = self.witness
        return seen.round < seen.mission.rounds or self._length_roll >= self._needs.get(seen.round, 7)

    def _has_more_to_play(self) -> bool:
        is_mid_round = self._to_come is None or any(number <= self.witness.round for number, *_ in self._to_come)
        return is_mid_round or self._goes_on()
