"""The markers that pay only the Defender, and the points for units destroyed."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.rulesets.hh2.audit.apex.arrivals import REWARDS
from wartable.rulesets.hh2.audit.apex.deployment import has_the_zones
from wartable.rulesets.hh2.audit.scoring import KILLS, Scoring
from wartable.rulesets.hh2.audit.witness import HeresyWitness


class _ApexScoring(Scoring):
    """There are no Secondary Objectives. A unit lost in a turn is scored before the next begins, or one after."""

    zones_are_the_defenders: ClassVar[bool]
    defender_scores_kills: ClassVar[bool]

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._kills_scored: Counter[int] = Counter()
        self._kills_due: dict[int, int] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the points for units here, and the rest as in any mission."""
        match event:
            case events.Scored() if event.rule == KILLS:
                self._kills_scored[event.player] += event.points
                if self._kills_scored[event.player] > self._kills(event.player):
                    yield Fault(KILLS, f"player {event.player} scores for more units than have been destroyed")
            case events.Scored() if event.rule == REWARDS and self.zones_are_the_defenders:
                pass
            case _:
                yield from super().faults(event)

    def _settle(self) -> Iterator[Fault]:
        yield from super()._settle()
        for player, due in self._kills_due.items():
            if self._kills_scored[player] < due:
                yield Fault(KILLS, f"player {player} has scored {self._kills_scored[player]}, and is due {due}")
        self._kills_due = {}

    def _judge_primary(self, claim: events.Scored) -> Iterator[Fault]:
        if self._defends(self.witness.player):
            yield from super()._judge_primary(claim)
        elif claim.points:
            yield Fault(claim.rule, "the markers are scored in the Attacker's turn")

    def _note_what_else_is_due(self) -> None:
        self._kills_due = {player: self._kills(player) for player in self.witness.players}

    def _end_battle(self) -> None:
        self._note_what_else_is_due()

    def _defends(self, player: int) -> bool:
        return has_the_zones(self.witness, player) == self.zones_are_the_defenders

    def _kills(self, player: int) -> int:
        return 0 if self._defends(player) and not self.defender_scores_kills else super()._kills(player)


class PyreScoring(_ApexScoring):
    """Only the Attacker scores for units."""

    zones_are_the_defenders = defender_scores_kills = False


class AshesScoring(_ApexScoring):
    """Both players score for units."""

    zones_are_the_defenders = defender_scores_kills = True
