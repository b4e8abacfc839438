"""Grav-mines, Dropship Hulks and Sunken Bastions: where they are placed, and what they do."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.names import GRAV_MINES
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Phase
from wartable.table.measure import Path, Point, centre_of
from wartable.table.terrain import Kind

HULKS, BASTIONS = "Dropship Hulks", "Sunken Bastions"
_RULES = {Kind.GRAV_MINE: GRAV_MINES, Kind.DROPSHIP_HULK: HULKS, Kind.SUNKEN_BASTION: BASTIONS}
_MINE_REACH, _MINE_RADIUS = 9, 0.5
_BASTION_GAP = 6
_MELTDOWN, _SURGES, _SHIELDS = 1, (2, 3), 6


class Pieces(Check[HeresyWitness]):
    """No more are placed than were rolled for, each at its time and on ground that is open to it."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._left: dict[str, int] = {}
        self._placer = 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a new piece."""
        seen = self.witness
        match event:
            case events.Rolled(purpose="pieces", total=int(total)):
                self._left[event.rule], self._placer = total, event.player
            case events.TerrainAdded() if event.terrain.kind in _RULES and event.number not in seen.added_terrain:
                kind, rule = event.terrain.kind, _RULES[event.terrain.kind]
                self._left[rule] = self._left.get(rule, 0) - 1
                is_due = seen.round == 1 if kind is Kind.SUNKEN_BASTION else not (seen.round or seen.positions)
                if self._left[rule] < 0 or not is_due:
                    yield Fault(rule, f"{kind.noun} is placed that is not due")
                if self._is_misplaced(kind, area(event.terrain.outline)):
                    yield Fault(rule, f"{kind.noun} is placed where it may not be")

    def _is_misplaced(self, kind: Kind, ground: BaseGeometry) -> bool:
        seen, is_a_mine = self.witness, kind is Kind.GRAV_MINE
        ground = ground.centroid if is_a_mine else ground.buffer(-SLACK)
        barred = seen.terrain(Kind.IMPASSABLE) if is_a_mine else seen.terrain(*Kind)
        if kind is Kind.SUNKEN_BASTION:
            enemies = (model for model in seen.positions if seen.owner(seen.unit_of(model)) != self._placer)
            if any(exceeds(_BASTION_GAP, seen.base(model).gap(ground)) for model in enemies):
                return True
        else:
            barred += map(shapely.Point, seen.markers.values())
        return any(map(ground.intersects, barred))


class GravMines(Check[HeresyWitness]):
    """One roll after each player turn drags models straight in. A mine goes when it is touched, and only then."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._is_due = False
        self._unspent = 0
        """How many mines have exploded and are still on the table."""
        self._pull = 0
        self._dragged: set[int] = set()
        self._touched: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a pull or an explosion, and that none is left out."""
        seen = self.witness
        match event:
            case events.PhaseEnded() if seen.phase == Phase.ASSAULT:
                self._is_due = any(self._nearest(model)[0] < _MINE_REACH - SLACK for model in self._liable())
            case events.Rolled(purpose="pull"):
                self._is_due, self._dragged = False, set()
                self._pull = math.ceil(event.faces[0] / 2) + 1 if seen.phase == Phase.ASSAULT else 0
            case events.Moved() if event.rule == GRAV_MINES:
                for model, path in seen.paths(event):
                    if not self._is_a_fair_pull(model, path):
                        yield Fault(GRAV_MINES, f"{seen.label(model)} is not due to be dragged there")
            case events.Noted(unit=None) if event.rule == GRAV_MINES:
                self._touched |= self._in_contact(SLACK)
                self._unspent += 1
            case events.TerrainRemoved() if event.number in self._mines():
                yield from self._removal(event.number)
            case events.PhaseBegan() | events.Ended():
                if self._is_due or self._unspent or self._in_contact(0.0):
                    yield Fault(GRAV_MINES, "a mine does not pull, or is touched and is not spent")
                self._is_due, self._unspent, self._pull = False, 0, 0

    def _removal(self, mine: int) -> Iterator[Fault]:
        self._unspent -= 1
        if mine not in self._touched:
            yield Fault(GRAV_MINES, "a mine is removed that no model has touched")

    def _is_a_fair_pull(self, model: int, path: Path) -> bool:
        is_first = model not in self._dragged
        self._dragged.add(model)
        inches, start, end = length(path), path[0].point, path[-1].point
        goals = (mine for mine in self._mines().values() if not exceeds(self._gap(model, mine), _MINE_REACH))
        is_straight = any(not exceeds(inches, math.dist(start, mine) - math.dist(end, mine)) for mine in goals)
        return is_first and is_straight and not exceeds(inches, self._pull)

    def _mines(self) -> dict[int, Point]:
        pieces = self.witness.added_terrain.items()
        return {number: centre_of(piece.outline) for number, piece in pieces if piece.kind is Kind.GRAV_MINE}

    def _liable(self) -> list[int]:
        seen = self.witness
        return [m for m in seen.positions if not (seen.may(m, Going.ZOOM) or seen.is_fortification(seen.unit_of(m)))]

    def _gap(self, model: int, mine: Point) -> float:
        return math.hypot(max(0.0, self.witness.base(model).gap(shapely.Point(mine))), self.witness.positions[model].z)

    def _nearest(self, model: int) -> tuple[float, int]:
        return min(((self._gap(model, mine), number) for number, mine in self._mines().items()), default=(math.inf, -1))

    def _in_contact(self, slack: float) -> set[int]:
        """The mines that are surely touched or, with some slack, that may be."""
        seen = self.witness
        models = list(seen.positions) if slack else self._liable()
        return {
            number
            for number, mine in self._mines().items()
            for model in models
            if math.dist(seen.positions[model].point, mine) <= seen.radii[model] + 1
            and self._gap(model, mine) <= _MINE_RADIUS + slack
        }


class Hulks(Check[HeresyWitness]):
    """Each occupied hulk is rolled for as a Game Turn ends, and changes as the die says."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._face = 0
        self._rolled: set[int] = set()
        self._shielded: dict[int, int] = {}
        """The Game Turn in which each raised its shields."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a change to a hulk, and that none is overlooked."""
        seen = self.witness
        hulks = [number for number, piece in seen.added_terrain.items() if piece.kind is Kind.DROPSHIP_HULK]
        match event:
            case events.Rolled(purpose="hulk"):
                self._face = event.faces[0]
            case events.TerrainAdded() | events.TerrainRemoved() if event.number in hulks:
                if not self._is_called_for(event):
                    yield Fault(HULKS, "a hulk changes in a way that its roll does not call for")
                self._face = 0
            case events.RoundBegan() | events.Ended() if seen.round:
                if any(
                    hulk not in self._rolled and (hulk in self._shielded or self._is_occupied(hulk)) for hulk in hulks
                ):
                    yield Fault(HULKS, "a hulk is not rolled for, or outlasts its shields")
                self._rolled = set()

    def _is_called_for(self, change: events.TerrainAdded | events.TerrainRemoved) -> bool:
        hulk, is_first = change.number, change.number not in self._rolled
        if isinstance(change, events.TerrainRemoved):
            return self._shielded.pop(hulk, None) == self.witness.round - 1 or (is_first and self._face == _MELTDOWN)
        self._rolled.add(hulk)
        if self._face == _SHIELDS:
            self._shielded[hulk] = self.witness.round
        return is_first and self._face > _MELTDOWN and change.terrain.dangerous == (self._face in _SURGES)

    def _is_occupied(self, hulk: int) -> bool:
        seen, ground = self.witness, area(self.witness.added_terrain[hulk].outline)
        return any(seen.base(model).overlaps(ground) and not seen.may(model, Going.ZOOM) for model in seen.positions)
