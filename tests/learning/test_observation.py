from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from tests.engine.battles import TABLE, is_inside_a_reaction, play, small_game
from tests.engine.shell_game import ShellBattle, shell_game
from wartable.dice import SeededDice
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent
from wartable.learning.answering import answering
from wartable.learning.features import FEATURES, GRID
from wartable.learning.observation import observation

ROOM = 64


def observed(game, player=None):
    """The Offer that a player has, if any, and what they see."""
    view = game.view(game.decision.player if player is None else player)
    offer = next(answering(view, view.decision, ROOM), None) if view.decision else None
    return offer, observation(view, offer, ROOM)


def column(seen, group, name):
    return seen[group][..., FEATURES[group].index(name)]


def offers_a_shot(game):
    return sum(option.intent is Intent.SHOOT for option in getattr(game.decision, "options", ())) > 1


def test_the_dice_to_come_do_not_show_and_candidates_can_be_told_apart():
    game = play(small_game(seed=2), until=is_inside_a_reaction)
    for _ in range(25):
        twin = game.fork()
        twin.battle.state.dice = SeededDice(99)

        assert all(data_equivalence(observed(game, player)[1], observed(twin, player)[1]) for player in (0, 1))
        offer, seen = observed(game)
        rows = seen["candidates"][: len(offer.candidates) if offer else 0]
        unnumbered = np.delete(rows, FEATURES["candidates"].index("order"), axis=1)
        assert len(np.unique(unnumbered, axis=0)) == len({repr(each) for each in offer.candidates} if offer else ())
        play(game, until=lambda game, now=game.battle.state.decisions: game.battle.state.decisions > now)


@pytest.mark.parametrize("player", [1, 3])
def test_an_enemys_secrets_do_not_show(player, monkeypatch):
    monkeypatch.setattr(ShellBattle, "analyst", lambda _: SimpleNamespace(reactions=lambda _: 0))
    games = shell_game(1), shell_game(2)
    for game, shells in zip(games, [(1, 2, 3), (4, 2, 0)], strict=True):
        for shell in shells:
            game.answer(Picked((shell,)))

    assert games[0].battle.state.secrets != games[1].battle.state.secrets
    assert data_equivalence(observed(games[0], player)[1], observed(games[1], player)[1])


def test_a_shot_shows_its_intent_its_forecast_and_where_its_target_is():
    game = play(small_game(), until=offers_a_shot)
    centres = {unit.id: unit.centre for unit in game.view(0).units()}

    _, seen = observed(game)

    shots = {row: option for row, option in enumerate(game.decision.options) if option.intent is Intent.SHOOT}
    assert column(seen, "candidates", "intent shoot").nonzero()[0].tolist() == list(shots)
    assert (
        max(shots, key=lambda row: shots[row].forecast().inflicted) == column(seen, "candidates", "inflicted").argmax()
    )
    for row, option in shots.items():
        assert column(seen, "candidates", "unit own")[row] == column(seen, "candidates", "target enemy")[row] == 1
        assert [column(seen, "candidates", f"unit yet to {act}")[row] for act in ("move", "charge")] == [0, 1]
        x = (column(seen, "candidates", "target x")[row] + 1) / 2 * TABLE.width
        assert x == pytest.approx(centres[option.target][0], abs=1e-3)
    assert not seen["candidates"][len(game.decision.options) :].any()


def test_each_player_sees_their_own_units_first_and_only_their_own_decision():
    game = play(small_game(), until=offers_a_shot)

    acting, waiting = (observed(game, player)[1] for player in (game.decision.player, 1 - game.decision.player))

    assert column(acting, "units", "own").tolist() == column(waiting, "units", "own").tolist() == [1, 1, 1, 0, 0, 0]
    assert column(acting, "units", "x")[:3].tolist() == column(waiting, "units", "x")[3:].tolist()
    assert (column(acting, "battle", "deciding"), column(waiting, "battle", "deciding")) == (1, 0)
    assert not waiting["candidates"].any()


def test_the_map_has_the_terrain_and_the_models_where_they_are():
    game = play(small_game(), until=offers_a_shot)
    layers = dict(zip(FEATURES["map"], observed(game, 0)[1]["map"], strict=True))

    def cell(x, y):
        return int(y / TABLE.depth * GRID[0]), int(x / TABLE.width * GRID[1])

    own = {cell(*model.position.point) for unit in game.view(0).picture().units[:3] for model in unit.models}
    assert set(zip(*layers["own models"].nonzero(), strict=True)) == own
    assert [layers["impassable"][cell(*point)] for point in ((6, 6), (31, 27), (20, 18))] == [1, 0, 0]
    assert [layers["floor"][cell(*point)] for point in ((6, 6), (31, 27), (20, 18))] == [0, 1, 0]
