"""Who holds the Objectives and the quarters of a Zone Mortalis, worked out again from where the models stood."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK
from wartable.rulesets.hh2.audit.corridors import bulkheads
from wartable.rulesets.hh2.audit.mortalis.briefs import QUARTERS, SECTORS, MortalisCheck
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Act
from wartable.table.measure import Point, within
from wartable.table.terrain import Kind

CRITICAL, PLACING = "Critical Objective", "Placing Objective Markers"
_MARKERS, _MARKER_RADIUS, _DENIED_WITHIN, _TOUCHING = 6, 1.0, 3.0, 0.05


def is_near(seen: HeresyWitness, unit: int, inches: float, point: Point) -> bool | None:
    """Whether a unit is so near a point. None if it is only through a wall, which there may be a short way round."""
    spot, walls = shapely.Point(point), bulkheads(seen.scenery, 2 * SLACK)
    near = [
        seen.positions[model]
        for model in seen.standing(unit)
        if within(math.hypot(max(0.0, seen.base(model).gap(spot)), seen.positions[model].z), inches)
    ]
    if not (near and seen.setup.table.ceiling):
        return bool(near)
    return any(not walls.intersects(shapely.LineString([at.point, point])) for at in near) or None


def scores(seen: HeresyWitness, unit: int) -> bool | None:
    """Whether a unit is a Scoring unit; None if the record leaves that in doubt."""
    if seen.forbids(unit, Act.SCORE) or not seen.allows(unit, Act.SCORE):
        return False
    return None if seen.is_in_doubt(unit, Act.SCORE) else True


class Sectors(MortalisCheck):
    """Each Objective that is scored is touched by a unit of its own and not denied, and none is passed over."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._claims: list[events.Scored] = []
        self._critical: int | None = None
        self._bonus: list[tuple[int, int]] = []

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Game Turn's scoring once it is over."""
        seen = self.witness
        match event:
            case events.MarkerPlaced() | events.MarkerRemoved() if seen.round:
                yield Fault(PLACING, f"Objective {event.marker + 1} may not be moved")
            case events.RoundBegan(round=1) if len(seen.markers) != _MARKERS:
                yield Fault(PLACING, f"the mission has {_MARKERS} markers, not {len(seen.markers)}")
            case events.Rolled() if event.rule == CRITICAL:
                self._critical = sum(event.faces) - 1
            case events.Gained() if event.rule == CRITICAL:
                self._bonus.append((event.player, event.points))
            case events.Scored() if event.rule == SECTORS:
                self._claims.append(event)
            case events.RoundBegan() | events.Ended() if seen.round:
                yield from self._settle()
                self._claims, self._critical, self._bonus = [], None, []

    def _settle(self) -> Iterator[Fault]:
        seen = self.witness
        held = {marker: unit for it in self._claims for marker, unit in zip(it.markers, it.units, strict=False)}
        for claim in self._claims:
            units = {held.get(marker) for marker in claim.markers} - {None}
            if claim.points != len(units) or any(seen.owner(unit) != claim.player for unit in claim.units):
                yield Fault(SECTORS, f"player {claim.player} scores {claim.points}, with {len(units)} units")
        for marker, point in seen.markers.items():
            if marker in held and self._controls(held[marker], point) is False:
                yield Fault(SECTORS, f"{seen.name(held[marker])} does not control Objective {marker + 1}")
            idle = (unit for unit in seen.units_on_table() if unit not in held.values())
            if marker not in held and any(self._controls(unit, point) for unit in idle):
                yield Fault(SECTORS, f"Objective {marker + 1} is controlled, and is not scored")
        due = [(seen.owner(unit), 2) for marker, unit in held.items() if marker == self._critical]
        if self._critical is None or self._bonus != due:
            yield Fault(CRITICAL, "it must be rolled for, and gives 2 points to the player who controls it")

    def _controls(self, unit: int, point: Point) -> bool | None:
        seen = self.witness
        pieces = [
            it for it in seen.terrain(Kind.MACHINERY, Kind.PROMETHIUM_TANK) if it.intersects(shapely.Point(point))
        ]
        touches = is_near(seen, unit, _MARKER_RADIUS, point)
        if pieces:
            touches = any(within(seen.base(model).gap(pieces[0]), _TOUCHING) for model in seen.standing(unit)) and None
        if touches is False:
            return False
        terms = [touches, scores(seen, unit)]
        for enemy in seen.units_on_table():
            if seen.are_foes(unit, enemy) and not seen.forbids(enemy, Act.SCORE):
                near = is_near(seen, enemy, _DENIED_WITHIN, point)
                terms.append(near is False or (None if near is None or seen.is_in_doubt(enemy, Act.SCORE) else False))
        return False if False in terms else None if None in terms else True


class Quarters(MortalisCheck):
    """Each Scoring unit counts for one quarter that it is in."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        x, y = witness.setup.table.width / 2, witness.setup.table.depth / 2
        self._quarters = {
            f"{rank}-{file}": shapely.box(column * x, row * y, (column + 1) * x, (row + 1) * y)
            for (row, rank), (column, file) in product(enumerate(("south", "north")), enumerate(("west", "east")))
        }
        self._named: dict[int, str] = {}
        self._scored = Counter[int]()

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Game Turn's scoring once it is over."""
        match event:
            case events.Noted(unit=int(unit)) if event.rule == QUARTERS:
                self._named[unit] = event.text.removeprefix("counts for the ").removesuffix(" quarter")
            case events.Scored() if event.rule == QUARTERS:
                self._scored[event.player] += event.points
            case events.RoundBegan() | events.Ended() if self.witness.round:
                yield from self._settle()
                self._named, self._scored = {}, Counter()

    def _settle(self) -> Iterator[Fault]:
        seen, least, most = self.witness, Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        for unit in seen.units_on_table():
            bases, is_scoring = [seen.base(model) for model in seen.standing(unit)], scores(seen, unit)
            inside = [name for name, ground in self._quarters.items() if any(it.gap(ground) < 0 for it in bases)]
            if unit in self._named and self._named[unit] not in inside:
                yield Fault(QUARTERS, f"{seen.name(unit)} is not in the {self._named[unit]} quarter")
            for name in (counted := [self._named[unit]] if unit in self._named else inside):
                least[seen.owner(unit), name] += bool(is_scoring) and len(counted) == 1
                most[seen.owner(unit), name] += is_scoring is not False
        for player in seen.players:
            fewest = sum(least[player, name] > most[1 - player, name] for name in self._quarters)
            due = sum(most[player, name] > least[1 - player, name] for name in self._quarters)
            if not fewest <= self._scored[player] <= due:
                yield Fault(QUARTERS, f"player {player} scores {self._scored[player]}, and is due {due}")
