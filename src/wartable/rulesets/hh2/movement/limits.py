"""The limits that every kind of move shares, and why a path breaks them."""

import math
from collections.abc import Mapping, Sequence

from wartable.engine import moving
from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.passage import confined, fits_standard_doors
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Act
from wartable.table.crossing import terrain_entered
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Steps
from wartable.table.measure import Path, path_length

KEEP_AWAY = 1.0
DIFFICULT_TERRAIN_PENALTY = 2
OUT_OF_CONTACT = 0.05
"""The gap that a charging model keeps from enemies that it is not charging."""
STEPPED_OVER = frozenset({"Infantry", "Cavalry"})


def march(
    battle: HeresyBattle,
    unit: Unit,
    allowances: Mapping[int, float] | float,
    *,
    charging: Sequence[int] = (),
    through: Sequence[int] = (),
    avoiding: tuple[int, ...] = (),
    opening: tuple[int, ...] = (),
) -> March:
    """A unit about to move: clear of enemies but for any that it is charging, and round Impassable Terrain.

    `avoiding` is any other terrain that it keeps out of, and `opening` any Closed doors that it may open on its way.
    """
    flies = soars(battle, unit)
    barred = avoiding if battle.allows(unit, Going.LAND_ON_IMPASSABLE_TERRAIN) else battle.ground.impassable + avoiding
    if battle.allows(unit, Going.PASS_OVER_MODELS) and not battle.deck.ceiling:
        through = battle.field.standing().tolist()
    elif not charging and battle.allows(unit, Going.STEP_OVER_TROOPS):
        through = [*through, *_underfoot(battle, unit)]
    freedom = Freedom(
        keep_away=OUT_OF_CONTACT if charging else KEEP_AWAY,
        may_touch=tuple(charging),
        through=tuple(through),
        closed=() if flies else barred,
        crossed=barred if flies else (),
        aloof=_other_friends(battle, unit) if battle.forbids(unit, Going.LAND_NEAR_FRIENDS) else (),
    )
    each = allowances if isinstance(allowances, Mapping) else dict.fromkeys(unit.models, float(allowances))
    move = March(battle.field, ranks(battle, unit), each, freedom, battle.coherency(unit))
    return confined(battle, unit, move, opening) if battle.in_a_zone_mortalis and not flies else move


def soars(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit passes over terrain. None does under a Ceiling."""
    return bool(battle.allows(unit, Act.PASS_OVER_TERRAIN)) and not battle.deck.ceiling


def rough_going(battle: HeresyBattle) -> str:
    """What the terrain that slows a charge is called."""
    return "Debris" if battle.in_a_zone_mortalis else "Difficult Terrain"


def ranks(battle: HeresyBattle, unit: Unit) -> tuple[int, ...]:
    """The models of a unit that must keep together: all but any that it may leave behind."""
    if not battle.allows(unit, Going.LAG_BEHIND):
        return tuple(unit.models)
    return tuple(model for model in unit.models if not battle.allows(model, Going.LAG_BEHIND)) or (unit.models[0],)


def is_scattered(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is out of coherency."""
    return len(battle.coherency(unit).groups(battle.field, ranks(battle, unit))) > 1


def _underfoot(battle: HeresyBattle, unit: Unit) -> list[int]:
    enemies = (model for enemy in battle.enemies_of(unit.player) for model in enemy.models)
    return [model for model in enemies if battle.profiles[model].unit_type in STEPPED_OVER]


def _other_friends(battle: HeresyBattle, unit: Unit) -> tuple[int, ...]:
    friends = (
        each for each in battle.units if battle.on_table(each) and not battle.are_enemies(each.player, unit.player)
    )
    return tuple(model for each in friends if each is not unit for model in each.models)


def path_faults(battle: HeresyBattle, move: March, steps: Steps, *, distance_rule: str) -> list[Fault]:
    """Why some paths, taken in order, are too long, are blocked or are not for their models to take."""

    def objection(model: int, path: Path) -> Fault | None:
        if any(at.z > path[0].z for at in path) and battle.forbids(model, Going.CLIMB):
            return Fault("Moving through Terrain", f"{moving.label(battle, model)} cannot climb")
        if not move.allowances.get(model) and path[-1] != path[0] and (rule := battle.forbids(model, Act.MOVE)):
            return Fault(rule, f"{moving.label(battle, model)} can neither move nor pivot")
        is_too_big = battle.deck.standard_doors and not fits_standard_doors(battle, model)
        if is_too_big and math.isinf(move.length(model, path)):
            return Fault("Doors", f"{moving.label(battle, model)} is too big for a standard door")
        return None

    return moving.path_faults(battle, move, steps, distance_rule=distance_rule, objection=objection)


def meeting_terrain(battle: HeresyBattle, unit: Unit, steps: Steps, pieces: Sequence[int]) -> list[int]:
    """The models that would start in, cross or stop in some terrain. One that passes over terrain crosses none."""
    if not (steps and pieces):
        return []
    flies = soars(battle, unit)
    return [
        model
        for model, path in steps
        if path_length(path)
        and any(
            terrain_entered(battle.field, model, part, pieces)
            for part in ([(path[0], path[0]), (path[-1], path[-1])] if flies else [path])
        )
    ]
