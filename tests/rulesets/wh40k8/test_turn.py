import pytest

from tests.engine.battles import play, small_game
from wartable.engine import events

SIX_PHASES = ["movement", "psychic", "shooting", "charge", "fight", "morale"]


@pytest.mark.rule("wh40k8.core.battle-round")
def test_each_round_gives_both_players_six_phases_and_the_same_one_goes_first():
    game = play(small_game("annihilation"), until=lambda game: game.battle.state.round > 2)

    begun = [each for each in game.events if isinstance(each, events.PhaseBegan) and each.round in (1, 2)]
    first = begun[0].player

    assert [(each.round, each.player, each.phase) for each in begun] == [
        (number, player, phase) for number in (1, 2) for player in (first, 1 - first) for phase in SIX_PHASES
    ]
