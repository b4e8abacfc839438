"""Infiltrators, who deploy after both armies, and Scouts, who then redeploy."""

import math
from collections.abc import Callable
from dataclasses import replace

from wartable.engine.agenda import Activation, activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.moving import label
from wartable.engine.rolling import roll_off
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.goals import enemy_models, goal_of, grid, nearest_first
from wartable.rulesets.heresy.presence import off_the_table, with_passengers
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import disperse
from wartable.rulesets.hh2.missions.deployment import INFILTRATE, INFILTRATING, deploy_in_zone
from wartable.rulesets.hh2.missions.reserves.actions import has_or_carries
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.missions.terms import INFILTRATED, SCOUTED, Arrival
from wartable.rulesets.hh2.mortalis.passage import has_a_way
from wartable.rulesets.hh2.movement.limits import march
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Step, Steps
from wartable.table.measure import Point, path_length, within
from wartable.table.sight import can_see

SCOUT = "Scout"
UNSEEN_GAP = 9.0
SEEN_GAP = 12.0
DETECTED_GAP = 18.0
SCOUT_GAP = 9.0
SCOUT_ON_FOOT = 6.0
SCOUT_MOUNTED = 12.0
_ON_FOOT = ("Infantry", "Artillery", "Dreadnought", "Automata")
_BEYOND = 0.02
_PITCH = 12.0
_HAS_SCOUTED = Note("has had its chance to redeploy", Lasts.PHASE)


def deploy_infiltrators(battle: HeresyBattle) -> Procedure[None]:
    """The players take turns to deploy the units that they kept back to Infiltrate."""
    return _take_turns(battle, infiltrate_a_unit, _infiltrators, INFILTRATE)


def redeploy_scouts(battle: HeresyBattle) -> Procedure[None]:
    """The players take turns to redeploy their Scouts."""
    return _take_turns(battle, redeploy_a_scout, _scouts, SCOUT)


def _take_turns(
    battle: HeresyBattle, step: Activation, units: Callable[[HeresyBattle, int], list[Unit]], rule: str
) -> Procedure[None]:
    """If both sides have such units, the winner of a roll-off says who begins."""
    counts = {player: count for player in battle.state.order if (count := len(units(battle, player)))}
    order = list(counts)
    if len(order) > 1:
        winner = yield from roll_off(battle, f"the order of the units with {rule}")
        order.sort(key=lambda player: player != winner)
        choices = [(Option("Go first"), order), (Option("Go second"), order[::-1])]
        order = yield from choose(choices, player=winner, rule=rule, prompt=f"Who begins with {rule}?")
    turns = range(max(counts.values(), default=0))
    battle.schedule(*(step(player) for turn in turns for player in order if turn < counts[player]))


def _infiltrators(battle: HeresyBattle, player: int) -> list[Unit]:
    return [unit for unit in off_the_table(battle, player) if INFILTRATING.on(unit)]


def _scouts(battle: HeresyBattle, player: int) -> list[Unit]:
    units = battle.units_of(player)
    return [unit for unit in units if not _HAS_SCOUTED.on(unit) and has_or_carries(battle, unit, Arrival.SCOUT)]


def _next(battle: HeresyBattle, units: list[Unit], rule: str) -> Procedure[Unit]:
    choices = [(Option(battle.name(unit), Intent.ACTIVATE, unit.id), unit) for unit in units]
    return choose(choices, player=units[0].player, rule=rule, prompt=f"Choose a unit to {rule}")


@activation("hh2: infiltrate a unit")
def infiltrate_a_unit(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player sets down one unit, anywhere that is far enough from the enemy."""
    unit = yield from _next(battle, _infiltrators(battle, player), INFILTRATE)
    del unit.notes[INFILTRATING.name]
    enemies = enemy_models(battle, unit)
    scanners = [model for model in enemies if battle.allows(model, Arrival.DETECT_INFILTRATORS)]

    def objection(field: Battlefield) -> str:
        if scanners and within(field.distance(unit.models, scanners), DETECTED_GAP):
            scanner = battle.allows(scanners[0], Arrival.DETECT_INFILTRATORS)
            return f'the unit would be within {DETECTED_GAP:g}" of an enemy {scanner}'
        gap = field.distance(unit.models, enemies) if enemies else math.inf
        if within(gap, UNSEEN_GAP) or (within(gap, SEEN_GAP) and can_see(field, enemies, unit.models)):
            return f'the unit must be over {SEEN_GAP:g}" from the enemy, or over {UNSEEN_GAP:g}" and unseen'
        return ""

    gaps = tuple(gap + _BEYOND for gap in (UNSEEN_GAP, SEEN_GAP, DETECTED_GAP))
    placement = Placement(battle, unit, INFILTRATE, whole_table(battle), gaps=gaps, objection=objection)
    goal = goal_of(battle, unit)
    suggestion = placement.first_fit([goal, *nearest_first(grid(battle, _PITCH), goal)])
    if suggestion is None:
        yield from deploy_in_zone(battle, unit)
        return
    battle.deploy(unit, (yield from placement.choose(player, suggestion, routine=True)), rule=INFILTRATE)
    for each in with_passengers(battle, unit):
        battle.give(each, INFILTRATED)
    disperse(battle, unit)


@activation("hh2: redeploy a scout")
def redeploy_a_scout(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player may shift one unit a short way. One that is left where it stands has not redeployed."""
    unit = yield from _next(battle, _scouts(battle, player), SCOUT)
    battle.note(unit, _HAS_SCOUTED)
    enemies = enemy_models(battle, unit)
    reach = {
        model: SCOUT_ON_FOOT if battle.profiles[model].unit_type in _ON_FOOT else SCOUT_MOUNTED for model in unit.models
    }
    as_it_stands = tuple(Step(model, (battle.field.position(model),)) for model in unit.models)

    def objection(field: Battlefield) -> str:
        for model, (start,) in as_it_stands:
            if not within(path_length((start, field.position(model))), reach[model]):
                return f'{label(battle, model)} may redeploy only within {reach[model]:g}"'
            if battle.in_a_zone_mortalis and not has_a_way(move, model, field.position(model)):
                return f'{label(battle, model)} has no way there of {reach[model]:g}" or less'
        too_near = enemies and within(field.distance(unit.models, enemies), SCOUT_GAP)
        return f'the unit must stay over {SCOUT_GAP:g}" from the enemy' if too_near else ""

    placement = Placement(battle, unit, SCOUT, whole_table(battle), objection=objection)
    move = march(battle, unit, reach)
    move = replace(move, freedom=replace(move.freedom, keep_away=SCOUT_GAP + _BEYOND))

    def toward(point: Point) -> Steps | None:
        ends = dict(as_it_stands) | dict(move.toward(point))
        steps = tuple(Step(model, path[-1:]) for model, path in ends.items())
        return None if placement.faults(steps) else steps

    if placement.faults(as_it_stands):
        return
    suggestion = toward(goal_of(battle, unit)) or as_it_stands
    steps = yield from placement.choose(player, suggestion, routine=True, plan=toward)
    if dict(steps) != dict(as_it_stands):
        battle.deploy(unit, steps, rule=SCOUT)
        for each in with_passengers(battle, unit):
            battle.give(each, SCOUTED)
