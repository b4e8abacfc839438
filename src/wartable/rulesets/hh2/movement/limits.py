"""The limits that every kind of move shares, and why a path breaks them."""

from collections.abc import Mapping, Sequence

from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import Act
from wartable.table.marching import March, Steps
from wartable.table.measure import path_length, within
from wartable.table.rehearsal import Freedom, Obstruction, Snag, terrain_entered

KEEP_AWAY = 1.0
DIFFICULT_TERRAIN_PENALTY = 2
OUT_OF_CONTACT = 0.05
"""The gap that a charging model keeps from enemies that it is not charging."""

_REASONS = {
    Snag.OFF_THE_TABLE: ("Movement Distance", "would leave the table"),
    Snag.UNSUPPORTED: ("Moving through Terrain", "would have nothing to stand on; it climbs straight up or down"),
    Snag.MODEL: ("Models in the Way", "would run into {model}"),
    Snag.ENEMY_TOO_NEAR: ("Models in the Way", "would come too near the enemy {model}"),
    Snag.CLOSED_TERRAIN: ("Impassable Terrain", "would enter Impassable Terrain"),
    Snag.SOLID: ("Moving through Terrain", "would stop inside a wall"),
}


def march(
    battle: HeresyBattle,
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
    soars, barred = bool(battle.allows(unit, Act.PASS_OVER_TERRAIN)), battle.ground.impassable + avoiding
    freedom = Freedom(
        keep_away=OUT_OF_CONTACT if charging else KEEP_AWAY,
        may_touch=tuple(charging),
        through=tuple(through),
        closed=() if soars else barred,
        crossed=barred if soars else (),
    )
    each = allowances if isinstance(allowances, Mapping) else dict.fromkeys(unit.models, float(allowances))
    return March(battle.field, tuple(unit.models), each, freedom, battle.coherency(unit))


def path_faults(battle: HeresyBattle, move: March, steps: Steps, *, distance_rule: str) -> list[Fault]:
    """Why some paths, taken in order, are too long or are blocked."""
    rehearsal, faults = move.rehearse(), []
    for model, path in steps:
        name, length, allowance = label(battle, model), path_length(path), move.allowances.get(model, 0.0)
        if not within(path_length((battle.field.position(model), path[0])), 0):
            return [Fault(distance_rule, f"the path of {name} does not start where it stands")]
        if not within(length, allowance):
            faults.append(Fault(distance_rule, f'{name} would move {length:.2f}", and may move {allowance:g}"'))
        elif obstruction := rehearsal.follow(model, path):
            faults.append(obstruction_fault(battle, model, obstruction))
    return faults


def legal_part(move: March, steps: Steps) -> Steps:
    """A plan without those of its paths that are too long or are blocked. Their models stay where they are."""
    rehearsal, legal = move.rehearse(), []
    for step in steps:
        if within(path_length(step.path), move.allowances[step.model]) and not rehearsal.follow(*step):
            legal.append(step)
        else:
            rehearsal.set_down(step.model, step.path[0])
    return tuple(legal)


def obstruction_fault(battle: HeresyBattle, model: int, obstruction: Obstruction) -> Fault:
    """The rule that an obstruction breaks."""
    rule, reason = _REASONS[obstruction.snag]
    is_model = obstruction.snag in (Snag.MODEL, Snag.ENEMY_TOO_NEAR)
    other = label(battle, obstruction.by) if is_model and obstruction.by is not None else ""
    return Fault(rule, f"{label(battle, model)} {reason.format(model=other)}")


def label(battle: HeresyBattle, model: int) -> str:
    """A model's name, and its number among all the models."""
    return f"{battle.model_cards[model].name} #{model}"


def meeting_terrain(battle: HeresyBattle, unit: Unit, steps: Steps, pieces: Sequence[int]) -> list[int]:
    """The models that would start in, cross or stop in some terrain. One that passes over terrain crosses none."""
    soars = battle.allows(unit, Act.PASS_OVER_TERRAIN)
    return [
        model
        for model, path in steps
        if path_length(path)
        and any(
            terrain_entered(battle.field, model, part, pieces)
            for part in ([(path[0], path[0]), (path[-1], path[-1])] if soars else [path])
        )
    ]
