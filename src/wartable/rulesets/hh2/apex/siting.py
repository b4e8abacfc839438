"""Placing a mission's own pieces of terrain."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.rulesets.heresy.goals import grid
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import TOLERANCE, Outline, Point, centre_of, placed
from wartable.table.templates import blast_outline
from wartable.table.terrain import Kind

_PITCH = 2.0
_MARKER_RADIUS = 0.5


@dataclass(frozen=True)
class Siting:
    """Where a piece may go: wholly on the table, and clear of some ground."""

    battle: HeresyBattle
    rule: str
    name: str
    shape: Outline
    """Its outline about the origin."""
    barred: Mapping[str, BaseGeometry]
    """Ground that it may not overlap, under words that go on from 'it may not be'."""

    def choose(
        self, player: int, prompt: str, appeal: Callable[[Floats], Floats], shown: Outline = ()
    ) -> Procedure[Point | None]:
        """A player's choice of a place; None if there is none. `shown` is drawn as they aim, if not the piece."""
        points = np.array(grid(self.battle, _PITCH))
        points = points[~np.logical_or.reduce([broken for _, broken in self._limits(points)])]
        if not len(points):
            self.battle.tell(Noted(f"has no room for another {self.name}", player=player, rule=self.rule))
            return None
        decision = PlacePoint(
            player=player,
            rule=self.rule,
            prompt=prompt,
            check=lambda at: [Fault(self.rule, why) for why, broken in self._limits(np.array([at])) if broken[0]],
            candidates=[(x, y) for x, y in points[(-appeal(points)).argsort(kind="stable")].tolist()],
            covers=lambda at: put_at(shown or self.shape, at),
        )
        return (yield from ask(decision)).point

    def _limits(self, points: Floats) -> Iterator[tuple[str, Flags]]:
        table, outlines = self.battle.table, shapely.polygons(points[:, None] + np.array(self.shape))
        top = shapely.box(-TOLERANCE, -TOLERANCE, table.width + TOLERANCE, table.depth + TOLERANCE)
        yield "it must be wholly on the table", ~shapely.covers(top, outlines)
        for where, ground in self.barred.items():
            shapely.prepare(ground)
            yield f"it may not be {where}", shapely.intersects(ground, outlines)


def how_many(battle: HeresyBattle, player: int, most: Dice, *, rule: str) -> Procedure[int]:
    """A player rolls for how many pieces they have, and says how many of them they will place."""
    rolled = yield from roll(battle, player, most, "pieces", rule=rule)
    choices = [(Option(f"Place {count or 'none'}"), count) for count in range(rolled, -1, -1)]
    return (yield from choose(choices, player=player, rule=rule, prompt=f"How many {rule}?"))


def disc(diameter: float) -> Outline:
    """A round marker about the origin."""
    return blast_outline((0.0, 0.0), diameter)[::2]


def put_at(shape: Outline, point: Point) -> Outline:
    """An outline that is drawn about the origin, at a point."""
    return tuple((round(x, 3), round(y, 3)) for x, y in placed(shape, point, 0.0))


def middles(battle: HeresyBattle, kind: Kind) -> dict[int, Point]:
    """The middle of each added piece of a kind, by its number."""
    added = battle.state.added_terrain.items()
    return {number: centre_of(piece.outline) for number, piece in added if piece.kind is kind}


def ground_of(battle: HeresyBattle, pieces: Iterable[int]) -> BaseGeometry:
    """The ground under some pieces of terrain."""
    return shapely.union_all([shapely.Polygon(battle.table.terrain[piece].outline).buffer(0) for piece in pieces])


def under_markers(points: Iterable[Point]) -> BaseGeometry:
    """The ground under some small markers."""
    return shapely.MultiPoint(list(points)).buffer(_MARKER_RADIUS)


def objectives(battle: HeresyBattle) -> list[Point]:
    """Where the Objective markers are."""
    return [marker.point for marker in battle.state.markers]


def apart(points: Floats, others: Iterable[Point]) -> Floats:
    """How far each of some points is from the nearest of some others."""
    each = [np.hypot(points[:, 0] - x, points[:, 1] - y) for x, y in others]
    nearest: Floats = np.minimum.reduce([np.full(len(points), math.inf), *each])
    return nearest
