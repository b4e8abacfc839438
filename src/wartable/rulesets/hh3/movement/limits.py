"""The limits that every kind of move shares, and the terrain that it meets."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.state import Unit
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.terms import Going
from wartable.table.battlefield import Disc
from wartable.table.crossing import terrain_entered
from wartable.table.footprints import MM
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Steps
from wartable.table.measure import Path, path_length
from wartable.table.scenery import scenery_of
from wartable.table.terrain import Kind, Table

KEEP_AWAY = 1.0
OUT_OF_CONTACT = 0.05
"""The gap that a charging model keeps from enemies that it is not charging."""
DIFFICULT_TERRAIN_PENALTY = 2
LEVEL = 3.0
MARKER_RADIUS = 16 * MM
TERRAIN_PIECES = frozenset({Kind.STATUARY, Kind.DEBRIS})
"""The kinds of terrain whose solid parts a model must go round."""


class _Relief(NamedTuple):
    """A table's solids and floors, by their rows in its scenery, sorted by what they do to a move."""

    walls: tuple[int, ...]
    hilltops: tuple[int, ...]
    levels: tuple[int, ...]
    storeys: tuple[tuple[float, float], ...]


def march(
    battle: Battle3e,
    unit: Unit,
    allowances: Mapping[int, float] | float,
    *,
    charging: Sequence[int] = (),
    through: Sequence[int] = (),
    avoiding: tuple[int, ...] = (),
) -> March:
    """A unit about to move: clear of enemies but for any that it is charging, and round Impassable Terrain.

    `avoiding` is any other terrain that it keeps out of.
    """
    soars, relief = bool(battle.allows(unit, Going.SOAR)), _relief(battle.table)
    crosses = soars or battle.allows(unit, Going.CROSS_IMPASSABLE_TERRAIN)
    others = [each for each in battle.units if each is not unit and battle.on_table(each)]
    aloft = [model for each in others if battle.forbids(each, Going.BAR_THE_WAY) for model in each.models]
    fighting = [] if charging else [model for each in others if LOCKED.on(each) for model in each.models]
    passed = [model for each in others if soars or _gives_way(battle, each, unit) for model in each.models]
    freedom = Freedom(
        keep_away=OUT_OF_CONTACT if charging else KEEP_AWAY,
        may_touch=(*charging, *aloft, *(each.models[0] for each in others if battle.is_neutral(each))),
        through=(*through, *unit.models, *passed, *aloft),
        closed=() if crosses else battle.ground.impassable + avoiding,
        crossed=battle.ground.impassable + avoiding if crosses else (),
        shunned=tuple(fighting),
        markers=tuple(Disc(marker.point, MARKER_RADIUS) for marker in battle.state.markers),
        walls=() if crosses else relief.walls,
        barred_floors=relief.levels if battle.forbids(unit, Going.CLIMB) else (),
        slopes=relief.hilltops,
        rooted=tuple(model for model in _on_hills(battle, others, relief) if model not in charging),
        soars=soars,
        storeys=relief.storeys,
    )
    inches = allowances if isinstance(allowances, Mapping) else dict.fromkeys(unit.models, float(allowances))
    return March(battle.field, tuple(unit.models), inches, freedom, battle.coherency(unit))


def _gives_way(battle: Battle3e, other: Unit, mover: Unit) -> bool:
    """Troops who are not in a combat let friends through, and any Vehicle."""
    if battle.is_vehicle(other) or LOCKED.on(other):
        return False
    return not battle.are_enemies(other.player, mover.player) or bool(battle.allows(mover, Going.DRIVE))


def _on_hills(battle: Battle3e, units: list[Unit], relief: _Relief) -> list[int]:
    """The models of some units that stand on raised ground, and so cannot be passed beneath."""
    heights = {height for height, counted in relief.storeys if not counted}
    return (
        [model for each in units for model in each.models if battle.field.position(model).z in heights]
        if heights
        else []
    )


@lru_cache(maxsize=16)
def _relief(table: Table) -> _Relief:
    """A hill is part of the ground. Each floor of any other piece is one level above the last."""
    scenery = scenery_of(table)
    kinds = [table.terrain[piece].kind for piece in scenery.pieces]
    storeys: dict[float, float] = {}
    for piece in sorted(table.terrain, key=lambda piece: piece.kind is not Kind.HILL):
        for level, height in enumerate(sorted({floor.height for floor in piece.floors}), start=1):
            storeys[height] = 0.0 if piece.kind is Kind.HILL else level * LEVEL
    return _Relief(
        walls=tuple(row for row in scenery.solids if kinds[row] in TERRAIN_PIECES),
        hilltops=tuple(row for row in scenery.floors if kinds[row] is Kind.HILL),
        levels=tuple(row for row in scenery.floors if kinds[row] is not Kind.HILL),
        storeys=tuple(storeys.items()),
    )


def is_scattered(battle: Battle3e, unit: Unit) -> bool:
    """Whether a unit is out of coherency."""
    return len(battle.coherency(unit).groups(battle.field, unit.models)) > 1


def slowing(battle: Battle3e, unit: Unit) -> tuple[int, ...]:
    """The pieces of terrain that slow a unit."""
    return () if battle.allows(unit, Going.IGNORE_DIFFICULT_TERRAIN) else battle.ground.difficult


def meeting_terrain(battle: Battle3e, unit: Unit, steps: Steps, pieces: Sequence[int]) -> list[int]:
    """The models that would start in, cross or stop in some terrain. One that soars crosses none."""
    if not (steps and pieces):
        return []
    soars = battle.allows(unit, Going.SOAR)

    def meets(model: int, path: Path) -> bool:
        legs = (path[:1], path[-1:]) if soars else (path,)
        return any(terrain_entered(battle.field, model, leg, pieces) for leg in legs)

    return [model for model, path in steps if path_length(path) and meets(model, path)]


def slowed(allowances: Mapping[int, float], models: Sequence[int]) -> dict[int, float]:
    """Some allowances, with the penalty for Difficult Terrain on those of some models."""
    return {
        model: max(0.0, inches - DIFFICULT_TERRAIN_PENALTY * (model in models)) for model, inches in allowances.items()
    }
