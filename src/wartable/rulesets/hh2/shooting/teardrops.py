"""Templates: how one is laid, and whom it hits."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from wartable.rulesets.heresy.teardrops import beyond, from_the_base, gap_from
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.flyers import on_the_ground
from wartable.rulesets.hh2.shooting.markers import may_cover
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Outline, Point, bearing, offset, within
from wartable.table.ranges import exposed_to, rim
from wartable.table.templates import Teardrop

_TORRENT_SWINGS = (0.0, -30.0, 30.0, -60.0, 60.0)
_TORRENT_ANCHORS = 6
"""A torrent is tried from beside this many of the nearest models."""


class TemplateAim(NamedTuple):
    """A template as a model would lay it."""

    model: int
    beneath: tuple[int, ...]
    target: int
    template: Teardrop
    tip: Point
    degrees: float
    torrent: int
    """How far from the firer its narrow end may be."""


def best_template(
    battle: HeresyBattle, model: int, template: Teardrop, visible: dict[int, float], torrent: int = 0
) -> TemplateAim | None:
    """The placing that covers most models of the target, and no friend; None if it can cover none."""
    field, muzzle = battle.field, vantage(battle, model)
    near = [other for other, inches in visible.items() if inches < template.length + torrent]
    placings = list(from_the_base(field, muzzle, near))
    if torrent:
        placings += _at_a_distance(field, muzzle, sorted(near, key=visible.__getitem__), template, torrent)
    best, most = None, 0
    for tip, degrees in placings:
        outline = template.outline(tip, degrees)
        beneath, target = beneath_template(battle, model, outline), battle.models[near[0]].unit
        covered = sum(battle.models[other].unit == target for other in beneath)
        if covered > most and may_cover(battle, model, list(beneath)):
            best, most = TemplateAim(model, beneath, target, template, tip, degrees, torrent), covered
    return best


def beneath_template(battle: HeresyBattle, model: int, outline: Outline) -> tuple[int, ...]:
    """The models that a template would hit. It never hits the one that fires it, nor any behind a wall from it."""
    field, muzzle = battle.field, vantage(battle, model)
    beneath = [other for other in field.under_template(outline) if other != muzzle]
    return tuple(on_the_ground(battle, exposed_to(field, rim(field, muzzle), beneath)))


def _at_a_distance(
    field: Battlefield, model: int, targets: list[int], template: Teardrop, reach: int
) -> Iterator[tuple[Point, float]]:
    """The ways worth laying a torrent: from a near model, or as close to it as it reaches, across the rest."""
    start, points = field.position(model).point, [field.position(other).point for other in targets]
    gap = partial(gap_from, field, model)
    for anchor in points[:_TORRENT_ANCHORS]:
        onward = bearing(start, anchor)
        tip = anchor if within(gap(anchor), reach) else beyond(field, model, onward, reach)
        across = [bearing(tip, point) for point in points if point != tip]
        for degrees in across + [onward + swing for swing in _TORRENT_SWINGS]:
            if within(gap(tip), gap(offset(tip, degrees, template.length))):
                yield tip, degrees
