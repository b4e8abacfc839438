"""Templates: how one is laid, and whom it hits."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wartable.engine.events import AreaCovered
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.flyers import on_the_ground
from wartable.rulesets.hh2.shooting.markers import may_cover
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Outline, Point, bearing, offset, within
from wartable.table.templates import Teardrop

_SWINGS = (0.0, -4.0, 4.0, -9.0, 9.0)
_TORRENT_SWINGS = (0.0, -30.0, 30.0, -60.0, 60.0)
_TORRENT_ANCHORS = 6
"""A torrent is tried from beside this many of the nearest models."""


class TemplateAim(NamedTuple):
    """A template as a model would lay it."""

    model: int
    outline: Outline
    beneath: tuple[int, ...]

    def fire(self, battle: HeresyBattle) -> list[int]:
        """Lay the template, and return the models beneath."""
        battle.tell(AreaCovered(self.model, self.beneath, outline=self.outline, rule="Template Weapons"))
        return list(self.beneath)


def best_template(
    battle: HeresyBattle, model: int, template: Teardrop, visible: dict[int, float], torrent: int = 0
) -> TemplateAim | None:
    """The placing that covers most models of the target, and no friend; None if it can cover none."""
    field, muzzle = battle.field, vantage(battle, model)
    near = [other for other, inches in visible.items() if inches < template.length + torrent]
    placings = list(_from_the_base(field, muzzle, near))
    if torrent:
        placings += _at_a_distance(field, muzzle, sorted(near, key=visible.__getitem__), template, torrent)
    best, most = None, 0
    for tip, degrees in placings:
        outline = template.outline(tip, degrees)
        beneath = on_the_ground(battle, [other for other in field.under_template(outline) if other != muzzle])
        covered = sum(battle.models[other].unit == battle.models[near[0]].unit for other in beneath)
        if covered > most and may_cover(battle, model, beneath):
            rounded = tuple((round(x, 3), round(y, 3)) for x, y in outline)
            best, most = TemplateAim(model, rounded, tuple(beneath)), covered
    return best


def _from_the_base(field: Battlefield, model: int, targets: list[int]) -> Iterator[tuple[Point, float]]:
    """The ways worth pointing a template: at each model, a little to either side, and between neighbours."""
    start = field.position(model).point
    bearings = [bearing(start, field.position(other).point) for other in targets]
    turns = sorted((each - bearings[0] + 180) % 360 - 180 for each in bearings)
    between = [bearings[0] + (one + other) / 2 for one, other in pairwise(turns)]
    for degrees in [each + swing for each in bearings for swing in _SWINGS] + between:
        yield _beyond(field, model, degrees, 0.0), degrees


def _at_a_distance(
    field: Battlefield, model: int, targets: list[int], template: Teardrop, reach: int
) -> Iterator[tuple[Point, float]]:
    """The ways worth laying a torrent: from a near model, or as close to it as it reaches, across the rest."""
    start, points = field.position(model).point, [field.position(other).point for other in targets]

    def gap(point: Point) -> float:
        return float(field.gaps_to((point,), [model])[0])

    for anchor in points[:_TORRENT_ANCHORS]:
        onward = bearing(start, anchor)
        tip = anchor if within(gap(anchor), reach) else _beyond(field, model, onward, reach)
        across = [bearing(tip, point) for point in points if point != tip]
        for degrees in across + [onward + swing for swing in _TORRENT_SWINGS]:
            if within(gap(tip), gap(offset(tip, degrees, template.length))):
                yield tip, degrees


def _beyond(field: Battlefield, model: int, degrees: float, inches: float) -> Point:
    """The point in a direction from a model's centre that is up to so many inches from its base."""
    point = offset(field.position(model).point, degrees, field.radius(model) + inches)
    return offset(point, degrees, inches - float(field.gaps_to((point,), [model])[0]))
