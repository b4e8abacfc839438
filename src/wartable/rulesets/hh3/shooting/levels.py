"""The one level of the terrain on which a marker or a template takes effect."""

from collections.abc import Iterable

from wartable.rulesets.hh3.battle import Battle3e
from wartable.table.kernels.layout import TOP
from wartable.table.measure import Point, closer_than

STOREY = 3.0
"""Models whose bases are less than this above or below each other are on one level."""


def on_the_level(battle: Battle3e, models: Iterable[int], height: float, target: int) -> list[int]:
    """Those of some models that stand at about a height. A Flyer is on no level, unless it is the target."""
    return [
        model
        for model in models
        if closer_than(abs(battle.field.position(model).z - height), STOREY)
        and ("Flyer" not in battle.profiles[model].sub_types or battle.models[model].unit == target)
    ]


def top_level(battle: Battle3e, point: Point) -> float:
    """The height of the highest floor over a point."""
    field = battle.field
    floors = field.terrain_rows(field.scenery.floors)
    return float(field.shapes[floors[field.gaps_to((point,), floors) <= 0], TOP].max(initial=0.0))
