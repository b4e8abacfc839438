"""Which player controls an Objective marker."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import MarkersHeld
from wartable.engine.state import Marker, Unit
from wartable.rulesets.heresy.presence import outermost
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_garrison
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.terms import Act
from wartable.table.measure import within

RULE = "Controlling Objective Markers"
CONTROL_REACH = 3.0


def is_denial_unit(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit keeps the enemy from controlling a marker that it is near. Every Scoring unit does."""
    return not battle.forbids(unit, Act.SCORE)


def is_scoring_unit(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit can control a marker."""
    return is_denial_unit(battle, unit) and bool(battle.allows(unit, Act.SCORE))


def controllers(battle: HeresyBattle, marker: Marker) -> list[Unit]:
    """The Scoring units in reach of a marker, if no enemy of theirs denies it."""
    if own_way := mission_of(battle).controllers:
        return own_way(battle, marker)
    near = [unit for unit in battle.units if _is_in_reach(battle, unit, marker) and is_denial_unit(battle, unit)]
    contested = any(battle.are_enemies(near[0].player, unit.player) for unit in near)
    return [] if contested else [unit for unit in near if is_scoring_unit(battle, unit)]


def _is_in_reach(battle: HeresyBattle, unit: Unit, marker: Marker) -> bool:
    """A unit in a Building measures from the Building."""
    at = outermost(battle, unit) if is_garrison(battle, unit) else unit
    return battle.on_table(at) and within(battle.field.distances_to(marker.point, 0.0, at.models).min(), CONTROL_REACH)


def holder(battle: HeresyBattle, marker: Marker) -> int | None:
    """The player who has a unit that could control a marker."""
    return next((unit.player for unit in controllers(battle, marker)), None)


def controlled_markers(battle: HeresyBattle, *players: int) -> Procedure[dict[Marker, int]]:
    """The markers that some players control, each with its unit. One in reach of several has the one that is named."""
    by_marker = {marker: controllers(battle, marker) for marker in battle.state.markers}
    reach = {
        unit.id: [marker for marker, units in by_marker.items() if unit in units]
        for unit in battle.units
        if unit.player in players
    }
    controlled: dict[Marker, int] = {}
    for unit, markers in sorted(reach.items(), key=lambda entry: len(entry[1])):
        choices = [
            (Option(f"Objective {each.id + 1}", marker=each.id), each) for each in markers if each not in controlled
        ]
        if choices:
            player, prompt = battle.units[unit].player, "Which marker does this unit control?"
            controlled[(yield from choose(choices, player=player, rule=RULE, prompt=prompt, unit=unit))] = unit
    holders = ((marker, units[0].player) for marker, units in by_marker.items() if units)
    held = tuple((marker.id, player) for marker, player in holders if marker in controlled or player not in players)
    battle.tell(MarkersHeld(held, rule=RULE))
    return dict(sorted(controlled.items(), key=lambda entry: entry[0].id))
