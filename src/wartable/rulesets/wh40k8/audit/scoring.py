"""Markers are held, and victory points scored, by models that are where they need to be."""

from collections import Counter
from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.table.measure import Point

MARKERS = "Objective Markers"
_REACH = 3
_ONCE_A_BATTLE = "Slay the Warlord", "First Blood", "Linebreaker"


class Scoring(Check[Witness40k]):
    """Who has the better claim to a contested marker is not judged, and nor are the cards in a hand."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._scored = Counter[tuple[int, str]]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge control of the markers, or a score."""
        match event:
            case events.MarkersHeld():
                for marker, player in event.holders:
                    yield from self._claim(player, marker, MARKERS)
            case events.Scored():
                for marker in event.markers:
                    yield from self._claim(event.player, marker, event.rule)
                if event.rule in _ONCE_A_BATTLE:
                    yield from self._feat(event)

    def _claim(self, player: int, marker: int, rule: str) -> Iterator[Fault]:
        seen, point = self.witness, self.witness.markers.get(marker)
        if point and (building := self._house_at(point)) is not None:
            garrison = [0.0 for unit in seen.passengers(building) if seen.owner(unit) == player]
            gaps = garrison + [
                seen.distance([each], [building]) for each in self._models_of(player) if each != building
            ]
        else:
            gaps = [seen.base(model).gap(shapely.Point(point)) for model in self._models_of(player)] if point else []
        if all(exceeds(gap, _REACH) for gap in gaps):
            yield Fault(rule, f'player {player} has no model within 3" of Objective {marker + 1}')

    def _house_at(self, point: Point) -> int | None:
        """The Bastion that a marker is inside."""
        seen = self.witness
        bastions = (model for model in seen.positions if Keyword.BASTION in seen.profiles[model].keywords)
        return next((model for model in bastions if seen.base(model).gap(shapely.Point(point)) <= 0), None)

    def _feat(self, score: events.Scored) -> Iterator[Fault]:
        seen, player = self.witness, score.player
        self._scored[player, score.rule] += 1
        if self._scored[player, score.rule] > 1:
            yield Fault(score.rule, f"player {player} scores it twice")
        enemies = [other for other in seen.players if seen.are_enemies(player, other)]
        if score.rule == "Linebreaker":
            zones = [area(zone.outline) for zone in map(seen.zone_of, enemies) if zone]
            if not any(seen.base(model).gap(zone) <= SLACK for model in self._models_of(player) for zone in zones):
                yield Fault(score.rule, f"player {player} has no model in the enemy's deployment zone")
        elif not any(seen.owner(seen.own_unit(model)) in enemies for model in seen.slain):
            yield Fault(score.rule, f"no enemy of player {player} has been slain")

    def _models_of(self, player: int) -> list[int]:
        seen = self.witness
        return [model for model in seen.positions if seen.owner(seen.unit_of(model)) == player]
