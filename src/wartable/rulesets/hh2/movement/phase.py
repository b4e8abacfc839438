"""The Movement phase: one unit at a time moves, Runs, gets in or out of a Transport, or tries to Regroup."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import places
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale import regroups
from wartable.rulesets.hh2.mortalis.door_work import door_actions
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.movement.free_move import FreeMove, move_by_initiative
from wartable.rulesets.hh2.movement.limits import is_scattered
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement, normal_move, take
from wartable.rulesets.hh2.movement.terms import HAS_MOVED, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.moving import react_to_move
from wartable.rulesets.hh2.routines import Action, own_actions, own_routines, run_routines
from wartable.rulesets.hh2.terms import FALLING_BACK, RAN, REGROUPED, Act, Quantity, Timing
from wartable.rulesets.hh2.vehicles import driving, zooming
from wartable.rulesets.hh2.vehicles.disembarking import disembark_or_stay, may_disembark
from wartable.rulesets.hh2.vehicles.embarking import boardings

RULE = "The Movement Phase"


@activation("hh2: move a unit")
def move_a_unit(battle: HeresyBattle) -> Procedure[None]:
    """The active player moves one more unit, or ends the phase once no unit is left that must move."""
    player = battle.state.active
    unmoved = [unit for unit in battle.units if unit.player == player and not HAS_MOVED.on(unit)]
    waiting = [unit for unit in unmoved if battle.on_table(unit) and _can_move(battle, unit)]
    aboard = [unit for unit in unmoved if may_disembark(battle, unit)]
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"{verb} {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for verb, units in (("Move", waiting), ("Disembark", aboard))
        for unit in units
    ]
    if not any(_must_move(battle, unit) for unit in waiting):
        choices.append((Option("End the Movement phase", Intent.PASS), None))
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to move")
    if unit is not None:
        battle.schedule(move_a_unit())
        yield from move_unit(battle, unit)


def move_unit(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """One unit's move, and any Reaction to it."""
    before = places(battle, unit)
    if unit.inside is not None:
        yield from disembark_or_stay(battle, unit, unit.inside)
    else:
        battle.note(unit, HAS_MOVED)
        yield from _regroup_or_fall_back(battle, unit) if FALLING_BACK.on(unit) else _choose_a_move(battle, unit)
    if places(battle, unit) - before:
        yield from react_to_move(battle, unit)


def gaits(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A unit that is out of coherency must Run if that brings it nearer to coherency than a normal move can."""
    walk = normal_move(battle, unit)
    walking = Option(f'Move up to {walk.furthest:g}"', Intent.MOVE, unit.id, inches=walk.furthest), partial(take, walk)
    if battle.forbids(unit, Act.RUN):
        return [walking, *door_actions(walk)]
    run = run_move(battle, unit)
    option = Option(
        f'Run up to {run.furthest:g}"', Intent.RUN, unit.id, inches=run.furthest, forgoes=FORGONE_BY_RUNNING
    )
    running = option, partial(take, run)
    if is_scattered(battle, unit) and run.closes_ranks_better_than(walk):
        return [running]
    return [walking, running, *door_actions(walk)]


def run_move(battle: HeresyBattle, unit: Unit) -> FreeMove:
    """A unit's Run."""
    allowances = movement(battle, unit, run_distance(battle, unit))
    return FreeMove(battle, unit, RAN.name, allowances, slowed_by_terrain=True, must_close_ranks=True)


def run_distance(battle: HeresyBattle, unit: Unit) -> int:
    """What Running adds to a unit's move: the lowest Initiative in it, unless one model sets the pace."""
    leaders = [model for model in battle.kinds(unit) if battle.allows(model, Act.LEAD_THE_RUN)]
    initiative = min(battle.stat(model, Stat.I) for model in leaders or battle.kinds(unit))
    return min(battle.value(model, Quantity.RUN, initiative) for model in leaders or battle.kinds(unit))


def _can_move(battle: HeresyBattle, unit: Unit) -> bool:
    mobile = (battle.stat(model, Stat.M) and not battle.forbids(model, Act.MOVE) for model in battle.kinds(unit))
    return FALLING_BACK.on(unit) or any(mobile)


def _must_move(battle: HeresyBattle, unit: Unit) -> bool:
    return FALLING_BACK.on(unit) or bool(battle.allows(unit, Going.ZOOM)) or is_scattered(battle, unit)


def _choose_a_move(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    yield from run_routines(battle, unit, own_routines(battle, unit, Timing.BEFORE_MOVING))
    if not unit.models:
        return
    if battle.allows(unit, Going.ZOOM):
        rule, prompt, actions = zooming.RULE, "Fly on, or fly off?", zooming.flights(battle, unit)
    elif battle.allows(unit, Going.DRIVE):
        rule, prompt, actions = driving.RULE, "How fast?", driving.speeds(battle, unit)
    else:
        rule, prompt, actions = RAN.name, "Move or Run?", gaits(battle, unit) + boardings(battle, unit)
    actions += own_actions(battle, unit, Timing.INSTEAD_OF_MOVING)
    act = yield from choose(actions, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)
    yield from act() or ()


def _regroup_or_fall_back(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if (yield from regroups(battle, unit)):
        battle.give(unit, REGROUPED)
        yield from move_by_initiative(battle, unit, "Regrouping", must_close_ranks=True)
    else:
        yield from fall_back(battle, unit)
    count_as_moved(battle, unit)
