"""Victory Points for driving the enemy from an Objective marker."""

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.assault.terms import COMBAT, FELL_BACK, MASSACRED
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import DESTROYED_BY
from wartable.rulesets.hh3.missions.control import is_of_a_sort_to_hold, may_hold, models_at
from wartable.rulesets.hh3.missions.sides import is_defender
from wartable.rulesets.hh3.missions.terms import MARK_THE_HOLDERS, SCORE_FOR_CLEARING, Worth
from wartable.rulesets.hh3.missions.worth import for_destroying, of_most_models, score_at
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.terms import Phase

RULE = "Vanguard"
_AT_MARKER = Note("began the phase at Objective", Lasts.PHASE)
_CLEARED = Note("has scored for clearing Objective", Lasts.TURN)
"""On a player, about a marker's id."""


@routine(MARK_THE_HOLDERS)
def mark_the_holders(battle: Battle3e, unit: Unit) -> None:
    """Note which enemies begin a phase at a marker. In an Assault phase their statuses do not matter."""
    phase = battle.state.phase
    for enemy in battle.enemies_of(unit.player) if phase in (Phase.SHOOTING, Phase.ASSAULT) else ():
        if may_hold(battle, enemy) or (phase == Phase.ASSAULT and is_of_a_sort_to_hold(battle, enemy)):
            for marker in battle.state.markers:
                if models_at(battle, enemy, marker):
                    battle.note(enemy, _AT_MARKER, marker.id)


@routine(SCORE_FOR_CLEARING)
def score_for_clearing(battle: Battle3e, unit: Unit) -> None:
    """Score, once a turn for each marker, for the enemies there that a unit has wiped out or beaten in combat."""
    points, player = of_most_models(battle, unit, Worth.FOR_CLEARING), battle.state.players[unit.player]
    for enemy in battle.units if points and not is_defender(battle, unit.player) else ():
        marker = _AT_MARKER.of(enemy)
        if marker is not None and not _CLEARED.about(marker).on(player) and _has_cleared(battle, unit, enemy):
            battle.note(player, _CLEARED.about(marker))
            score_at(battle, marker, unit, points if enemy.models else for_destroying(battle, enemy, points), rule=RULE)


def _has_cleared(battle: Battle3e, unit: Unit, enemy: Unit) -> bool:
    is_beaten = COMBAT.of(enemy) == COMBAT.of(unit) and (FELL_BACK.on(enemy) or MASSACRED.on(enemy))
    is_wiped_out = not enemy.models and DESTROYED_BY.of(enemy) == unit.id
    return battle.are_enemies(unit.player, enemy.player) and (is_beaten or is_wiped_out)
