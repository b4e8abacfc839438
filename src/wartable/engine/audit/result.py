"""The final score is the sum of what was scored, and names the right winners."""

from collections.abc import Collection, Iterator

from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Conceded, Ended, Event

RULE = "Victory Points"


class Result(Check[Witness]):
    """For a battle that is won on points, or conceded. A team's points are added together.

    `otherwise_decided` has the rules by which a battle is won whatever the score.
    """

    binds_the_umpire = True

    def __init__(self, witness: Witness, otherwise_decided: Collection[str] = ()) -> None:
        super().__init__(witness)
        self._otherwise_decided = otherwise_decided
        self._is_over = False
        self._conceded: list[int] = []
        self._is_on_concession = False

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge the outcome, and that nothing follows it."""
        if self._is_over:
            yield Fault(RULE, "the battle goes on after its end")
        self._is_over = isinstance(event, Ended)
        if not isinstance(event, Ended):
            self._is_on_concession = isinstance(event, Conceded)
            self._conceded += [event.player] if isinstance(event, Conceded) else []
            return
        if list(event.outcome.vp) != self.witness.vp:
            yield Fault(RULE, f"the final score is {list(event.outcome.vp)}, and {self.witness.vp} was scored")
        if event.rule not in self._otherwise_decided and sorted(event.outcome.winners) != (winners := self._winners()):
            yield Fault(RULE, f"the winners are given as {list(event.outcome.winners)}, and the score makes {winners}")

    def _winners(self) -> list[int]:
        seen = self.witness
        players = [player for player in seen.players if player not in self._conceded]
        if self._is_on_concession:
            enemies = [player for player in players if seen.are_enemies(player, self._conceded[-1])]
            standing = {seen.setup.team(seen.owner(unit)) for unit in range(len(seen.living)) if seen.living[unit]}
            return [enemy for enemy in enemies if seen.setup.team(enemy) in standing] or enemies
        totals = [
            sum(seen.vp[other] for other in seen.players if not seen.are_enemies(player, other))
            for player in seen.players
        ]
        best = [player for player in players if totals[player] == max(totals[each] for each in players)]
        return [] if any(seen.are_enemies(best[0], other) for other in best) else best
