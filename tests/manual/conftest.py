import pytest

from wartable.bots import bot
from wartable.campaigns import fighting
from wartable.lab import batch


@pytest.fixture
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))


@pytest.fixture
def _conceded_battles(monkeypatch):
    """A battle is set up in full and its bots are made, and then all but the first player concede."""

    def concede(game, *_):
        for player in range(1, len(game.battle.state.players)):
            game.concede(player)
        return game.outcome

    monkeypatch.setattr(bot, "play_out", concede)
    monkeypatch.setattr(fighting, "play_out", concede)
    monkeypatch.setattr(batch, "_play_out", concede)
