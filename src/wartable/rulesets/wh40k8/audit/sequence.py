"""The order of play."""

from collections.abc import Collection, Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.sequence import OrderOfPlay
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.terms import PHASES

RULE = "The Battle Round"


class TurnSequence(OrderOfPlay[Witness40k]):
    """The players alternate through six phases each, for as long as the mission and the dice say.

    `ends_early` has the rules that may end the battle sooner, besides a side's being wiped out.
    """

    rule = RULE
    round_name = "battle round"
    phases = PHASES

    def __init__(self, witness: Witness40k, ends_early: Collection[str] = ()) -> None:
        rolls = [need for length in witness.mission.parts(BattleLength) for need in length.goes_on_on]
        super().__init__(witness, witness.mission.rounds + len(rolls))
        self._ends_early = "Sudden Death", "Wiped Out", *ends_early
        self._needs = dict(enumerate(rolls, witness.mission.rounds))
        """The roll by which the battle outlasts each round."""
        self._length_roll = 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Follow the rolls for the battle's length, and judge the order of play."""
        match event:
            case events.Rolled(rule="Battle Length", total=int(total)):
                self._length_roll = total
        yield from super().faults(event)

    def _phase(self, event: events.PhaseBegan) -> Iterator[Fault]:
        self._length_roll = 0
        return super()._phase(event)

    def _goes_on(self) -> bool:
        seen = self.witness
        return seen.round < seen.mission.rounds or self._length_roll >= self._needs.get(seen.round, 7)

    def _may_end(self, event: events.Ended) -> bool:
        return event.rule in self._ends_early or super()._may_end(event)
