"""Makes the samples of the current record version: `python -m tests.engine.sample_record`.

Once a version is released its samples are never made again, since they stand for the files that players have.
"""

from pathlib import Path

from tests.engine.battles import is_inside_a_reaction, play, small_game
from wartable.engine.events import CombatBegan, Wounded
from wartable.engine.record import VERSION, write_record

SAMPLES = Path(__file__).parent / "samples"


def is_worth_keeping(game):
    return any(isinstance(event, CombatBegan) for event in game.events) and is_inside_a_reaction(game)


def has_a_titan_been_hurt(game):
    return any(isinstance(event, Wounded) and event.part for event in game.events) and is_inside_a_reaction(game)


if __name__ == "__main__":
    games = (play(small_game(seed=seed), until=is_worth_keeping) for seed in range(100))
    write_record(next(game for game in games if game.decision).record(), SAMPLES / f"version-{VERSION}.record")
    maelstrom = play(small_game("cloak-and-shadows"), until=lambda game: game.decision.rule == "Pile In")
    write_record(maelstrom.record(), SAMPLES / f"version-{VERSION}-wh40k8.record")
    games = (play(small_game("war-of-gods", seed), until=has_a_titan_been_hurt) for seed in range(100))
    write_record(next(game for game in games if game.decision).record(), SAMPLES / f"version-{VERSION}-hh3.record")
