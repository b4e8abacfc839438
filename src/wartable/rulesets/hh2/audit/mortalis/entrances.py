"""Where and when units come onto a Zone Mortalis."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.arrivals import Deployment
from wartable.rulesets.hh2.audit.corridors import bulkheads
from wartable.rulesets.hh2.audit.mortalis.briefs import MortalisCheck
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Phase
from wartable.table.measure import Point, offset
from wartable.table.zones import Edge

_BY_A_POINT = 6.0
_FROM_THE_TUNNEL = 6.0 + 1.0
_EMERGES_ON = 4
_STRIDE, _MARGIN = 0.6, 0.2
"""A stride is shorter than the thinnest door with its margins, so that none is stepped over."""


class Entrances(MortalisCheck):
    """Units deploy by turns, and later come from an Access Point that their side may use, or from the tunnel."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._vanguard = Deployment(witness)
        self._turns: list[int] = []
        self._set_aside: set[int] = set()
        self._called_up: int | None = None

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's being set down or set aside."""
        seen = self.witness
        match event:
            case events.Noted(rule=names.INFILTRATE, unit=int(unit)):
                self._set_aside.add(unit)
                yield from self._take_a_turn(unit)
            case events.Deployed(rule=names.DEPLOYMENT):
                yield from () if event.unit in self._set_aside else self._take_a_turn(event.unit)
                grounds = self._grounds(seen.owner(event.unit))
                bases = [seen.base(model, path[-1]) for model, path in seen.paths(event)]
                if not any(all(base.is_inside(ground) for base in bases) for ground in grounds):
                    yield Fault(names.DEPLOYMENT, f"{seen.name(event.unit)} is not wholly where it may deploy")
            case events.Rolled(rule=names.TUNNEL):
                self._called_up = event.unit if sum(event.faces) >= _EMERGES_ON else None
            case events.Deployed(rule=names.REINFORCEMENTS | names.COUNTER_ASSAULT | names.TUNNEL):
                if bar := self._bar(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not arrive: {bar}")
            case events.Withdrawn(model=None):
                yield Fault(names.REINFORCEMENTS, f"{seen.name(event.unit)} may not go into Reserve")
            case events.Deployed() if event.rule in names.ARRIVALS:
                yield Fault(event.rule, "no unit arrives in that way in a Zone Mortalis")
            case _:
                yield from self._vanguard.faults(event)

    def _take_a_turn(self, unit: int) -> Iterator[Fault]:
        """The players alternate. Once one has missed a turn, the other's next unit is the last."""
        seen = self.witness
        before = [self.advantaged if seen.deploys_first is None else 1 - seen.deploys_first, *self._turns]
        is_over = any(one == other for one, other in zip(before, self._turns, strict=False))
        if seen.phase != Phase.DEPLOYMENT or is_over:
            yield Fault(names.DEPLOYMENT, f"{seen.name(unit)} is deployed out of turn")
        self._turns.append(seen.owner(unit))

    def _grounds(self, player: int) -> list[BaseGeometry]:
        if self.floods(player):
            return [shapely.Point(point).buffer(_BY_A_POINT + 2 * SLACK) for point in self.open_points()]
        return [area(zone.outline)] if (zone := self.witness.zone_of(player)) else []

    def _bar(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        player, zone = seen.owner(unit), seen.zone_of(seen.owner(unit))
        if seen.round < 2 or not seen.is_its_phase(unit, Phase.MOVEMENT) or seen.standing(unit) or not zone:
            return "it is not in Reinforcements, in its player's second turn or a later one"
        if event.rule == names.TUNNEL:
            opening = seen.tokens.get("the Tunnel Opening")
            if not opening or unit != self._called_up or player != self.attacker:
                return "no roll calls it from a tunnel"
            return "" if _can_emerge(seen, event, opening.point) else "it is too far from the opening, round the walls"
        own, side = zone.edges[0], int(player != self.attacker)
        prices = {edge: (self.brief.opposing if edge is own.opposite else self.brief.flank)[side] for edge in Edge}
        others = {edge for edge, price in prices.items() if price is not None and edge is not own}
        usable = others if event.rule == names.COUNTER_ASSAULT else {own}
        return "" if usable.intersection(edges_reached(self, event)) else "no Access Point for it is within its move"


def edges_reached(check: MortalisCheck, event: events.Deployed) -> list[Edge]:
    """The edges from whose Access Points every model of a unit could have come, round walls and Closed doors."""
    seen, table = check.witness, check.witness.setup.table
    run = seen.run_distance(event.unit)
    moves = [
        (shapely.Point(path[-1].point), max(seen.stat(model, Stat.M) + run, 2 * seen.radii[model]))
        for model, path in seen.paths(event)
    ]
    reached = []
    for edge in Edge:
        centre = table.width / 2, table.depth / 2
        if check.floods(seen.owner(event.unit)):
            points = [at for at in check.open_points() if edge is min(Edge, key=lambda it: it.distance(table, at))]
            starts = [_stretch(edge, point, _BY_A_POINT) for point in points]
        elif hatch := seen.tokens.get(f"the {edge} Access Point"):
            starts = [_stretch(edge, hatch.point, _BY_A_POINT)]
        else:
            starts = [_stretch(edge, offset(centre, edge.outward, edge.distance(table, centre)), max(centre))]
        if any(all(_can_walk(seen, start, end, inches) for end, inches in moves) for start in starts):
            reached.append(edge)
    return reached


def _can_emerge(seen: HeresyWitness, event: events.Deployed, opening: Point) -> bool:
    return all(
        _can_walk(seen, shapely.Point(opening), shapely.Point(path[-1].point), _FROM_THE_TUNNEL + seen.radii[model])
        for model, path in seen.paths(event)
    )


def _stretch(edge: Edge, middle: Point, either_side: float) -> shapely.LineString:
    return shapely.LineString([offset(middle, edge.outward + turn, either_side) for turn in (90, -90)])


def _can_walk(seen: HeresyWitness, start: BaseGeometry, end: shapely.Point, inches: float) -> bool:
    """In a straight line, or else by spreading out from the end a stride at a time."""
    if exceeds(start.distance(end), inches):
        return False
    table, walls = seen.setup.table, bulkheads(seen.scenery, _MARGIN)
    if not walls.intersects(shapely.shortest_line(start, end)):
        return True
    floor = shapely.box(0, 0, table.width, table.depth).buffer(SLACK)
    ground = floor.intersection(end.buffer(inches)).difference(walls)
    covered: BaseGeometry = end
    for _ in range(int(inches / _STRIDE)):
        covered = covered.buffer(_STRIDE, quad_segs=6).intersection(ground).simplify(SLACK)
    return bool(covered.distance(start) <= inches % _STRIDE + _MARGIN)
