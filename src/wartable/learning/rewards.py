"""What a player has earned. One side's gain is the other's loss."""

from statistics import fmean

from wartable.engine.game import Game


def earnings(game: Game, player: int, vp_reward: float) -> float:
    """All of a player's rewards so far: for the lead in victory points, and at the end for the result.

    The winners share 1 and the losers share -1. A draw pays nothing.
    """
    vp = [each.vp for each in game.battle.state.players]
    lead = vp[player] - fmean(points for other, points in enumerate(vp) if game.battle.are_enemies(player, other))
    if not (winners := game.outcome.winners if game.outcome else ()):
        return vp_reward * lead
    return vp_reward * lead + (1 / len(winners) if player in winners else -1 / (len(vp) - len(winners)))
