"""Objective markers: their values, who controls them, and what they pay."""

from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit.missions import CAPTURE, COUNTER_OFFENSIVE, VANGUARD, terms_of
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.missions.terms import Worth
from wartable.rulesets.hh3.terms import Act, Phase

PLACING, CONTROL = "Placing Objective Markers", "Controlling Objectives"
RULES = CAPTURE, VANGUARD, COUNTER_OFFENSIVE
_REACH = 3.0


class Markers(Check[Witness3e]):
    """A marker pays its holder once in each of their turns, and twice over to one who is far behind in the last."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._terms = terms_of(witness.setup)
        self._values = dict(enumerate(self._terms.markers))
        self._unpaid: set[int] = set()
        self._cleared: set[tuple[int, ...]] = set()
        """Each player who has scored for clearing a marker in this turn, with that marker."""
        self._behind: list[int] = []
        self._to_double: events.Scored | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a change to the markers, their control, or the points for one."""
        seen, to_double, self._to_double = self.witness, self._to_double, None
        match event:
            case events.MarkerPlaced() if seen.round or event.value != self._values.get(event.marker):
                yield Fault(PLACING, f"Objective {event.marker + 1} is not one that the mission places now")
            case events.MarkerRemoved() if self._values.get(event.marker):
                yield Fault(PLACING, f"Objective {event.marker + 1} is removed while it is worth something")
            case events.RoundBegan(round=1) if len(seen.markers) != len(self._values):
                yield Fault(PLACING, f"the mission has {len(self._values)} markers, not {len(seen.markers)}")
            case events.RoundBegan() if event.round == self._terms.battle_turns and self._terms.is_core:
                self._behind = [player for player, vp in enumerate(seen.vp) if 2 * vp <= max(seen.vp) > 0]
            case events.MarkersHeld():
                yield from self._control(dict(event.holders))
            case events.Scored() if event.rule in RULES:
                if event.points != (due := self._due(event, to_double)):
                    yield Fault(event.rule, f"player {event.player} scores {event.points}, and is due {due}")
                self._to_double = event if event.player in self._behind and event.rule != COUNTER_OFFENSIVE else None
            case events.PhaseEnded() if seen.phase == Phase.END:
                yield from (Fault(CAPTURE, f"Objective {it + 1} is held and not scored") for it in sorted(self._unpaid))
                self._unpaid, self._cleared = set(), set()

    def _control(self, holders: dict[int, int]) -> Iterator[Fault]:
        """A unit that is in reach of several markers counts at the one that its player picks."""
        seen = self.witness
        might, must = ({it: self._claims(it, _REACH + slack) for it in seen.markers} for slack in (SLACK, -SLACK))
        for marker in seen.markers:
            elsewhere = {unit for other, claims in might.items() if other != marker for unit in claims}
            sure = {unit: strength for unit, strength in must[marker].items() if unit not in elsewhere}
            for player in seen.players:
                holds, name = holders.get(marker) == player, f"Objective {marker + 1}"
                if holds and self._best(might[marker], player) <= self._best(sure, player, of_enemies=True):
                    yield Fault(CONTROL, f"player {player} does not control {name}")
                elif not holds and self._best(sure, player) > self._best(might[marker], player, of_enemies=True):
                    yield Fault(CONTROL, f"player {player} controls {name}, and is not said to")
        is_paid = seen.phase == Phase.END and seen.player != seen.defender
        self._unpaid = {marker for marker in seen.markers if is_paid and holders.get(marker) == seen.player}

    def _best(self, claims: dict[int, int], player: int, *, of_enemies: bool = False) -> int:
        seen = self.witness
        return max(
            (it for unit, it in claims.items() if seen.are_enemies(player, seen.owner(unit)) == of_enemies), default=0
        )

    def _claims(self, marker: int, reach: float) -> dict[int, int]:
        """The Tactical Strength of each unit that could control a marker."""
        seen, spot, claims = self.witness, shapely.Point(self.witness.markers[marker]), dict[int, int]()
        for model in seen.positions:
            unit = seen.unit_of(model)
            if seen.base(model).gap(spot) <= reach and not seen.forbids(unit, Act.HOLD_OBJECTIVES):
                claims[unit] = claims.get(unit, 0) + seen.value(model, Worth.TACTICAL_STRENGTH, 1)
        return claims

    def _due(self, score: events.Scored, to_double: events.Scored | None) -> int:
        seen = self.witness
        if score.rule == COUNTER_OFFENSIVE:
            return to_double.points if to_double and to_double.player == score.player else 0
        if len(score.markers) != 1 or len(score.units) != 1 or seen.owner(score.units[0]) != score.player:
            return 0
        (marker,), (unit,) = score.markers, score.units
        for_clearing = seen.of_most_models(unit, Worth.FOR_CLEARING)
        if score.rule == VANGUARD:
            is_due = (score.player, marker) not in self._cleared and score.player != seen.defender
            self._cleared.add((score.player, marker))
            return min(score.points, for_clearing) * (is_due and seen.phase in (Phase.SHOOTING, Phase.ASSAULT))
        if (
            marker not in self._unpaid
            or score.player != seen.player
            or unit not in self._claims(marker, _REACH + SLACK)
        ):
            return 0
        self._unpaid.remove(marker)
        points = self._values.get(marker, 0) + seen.of_most_models(unit, Worth.FOR_HOLDING)
        self._values[marker] = self._values.get(marker, 0) - self._terms.dwindles
        limits = (seen.value(model, Worth.MOST_FOR_HOLDING, points) for model in seen.kinds(unit))
        return 1 if for_clearing else min(points, *limits)
