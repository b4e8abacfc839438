"""The limits that every kind of move shares, and why a path breaks them."""

from collections.abc import Mapping, Sequence

from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Act
from wartable.table.marching import March, Steps
from wartable.table.measure import path_length, within
from wartable.table.rehearsal import Freedom, Obstruction, Snag, terrain_entered

KEEP_AWAY = 1.0
DIFFICULT_TERRAIN_PENALTY = 2
OUT_OF_CONTACT = 0.05
"""The gap that a charging model keeps from enemies that it is not charging."""
STEPPED_OVER = frozenset({"Infantry", "Cavalry"})

_REASONS = {
    Snag.OFF_THE_TABLE: ("Movement Distance", "would leave the table"),
    Snag.UNSUPPORTED: ("Moving through Terrain", "would have nothing to stand on; it climbs straight up or down"),
    Snag.MODEL: ("Models in the Way", "would run into {model}"),
    Snag.ENEMY_TOO_NEAR: ("Models in the Way", "would come too near {model}"),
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
    soars = bool(battle.allows(unit, Act.PASS_OVER_TERRAIN))
    barred = avoiding if battle.allows(unit, Going.LAND_ON_IMPASSABLE_TERRAIN) else battle.ground.impassable + avoiding
    if battle.allows(unit, Going.PASS_OVER_MODELS):
        through = battle.field.standing().tolist()
    elif not charging and battle.allows(unit, Going.STEP_OVER_TROOPS):
        through = [*through, *_underfoot(battle, unit)]
    freedom = Freedom(
        keep_away=OUT_OF_CONTACT if charging else KEEP_AWAY,
        may_touch=tuple(charging),
        through=tuple(through),
        closed=() if soars else barred,
        crossed=barred if soars else (),
        aloof=_other_friends(battle, unit) if battle.forbids(unit, Going.LAND_NEAR_FRIENDS) else (),
    )
    each = allowances if isinstance(allowances, Mapping) else dict.fromkeys(unit.models, float(allowances))
    return March(battle.field, ranks(battle, unit), each, freedom, battle.coherency(unit))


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
    """Why some paths, taken in order, are too long or are blocked."""
    rehearsal, faults = move.rehearse(), []
    for model, path in steps:
        name, length, allowance = label(battle, model), path_length(path), move.allowances.get(model, 0.0)
        start = battle.field.position(model)
        if start != path[0] and not within(path_length((start, path[0])), 0):
            return [Fault(distance_rule, f"the path of {name} does not start where it stands")]
        if any(at.z > path[0].z for at in path) and battle.forbids(model, Going.CLIMB):
            faults.append(Fault("Moving through Terrain", f"{name} cannot climb"))
        elif not allowance and path[-1] != path[0] and (rule := battle.forbids(model, Act.MOVE)):
            faults.append(Fault(rule, f"{name} can neither move nor pivot"))
        elif not within(length, allowance):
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
    other = ""
    if is_model and obstruction.by is not None:
        hostile = battle.are_enemies(battle.unit_of(model).player, battle.unit_of(obstruction.by).player)
        other = "the enemy " * (hostile and obstruction.snag is Snag.ENEMY_TOO_NEAR) + label(battle, obstruction.by)
    return Fault(rule, f"{label(battle, model)} {reason.format(model=other)}")


def label(battle: HeresyBattle, model: int) -> str:
    """A model's name, and its number among all the models."""
    return f"{battle.model_cards[model].name} #{model}"


def meeting_terrain(battle: HeresyBattle, unit: Unit, steps: Steps, pieces: Sequence[int]) -> list[int]:
    """The models that would start in, cross or stop in some terrain. One that passes over terrain crosses none."""
    if not (steps and pieces):
        return []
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
