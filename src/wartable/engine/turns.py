"""The beginnings and ends of rounds, turns, phases and the battle, which every ruleset strings together its own way."""

from wartable.engine import events
from wartable.engine.battle import Battle
from wartable.engine.state import Lasts, Outcome


def begin_round(battle: Battle) -> None:
    """Start the next round."""
    battle.state.round += 1
    battle.tell(events.RoundBegan(battle.state.round))


def begin_turn(battle: Battle, player: int) -> None:
    """Make a player the active one."""
    battle.state.turn += 1
    battle.state.active = player


def begin_phase(battle: Battle, phase: str) -> None:
    """Start a phase of the active player's turn."""
    state = battle.state
    state.phase = str(phase)
    battle.tell(events.PhaseBegan(state.round, state.active, state.phase))
    battle.lapse_at_start_of_phase()


def end_phase(battle: Battle, *, is_last: bool = False) -> None:
    """End the phase, and all that lasts only for it."""
    battle.lapse(Lasts.PHASE)
    battle.tell(events.PhaseEnded(is_last))


def end_turn(battle: Battle) -> None:
    """End all that lasts until the end of the active player's turn."""
    battle.lapse(Lasts.TURN, Lasts.OWNERS_NEXT_TURN)


def score(
    battle: Battle, player: int, points: int, *, rule: str, markers: tuple[int, ...] = (), units: tuple[int, ...] = ()
) -> None:
    """Give a player Victory points."""
    if points:
        battle.state.players[player].vp += points
        battle.tell(events.Scored(player, points, markers, units, rule=rule))


def team_scores(battle: Battle) -> list[int]:
    """For each player, the Victory points of their whole team."""
    players = list(enumerate(battle.state.players))
    return [sum(each.vp for other, each in players if not battle.are_enemies(player, other)) for player, _ in players]


def end_battle(battle: Battle, winners: tuple[int, ...], verdict: str, *, rule: str) -> None:
    """Stop the battle, whatever is still on its agenda."""
    state = battle.state
    state.agenda.clear()
    state.outcome = Outcome(winners, tuple(player.vp for player in state.players), verdict)
    battle.tell(events.Ended(state.outcome, rule=rule))
