"""The order of play: battle rounds, turns and their six phases."""

from wartable.engine import turns
from wartable.engine.agenda import Activation, activation
from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import score_turn
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge.intervention import heroic_interventions
from wartable.rulesets.wh40k8.charge.phase import declare_a_charge
from wartable.rulesets.wh40k8.fight.phase import choose_a_fighter
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.multiplayer.turn_order import who_is_next
from wartable.rulesets.wh40k8.morale import take_a_morale_test
from wartable.rulesets.wh40k8.movement.phase import move_a_unit
from wartable.rulesets.wh40k8.movement.reinforcements import bring_on_reinforcements
from wartable.rulesets.wh40k8.precedence import is_multiplayer
from wartable.rulesets.wh40k8.psychic.phase import manifest_a_power
from wartable.rulesets.wh40k8.routines import run_for_every_unit, run_for_unit
from wartable.rulesets.wh40k8.shooting.phase import shoot_with_a_unit
from wartable.rulesets.wh40k8.terms import LATEST_TURN, PHASES, Phase, Timing

_BUSINESS: dict[Phase, tuple[Activation, ...]] = {
    Phase.MOVEMENT: (move_a_unit, bring_on_reinforcements),
    Phase.PSYCHIC: (manifest_a_power,),
    Phase.SHOOTING: (shoot_with_a_unit,),
    Phase.CHARGE: (declare_a_charge, heroic_interventions),
    Phase.FIGHT: (choose_a_fighter,),
    Phase.MORALE: (take_a_morale_test,),
}


@activation("wh40k8: before deployment")
def before_deployment(battle: Battle40k) -> Procedure[None]:
    """What abilities do before any unit is set up."""
    for unit in battle.units:
        yield from run_for_unit(battle, unit, Timing.BEFORE_DEPLOYMENT)


@activation("wh40k8: battle round")
def battle_round(battle: Battle40k) -> Procedure[None]:
    """Begin a battle round, in which each player takes a turn."""
    turns.begin_round(battle)
    order = battle.state.order
    player_turns = map(next_turn, range(len(order))) if is_multiplayer(battle) else map(player_turn, order)
    battle.schedule(*player_turns, end_of_round())
    yield from mission_of(battle).before_round(battle)
    if battle.state.round == 1:
        yield from run_for_every_unit(battle, Timing.BEFORE_THE_FIRST_TURN)
    yield from run_for_every_unit(battle, Timing.START_OF_ROUND)


@activation("wh40k8: next turn")
def next_turn(battle: Battle40k, place: int) -> Procedure[None]:
    """Three or more players settle who has each turn as it comes."""
    if (player := (yield from who_is_next(battle, place))) is not None:
        battle.schedule(player_turn(player))


def begin_turn(battle: Battle40k, player: int) -> None:
    """Make it a player's turn."""
    turns.begin_turn(battle, player)
    battle.note(battle.state.players[player], LATEST_TURN, battle.state.turn)


@activation("wh40k8: player turn")
def player_turn(battle: Battle40k, player: int) -> None:
    """Begin one player's turn."""
    begin_turn(battle, player)
    battle.schedule(*(phase(index) for index in range(len(PHASES))), end_of_turn())


@activation("wh40k8: phase")
def phase(battle: Battle40k, index: int) -> Procedure[None]:
    """Begin one of the six phases. What happens at the start of a turn is told with its first."""
    turns.begin_phase(battle, PHASES[index])
    battle.schedule(*(business() for business in _BUSINESS[PHASES[index]]), end_of_phase())
    if not index:
        yield from mission_of(battle).before_turn(battle)
        yield from run_for_every_unit(battle, Timing.START_OF_TURN)
    yield from mission_of(battle).before_phase(battle)
    yield from run_for_every_unit(battle, Timing.START_OF_PHASE)


@activation("wh40k8: end of phase")
def end_of_phase(battle: Battle40k) -> Procedure[None]:
    """End a phase, or the deployment."""
    if (yield from mission_of(battle).closing(battle)):
        battle.schedule(*[end_of_phase()] * (battle.state.outcome is None))
        return
    yield from run_for_every_unit(battle, Timing.END_OF_PHASE)
    turns.end_phase(battle, is_last=battle.state.phase == PHASES[-1])
    battle.state.phase, ended = "", battle.state.phase
    yield from mission_of(battle).after_phase(battle, ended)


@activation("wh40k8: end of turn")
def end_of_turn(battle: Battle40k) -> Procedure[None]:
    """Score the turn, and then end what lasts until now."""
    yield from run_for_every_unit(battle, Timing.END_OF_TURN)
    yield from score_turn(battle)
    yield from mission_of(battle).after_turn(battle)
    if battle.state.outcome is None:
        turns.end_turn(battle)


@activation("wh40k8: end of battle round")
def end_of_round(battle: Battle40k) -> Procedure[None]:
    """Another round follows, unless the mission ends the battle."""
    yield from mission_of(battle).after_round(battle)
    if battle.state.outcome is None:
        battle.schedule(battle_round())
