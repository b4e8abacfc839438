"""What the audit expects of one mission, written out apart from the mission that is played."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.heresy.audit.sequence import GAME_TURNS
from wartable.rulesets.hh2.audit.names import NO_SURRENDER
from wartable.rulesets.hh2.audit.witness import HeresyWitness

GAME_LENGTH = "Game Length"
_ONE_MORE = "fights on for one more Game Turn", "neither side will give in, so one more Game Turn is played"


class Conduct(NamedTuple):
    """A mission's own checks, and how it ends."""

    checks: tuple[Callable[[HeresyWitness], Check[HeresyWitness]], ...]
    """Those of its deployment, arrivals, markers and scoring."""
    further_turns: tuple[range, ...] = ()
    """For each Game Turn after those that are certain, the results of a D6 on which it is played."""
    sudden_death: bool = True
    otherwise_decided: tuple[str, ...] = ()
    """The rules by which it is won whatever the score."""
    game_turns: int = GAME_TURNS


class Length(Check[HeresyWitness]):
    """Each Game Turn after those that are certain is rolled for, once. No Surrender may then add one more."""

    def __init__(self, witness: HeresyWitness, conduct: Conduct) -> None:
        super().__init__(witness)
        self._needed = dict(enumerate(conduct.further_turns, start=conduct.game_turns))
        self._sudden_death = conduct.sudden_death
        self._goes_on: dict[int, bool] = {}
        self._certain, self._is_prolonged = conduct.game_turns, False

    def is_cut_short(self) -> bool:
        """Whether Sudden Death ends the battle."""
        return self._sudden_death and self.witness.is_one_sided()

    def goes_on(self) -> bool:
        """Whether the dice call for another Game Turn."""
        return self._goes_on.get(self.witness.round, False)

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a roll for the battle's length, and that none is left out."""
        game_turn = self.witness.round
        is_due = game_turn in self._needed and game_turn not in self._goes_on
        if isinstance(event, events.Rolled) and event.rule == GAME_LENGTH:
            if not is_due:
                yield Fault(GAME_LENGTH, f"no roll is due in Game Turn {game_turn}")
            self._goes_on[game_turn] = sum(event.faces) in self._needed.get(game_turn, ())
        elif isinstance(event, events.Noted) and event.rule == NO_SURRENDER and event.text in _ONE_MORE:
            declarers = self.witness.declarers(NO_SURRENDER)
            is_declared = len(declarers) > 1 or event.player in declarers
            if not is_declared or self._is_prolonged or is_due or self.goes_on() or game_turn < self._certain:
                yield Fault(NO_SURRENDER, f"no Game Turn may be added after Game Turn {game_turn}")
            self._goes_on[game_turn], self._is_prolonged, self._needed = True, True, {}
        elif isinstance(event, events.Ended) and not self.is_cut_short():
            if is_due:
                yield Fault(GAME_LENGTH, "the battle ends with no roll for another Game Turn")
            if len(self.witness.declarers(NO_SURRENDER)) > 1 and not self._is_prolonged:
                yield Fault(NO_SURRENDER, "both sides declared it, and no Game Turn is added")
