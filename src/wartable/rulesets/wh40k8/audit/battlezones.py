"""What the battlezones add to the audit."""

import math
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.minds import PSYCHIC
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.battlezones import meteoroids, mysterious_objectives
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import BURNING_SKIES
from wartable.rulesets.wh40k8.missions.battlezones.psychic_maelstrom import TERRORS
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import Point


class Identifications(Check[Witness40k]):
    """No marker is identified twice."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._told: set[str] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an identification, whose text names its marker."""
        if isinstance(event, events.Noted) and event.rule == mysterious_objectives.RULE and event.opens:
            if event.text in self._told:
                yield Fault(event.rule, f"{self.witness.name(event.unit or 0)} {event.text} a second time")
            self._told.add(event.text)


class Debris(Check[Witness40k]):
    """Each Shooting phase has one roll, for no more dice than were paid for, which lie far enough apart."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._dice: list[Point] = []
        self._allowed, self._rolls = meteoroids.USUAL_DICE, 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a die as it is placed, and a phase as it ends."""
        match event:
            case events.PhaseBegan():
                self._dice, self._allowed, self._rolls = [], meteoroids.USUAL_DICE, 0
            case events.Spent(rule=meteoroids.OrbitalBombardment.stratagem.name):
                self._allowed = meteoroids.MOST_DICE
            case events.TokenPlaced(rule=meteoroids.RULE):
                if any(exceeds(meteoroids.APART - SLACK, math.dist(event.token.point, it)) for it in self._dice):
                    yield Fault(event.rule, f'{event.name} is within {meteoroids.APART}" of another')
                self._dice.append(event.token.point)
                if len(self._dice) > self._allowed:
                    yield Fault(event.rule, f"more than {self._allowed} dice are placed")
            case events.Rolled(purpose="debris"):
                self._rolls += 1
            case events.PhaseEnded() if self._rolls != (self.witness.phase == Phase.SHOOTING):
                yield Fault(meteoroids.RULE, f"it is rolled for {self._rolls} times in a {self.witness.phase} phase")


class Flights(Check[Witness40k]):
    """A unit that can FLY, and has moved, rolls for Burning Skies if it is still on the table."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._owing: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the Movement phase as it ends."""
        seen = self.witness
        match event:
            case events.Moved(rule="Movement" | "Advance" | "Fall Back"):
                flies = all(Keyword.FLY in seen.profiles[model].keywords for model in seen.living[event.unit])
                if flies and any(path[0].point != path[-1].point for _, path in seen.paths(event)):
                    self._owing.add(event.unit)
            case events.Rolled(unit=int(unit)) if event.rule == BURNING_SKIES:
                self._owing.discard(unit)
            case events.PhaseEnded():
                for unit in sorted(filter(seen.standing, self._owing)):
                    yield Fault(BURNING_SKIES, f"{seen.name(unit)} has flown, and does not roll")
                self._owing = set()


class Terrors(Check[Witness40k]):
    """Only a psyker whose latest test was a double suffers Terrors of the Warp."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._doubled: int | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a roll on the table."""
        if isinstance(event, events.Rolled) and event.rule == PSYCHIC:
            faces = dict(enumerate(event.faces)) | dict(event.rerolls)
            self._doubled = event.unit if len(set(faces.values())) == 1 else None
        elif isinstance(event, events.Rolled) and event.rule == TERRORS:
            if event.unit != self._doubled:
                yield Fault(TERRORS, f"{self.witness.name(event.unit or 0)} has rolled no double")
            self._doubled = None
