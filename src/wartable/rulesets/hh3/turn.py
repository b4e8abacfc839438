"""The order of play: Battle Turns, Player Turns, and their phases and sub-phases."""

from wartable.engine import turns
from wartable.engine.agenda import Activation, activation
from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import score_turn
from wartable.rulesets.hh3.assault.challenge_sub_phase import declare_a_challenge
from wartable.rulesets.hh3.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh3.assault.combats import release_locks
from wartable.rulesets.hh3.assault.fight_sub_phase import fight_a_combat
from wartable.rulesets.hh3.assault.resolution_sub_phase import resolve_a_combat
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.mission import mission_of
from wartable.rulesets.hh3.missions.reserves.regrouping import regroup_in_reserves
from wartable.rulesets.hh3.missions.reserves_sub_phase import bring_on_reserves
from wartable.rulesets.hh3.movement.coherency import check_coherency
from wartable.rulesets.hh3.movement.company import release_survivors
from wartable.rulesets.hh3.movement.move_sub_phase import move_a_unit
from wartable.rulesets.hh3.movement.rout_sub_phase import rout_a_unit
from wartable.rulesets.hh3.routines import run_for_every_unit
from wartable.rulesets.hh3.shooting.attack_sub_phase import shoot_with_a_unit
from wartable.rulesets.hh3.shooting.morale_sub_phase import check_morale
from wartable.rulesets.hh3.statuses import remove_statuses
from wartable.rulesets.hh3.terms import MOVED, MOVED_IN_ITS_TURN, Phase, Timing


@activation("hh3: start effects sub-phase")
def start_effects(battle: Battle3e) -> Procedure[None]:
    """What the mission and special rules do at the start of a turn."""
    yield from mission_of(battle).before_turn(battle)
    yield from run_for_every_unit(battle, Timing.START_EFFECTS)
    yield from regroup_in_reserves(battle)


@activation("hh3: end effects sub-phase")
def end_effects(battle: Battle3e) -> Procedure[None]:
    """What the mission and special rules do at the end of a turn."""
    yield from mission_of(battle).after_turn(battle)
    yield from run_for_every_unit(battle, Timing.END_EFFECTS)


@activation("hh3: victory sub-phase")
def score_victory_points(battle: Battle3e) -> Procedure[None]:
    """Score the turn."""
    yield from run_for_every_unit(battle, Timing.BEFORE_SCORING)
    yield from score_turn(battle)


_SUB_PHASES: dict[Phase, tuple[Activation, ...]] = {
    Phase.START: (start_effects,),
    Phase.MOVEMENT: (bring_on_reserves, move_a_unit, rout_a_unit),
    Phase.SHOOTING: (shoot_with_a_unit, check_morale),
    Phase.ASSAULT: (declare_a_charge, declare_a_challenge, fight_a_combat, resolve_a_combat),
    Phase.END: (end_effects, remove_statuses, score_victory_points),
}
PHASES = tuple(_SUB_PHASES)


@activation("hh3: battle turn")
def battle_turn(battle: Battle3e) -> Procedure[None]:
    """Begin a Battle Turn, in which each player takes a turn."""
    turns.begin_round(battle)
    yield from mission_of(battle).before_round(battle)
    battle.schedule(*(player_turn(player) for player in battle.state.order), end_of_battle_turn())


@activation("hh3: player turn")
def player_turn(battle: Battle3e, player: int) -> None:
    """Begin one player's turn."""
    turns.begin_turn(battle, player)
    battle.schedule(*(phase(index) for index in range(len(PHASES))), end_of_turn())


@activation("hh3: phase")
def phase(battle: Battle3e, index: int) -> Procedure[None]:
    """Begin one of the five phases."""
    turns.begin_phase(battle, PHASES[index])
    battle.schedule(*(sub_phase() for sub_phase in _SUB_PHASES[PHASES[index]]), end_of_phase())
    yield from run_for_every_unit(battle, Timing.START_OF_PHASE)
    yield from check_coherency(battle)


@activation("hh3: end of phase")
def end_of_phase(battle: Battle3e) -> Procedure[None]:
    """End a phase, or the deployment."""
    yield from run_for_every_unit(battle, Timing.END_OF_PHASE)
    for unit in battle.units_of(battle.state.active) if battle.state.phase == Phase.MOVEMENT else ():
        if MOVED.on(unit):
            battle.note(unit, MOVED_IN_ITS_TURN)
    release_locks(battle)
    release_survivors(battle)
    turns.end_phase(battle)


@activation("hh3: end of turn")
def end_of_turn(battle: Battle3e) -> None:
    """End what lasts until now."""
    turns.end_turn(battle)


@activation("hh3: end of battle turn")
def end_of_battle_turn(battle: Battle3e) -> Procedure[None]:
    """Another Battle Turn follows, unless the mission ends the battle."""
    yield from mission_of(battle).after_round(battle)
    if battle.state.outcome is None:
        battle.schedule(battle_turn())
