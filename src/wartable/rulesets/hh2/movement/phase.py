"""The Movement phase: one unit at a time moves, Runs, or tries to Regroup."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale import regroups
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.movement.free_move import FreeMove, move_by_initiative
from wartable.rulesets.hh2.movement.moved import count_as_moved, note_move
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.moving import react_to_move
from wartable.rulesets.hh2.routines import Action, own_actions
from wartable.rulesets.hh2.terms import FALLING_BACK, RAN, REGROUPED, Act, Quantity, Timing
from wartable.table.measure import path_length

RULE = "The Movement Phase"
HAS_MOVED = Note("has had its move", Lasts.PHASE)


@activation("hh2: move a unit")
def move_a_unit(battle: HeresyBattle) -> Procedure[None]:
    """The active player moves one more unit, or ends the phase once no unit is left that must move."""
    player = battle.state.active
    waiting = [unit for unit in battle.units_of(player) if not HAS_MOVED.on(unit) and _can_move(battle, unit)]
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Move {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting
    ]
    if not any(FALLING_BACK.on(unit) or _is_scattered(battle, unit) for unit in waiting):
        choices.append((Option("End the Movement phase", Intent.PASS), None))
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to move")
    if unit is not None:
        battle.schedule(move_a_unit())
        yield from move_unit(battle, unit)


def move_unit(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """One unit's move, and any Reaction to it."""
    battle.note(unit, HAS_MOVED)
    before = {model: battle.field.position(model) for model in unit.models}
    yield from _regroup_or_fall_back(battle, unit) if FALLING_BACK.on(unit) else _move_or_run(battle, unit)
    if battle.on_table(unit) and any(
        model in before and battle.field.position(model)[:3] != before[model][:3] for model in unit.models
    ):
        yield from react_to_move(battle, unit)


def run_distance(battle: HeresyBattle, unit: Unit) -> int:
    """What Running adds to a unit's move: the lowest Initiative in it, unless one model sets the pace."""
    leaders = [model for model in battle.kinds(unit) if battle.allows(model, Act.LEAD_THE_RUN)]
    return min(battle.value(model, Quantity.RUN, battle.stat(model, Stat.I)) for model in leaders or battle.kinds(unit))


def _can_move(battle: HeresyBattle, unit: Unit) -> bool:
    mobile = not battle.forbids(unit, Act.MOVE) and any(battle.stat(model, Stat.M) for model in battle.kinds(unit))
    return mobile or FALLING_BACK.on(unit)


def _is_scattered(battle: HeresyBattle, unit: Unit) -> bool:
    return len(battle.coherency(unit).groups(battle.field, unit.models)) > 1


def _move_or_run(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """A unit that is out of coherency must Run if that brings it nearer to coherency than a normal move can."""
    movement = {model: battle.stat(model, Stat.M) for model in unit.models}

    def terms(rule: str, extra: int) -> FreeMove:
        allowances = {model: float(inches and inches + extra) for model, inches in movement.items()}
        return FreeMove(battle, unit, rule, allowances, slowed_by_terrain=True, must_close_ranks=True)

    walk = terms("Movement", 0)
    choices = [(Option(f'Move up to {walk.furthest:g}"', Intent.MOVE, unit.id, inches=walk.furthest), walk)]
    if not battle.forbids(unit, Act.RUN):
        run = terms(RAN.name, run_distance(battle, unit))
        forgoes = Intent.SHOOT, Intent.CHARGE
        running = Option(f'Run up to {run.furthest:g}"', Intent.RUN, unit.id, inches=run.furthest, forgoes=forgoes), run
        must_run = _is_scattered(battle, unit) and run.closes_ranks_better_than(walk)
        choices = [running] if must_run else [*choices, running]

    def make(move: FreeMove) -> Procedure[None]:
        if move is not walk:
            battle.give(unit, RAN)
        for model, path in (yield from move.make()):
            note_move(battle, model, path_length(path), movement[model])
        if move is not walk:
            count_as_moved(battle, unit)

    actions: list[Action] = [(option, partial(make, move)) for option, move in choices]
    actions += own_actions(battle, unit, Timing.INSTEAD_OF_MOVING)
    act = yield from choose(actions, player=unit.player, rule=RAN.name, prompt="Move or Run?", unit=unit.id)
    yield from act() or ()


def _regroup_or_fall_back(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if (yield from regroups(battle, unit)):
        battle.give(unit, REGROUPED)
        yield from move_by_initiative(battle, unit, "Regrouping", must_close_ranks=True)
    else:
        yield from fall_back(battle, unit)
    count_as_moved(battle, unit)
