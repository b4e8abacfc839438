"""Line of Sight. It is mutual, and is blocked by terrain, by Vehicles and by enough Area Terrain."""

import math
from collections.abc import Sequence
from functools import lru_cache

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facings import facing_towards
from wartable.rulesets.hh3.ground import Density, Ground
from wartable.rulesets.hh3.profiles import ModelProfile, Stat
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.table.battlefield import Battlefield
from wartable.table.kernels.layout import Flags
from wartable.table.measure import TOLERANCE, within
from wartable.table.terrain import Table
from wartable.table.thickets import Band, Obstructions, Thicket

SEEN_THROUGH = {Density.MEDIUM: 3.0, Density.HEAVY: 0.0}
"""The most inches of Area Terrain that a line may cross."""
AREA_HEIGHT = 4.0
"""The least height of Area Terrain. A line that passes over it does not cross it."""
BANDS: dict[Part, Band] = {
    Part.LEGS: (0.05, 0.5),
    Part.ARMS: (0.55, 0.75),
    Part.HEAD: (0.65, 0.8),
    Part.CARAPACE: (0.6, 1.0),
    Part.CARRIAGE: (0.05, 0.5),
    Part.GUN: (0.5, 1.0),
}
"""The shares of a Titan's height between which each of its Profiles is."""


def seen(battle: Battle3e, viewers: Sequence[int], targets: Sequence[int], field: Battlefield | None = None) -> Flags:
    """Whether each of some models sees each of some others, as they stand or on a copy of the field. Read only."""
    return (field or battle.field).measured(_lines, _obstructions_of(battle), tuple(viewers), tuple(targets))


def can_see(battle: Battle3e, unit: Unit, other: Unit, inches: float = math.inf) -> bool:
    """Whether two units have a pair of models that see each other, no further apart than a distance."""
    if not (battle.on_table(unit) and battle.on_table(other) and within(battle.distance(unit, other), inches)):
        return False
    gap = gap_in_sight(battle, unit, other)
    return gap < math.inf and within(gap, inches)


def gap_in_sight(battle: Battle3e, unit: Unit, other: Unit) -> float:
    """The distance between the nearest pair of two units' models that see each other; infinite if none do."""
    gaps = battle.field.gaps(unit.models, other.models)[seen(battle, unit.models, other.models)]
    return max(0.0, float(gaps.min(initial=math.inf)))


def parts_seen(battle: Battle3e, viewers: Sequence[int], titan: int) -> list[Part]:
    """The Profiles of a Titan that one of some models sees. Its own body hides its Head from behind."""
    field, obstructions = battle.field, _obstructions_of(battle)
    parts = [part for part, _ in battle.profiles[titan].parts]
    before_it = [each for each in viewers if facing_towards(battle, titan, field.position(each).point) is not Stat.REAR]
    lookers = {part: before_it if part is Part.HEAD else viewers for part in parts}
    found = [
        part for part, eyes in lookers.items() if eyes and obstructions.lines(field, eyes, [titan], BANDS[part]).any()
    ]
    return found or (parts[-1:] if seen(battle, viewers, [titan]).any() else [])


def _lines(field: Battlefield, obstructions: Obstructions, viewers: tuple[int, ...], targets: tuple[int, ...]) -> Flags:
    """Models in base contact always see each other."""
    lines = obstructions.lines(field, viewers, targets)
    return lines if lines.all() else lines | (field.distances(viewers, targets) <= TOLERANCE)


def _obstructions_of(battle: Battle3e) -> Obstructions:
    return _obstructions(battle.table, battle.profiles)


@lru_cache(maxsize=16)
def _obstructions(table: Table, profiles: tuple[ModelProfile, ...]) -> Obstructions:
    opaque = [each.is_armoured and not each.is_titan and "Flyer" not in each.sub_types for each in profiles]
    thickets = [
        Thicket(piece, max([AREA_HEIGHT, *(each.top for each in table.terrain[piece].solids)]), SEEN_THROUGH[density])
        for piece, density in Ground.of(table).areas.items()
        if density in SEEN_THROUGH
    ]
    return Obstructions(opaque, thickets)
