"""What is kept to save time changes no answer."""

from itertools import permutations

from tests.rulesets.hh2.troops import army, squad, tactical_squad
from wartable import GreedyBot, load_army, new_game, play_out, set_up
from wartable.engine.decisions import MoveModels
from wartable.odds.memory import forget

STARTERS = "imperial-fists-1000", "sons-of-horus-1000"


def events_of(names, seed):
    game = new_game(set_up([load_army(name) for name in names], seed=seed))
    play_out(game, [GreedyBot(), GreedyBot()])
    return game.events


def test_a_battle_is_the_same_whatever_estimates_other_battles_have_left():
    forget()
    first = events_of(STARTERS, seed=3)
    forget()
    events_of(STARTERS[::-1], seed=4)

    assert events_of(STARTERS, seed=3) == first


def test_an_8th_edition_estimate_is_the_same_whichever_like_units_were_weighed_before_it():
    game = new_game(set_up([load_army("space-marines-1000"), load_army("death-guard-1000")], seed=1))
    analyst, pairs = game.view(0).analyst, list(permutations(range(len(game.battle.units)), 2))

    def estimates(pair):
        return analyst.firepower(*pair, moved=0), analyst.firepower(*pair, moved=1), analyst.assault(*pair)

    forget()
    shared = list(map(estimates, pairs))
    for pair, expected in list(zip(pairs, shared, strict=True))[::3]:
        forget()
        assert estimates(pair) == expected


def test_greedy_moves_the_same_whether_or_not_it_has_just_chosen_the_gait():
    game, moves = new_game(set_up([load_army(name) for name in STARTERS], seed=5)), 0
    while (decision := game.decision) and game.battle.state.round < 3:
        answer = GreedyBot().decide(game.view(decision.player), decision)
        if isinstance(decision, MoveModels) and game.battle.state.round:
            fork, moves = game.fork(), moves + 1
            assert GreedyBot().decide(fork.view(decision.player), fork.decision) == answer
        game.answer(answer)

    assert moves > 20


def test_a_jotter_is_one_player_s_and_is_emptied_when_the_battle_changes():
    game = new_game(set_up([army([tactical_squad(2)]), army([squad(2)])], seed=1))
    game.view(0).jotter()["plan"] = "left flank"
    kept = dict(game.view(0).jotter())
    game.battle.state.players[1].vp += 1
    after_a_change = dict(game.view(0).jotter())
    game.view(0).jotter()["plan"] = "right flank"

    assert (kept, after_a_change, game.view(1).jotter()) == ({"plan": "left flank"}, {}, {})
