"""Arriving from Reserves anywhere on the table."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Option, Procedure
from wartable.engine.marks import Note
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.goals import goal_of, grid, nearest_first
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.reserves.arriving import arrive, bar_from_charging
from wartable.rulesets.hh3.missions.setting_down import Placement
from wartable.rulesets.hh3.missions.terms import DROPPED
from wartable.rulesets.hh3.routines import Action
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import closer_than, within
from wartable.table.zones import Edge

RULE = "Deep Strike"
CLEARANCE = 1.0
SPREAD = 6.0
_MADE = Note("has made a Deep Strike", Lasts.TURN)
_PITCH = 6.0


def why_no_deep_strike(battle: Battle3e, player: int) -> str:
    """What keeps all a player's units from a Deep Strike now; empty if nothing does."""
    if battle.state.round == 1:
        return "no unit may Deep Strike in the first Battle Turn"
    return "only one unit may Deep Strike in a turn" if _MADE.on(battle.state.players[player]) else ""


def deep_strikes(battle: Battle3e, unit: Unit) -> list[Action]:
    """A unit's Deep Strike, if there is room for it."""
    placement = Placement(battle, unit, RULE, whole_table(battle), objection=partial(objection, battle, unit))
    goal = goal_of(battle, unit)
    suggestion = placement.first_fit([goal, *nearest_first(grid(battle, _PITCH), goal)])
    return [(Option(RULE, unit=unit.id), partial(land, placement, suggestion))] if suggestion else []


def land(placement: Placement, suggestion: Steps, *, may_charge: bool = False) -> Procedure[None]:
    """Make a Deep Strike."""
    battle, unit = placement.battle, placement.unit
    steps = yield from placement.choose(unit.player, suggestion)
    battle.note(battle.state.players[unit.player], _MADE)
    if not may_charge:
        bar_from_charging(battle, unit)
    for passenger in battle.passengers(unit.models[0]):
        battle.give(passenger, DROPPED)
    yield from arrive(battle, unit, steps, rule=RULE)


def objection(battle: Battle3e, unit: Unit, field: Battlefield, firsts: Sequence[int] = ()) -> str:
    """What is wrong with where a unit has landed. Any of `firsts`, or else any model, may be taken as the first."""
    firsts = firsts or unit.models
    spreads = field.gaps(firsts, unit.models).max(axis=1).tolist()
    central = [model for model, spread in zip(firsts, spreads, strict=True) if within(spread, SPREAD)]
    if not central:
        return f'every model must be within {SPREAD:g}" of the first'
    if all(closer_than(_clearance(battle, field, model), CLEARANCE) for model in central):
        return f'the first model must be {CLEARANCE:g}" from the edges and from Impassable Terrain'
    return ""


def _clearance(battle: Battle3e, field: Battlefield, model: int) -> float:
    outline = battle.profiles[model].footprint.outline(field.position(model))
    from_terrain = field.gaps([model], field.terrain_rows(battle.ground.impassable))[0].tolist()
    return min(*(edge.distance(battle.table, corner) for edge in Edge for corner in outline), *from_terrain)
