"""The order of play: Game Turns, player turns and their phases, and the end of the battle."""

from wartable.dice import D6
from wartable.engine import turns
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Scored
from wartable.engine.marks import Note
from wartable.engine.missions.mission import score_battle, score_turn
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import is_present
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh2.assault.fight import choose_a_combat
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.casualties import remove_unless_lingering
from wartable.rulesets.hh2.missions.company import release_survivors
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.reserves.arriving import roll_for_reserves
from wartable.rulesets.hh2.morale import has_heavy_casualties, hold_or_fall_back
from wartable.rulesets.hh2.mortalis.override import offer_system_override
from wartable.rulesets.hh2.movement.phase import move_a_unit
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import NIGHT, Phase, Timing

NIGHT_LINGERS_ON = 4
LAST_NIGHT_TURN = 2
CHECKED = Note("has checked Morale for casualties", Lasts.PHASE)
_BUSINESS = {
    Phase.MOVEMENT: (move_a_unit,),
    Phase.SHOOTING: (shoot_with_a_unit,),
    Phase.ASSAULT: (declare_a_charge, choose_a_combat),
}
PHASES = tuple(_BUSINESS)


@activation("hh2: game turn")
def game_turn(battle: HeresyBattle) -> Procedure[None]:
    """Begin a Game Turn, in which each player takes a turn."""
    turns.begin_round(battle)
    if NIGHT.on(battle.state) and battle.state.round > 1 and not (yield from _night_lingers(battle)):
        battle.lift(battle.state, NIGHT, rule=NIGHT.name)
    battle.schedule(*(player_turn(player) for player in battle.state.order), end_of_game_turn())
    for rule in mission_of(battle).rules:
        yield from rule.before_game_turn(battle) or ()


@activation("hh2: player turn")
def player_turn(battle: HeresyBattle, player: int) -> Procedure[None]:
    """Begin one player's turn."""
    turns.begin_turn(battle, player)
    battle.schedule(*(phase(index) for index in range(len(PHASES))), end_of_turn())
    yield from run_for_every_unit(battle, Timing.START_OF_TURN)


@activation("hh2: phase")
def phase(battle: HeresyBattle, index: int) -> Procedure[None]:
    """Begin one of the three phases."""
    turns.begin_phase(battle, PHASES[index])
    battle.schedule(*(business() for business in _BUSINESS[PHASES[index]]), end_of_phase())
    if PHASES[index] is Phase.MOVEMENT:
        battle.schedule((mission_of(battle).arrivals or roll_for_reserves)())
        if battle.ground.doors:
            battle.schedule(offer_system_override())
    yield from run_for_every_unit(battle, Timing.START_OF_PHASE)


@activation("hh2: end of phase")
def end_of_phase(battle: HeresyBattle) -> Procedure[None]:
    """Units that have had heavy casualties check Morale, in the order that the active player chooses."""
    yield from run_for_every_unit(battle, Timing.END_OF_PHASE)
    for unit in battle.units:
        yield from remove_unless_lingering(battle, unit)
    release_locks(battle)
    while battle.state.phase != Phase.ASSAULT and (shaken := _shaken(battle)):
        choices = [(Option(battle.name(unit), Intent.ACTIVATE, unit.id), unit) for unit in shaken]
        prompt = "Choose the next unit to check Morale"
        unit = yield from choose(choices, player=battle.state.active, rule="Sequencing", prompt=prompt, routine=True)
        battle.note(unit, CHECKED)
        yield from hold_or_fall_back(battle, unit, why="25% casualties")
    if release_survivors(battle):
        release_locks(battle)
    turns.end_phase(battle)


@activation("hh2: end of turn")
def end_of_turn(battle: HeresyBattle) -> Procedure[None]:
    """Score the turn, and then end what lasts until now."""
    yield from run_for_every_unit(battle, Timing.END_OF_TURN)
    yield from _scoring(battle, score_turn(battle))
    turns.end_turn(battle)


@activation("hh2: end of game turn")
def end_of_game_turn(battle: HeresyBattle) -> Procedure[None]:
    """The battle ends after its last Game Turn, or by Sudden Death if a player has no models on the table."""
    mission = mission_of(battle)
    yield from _scoring(battle, _close_game_turn(battle))
    fighting = [unit for unit in battle.units if is_present(battle, unit) and not is_fortification(battle, unit)]
    present = [player for player in battle.state.order if any(unit.player == player for unit in fighting)]
    wiped_out = mission.sudden_death and len(present) < len(battle.state.order)
    if not wiped_out and (yield from mission.length.goes_on(battle)):
        battle.schedule(game_turn())
        return
    yield from _scoring(battle, _close_battle(battle, present if wiped_out else []))
    mission.victory(battle)


def _close_game_turn(battle: HeresyBattle) -> Procedure[None]:
    for rule in mission_of(battle).rules:
        yield from rule.after_game_turn(battle) or ()


def _close_battle(battle: HeresyBattle, sole_survivors: list[int]) -> Procedure[None]:
    for player in sole_survivors:
        turns.score(battle, player, 1, rule="Sudden Death")
    yield from score_battle(battle)


def _scoring(battle: HeresyBattle, procedure: Procedure[None]) -> Procedure[None]:
    """Run a procedure, and show the mission's rules whatever is scored in it."""
    before = len(battle.events)
    yield from procedure
    if scored := [event for event in battle.events[before:] if isinstance(event, Scored)]:
        for rule in mission_of(battle).rules:
            yield from rule.after_scoring(battle, scored) or ()


def _night_lingers(battle: HeresyBattle) -> Procedure[bool]:
    if battle.state.round > LAST_NIGHT_TURN:
        return False
    return (yield from roll(battle, advantaged(battle), D6, "night", rule=NIGHT.name)) >= NIGHT_LINGERS_ON


def _shaken(battle: HeresyBattle) -> list[Unit]:
    return [unit for unit in battle.units if has_heavy_casualties(unit) and not CHECKED.on(unit)]
