"""Greedy against greedy as it was at an earlier commit, with that commit's estimates too.

The earlier code runs in another process, which plays the same battle in step. Each seed is played twice, with the two
bots changing armies, so bots that play alike score exactly one half.
"""

import argparse
import multiprocessing
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:  # the other process must not import wartable until it knows where from
    from wartable.engine.decisions import Decision
    from wartable.engine.setup import Setup

ARMIES = "imperial-fists-2000", "sons-of-horus-2000"


def meanings(decision: "Decision[Any]") -> list[object]:
    """What each option stands for, since the order of a Decision's options may have changed."""
    return [(each.label, each.unit, each.target, each.model) for each in getattr(decision, "options", ())]


def play_in_step(pipe: Connection, setup: "Setup", own: int) -> tuple[int, ...]:
    """Play one seat with this process's greedy, and hear the other's answers. Returns the winners."""
    from wartable import GreedyBot, new_game
    from wartable.engine.answers import Picked

    game = new_game(setup)
    while decision := game.decision:
        if decision.player == own:
            answer = GreedyBot().decide(game.view(own), decision)
            pipe.send((answer, meanings(decision)))
        else:
            answer, theirs = pipe.recv()
            if isinstance(answer, Picked) and theirs != (ours := meanings(decision)):
                answer = Picked(tuple(ours.index(theirs[index]) for index in answer.options))
        game.answer(answer)
    assert game.outcome is not None
    return game.outcome.winners


def be_the_earlier(pipe: Connection, source: str) -> None:
    """Play each set-up that is sent, with the code in a folder."""
    sys.path.insert(0, source)
    from wartable.engine.setup import Setup

    with suppress(EOFError):
        while True:
            setup, seat = pipe.recv()
            pipe.send(play_in_step(pipe, msgspec.msgpack.decode(setup, type=Setup), seat))


def check_out(commit: str, folder: str) -> str:
    """Put a commit's source in a folder, and say where."""
    archive = Path(folder, "source.zip")
    subprocess.run(["git", "archive", "--output", archive, commit, "src"], check=True)
    shutil.unpack_archive(archive, folder)
    return str(Path(folder, "src"))


def main() -> None:
    """Print how today's greedy fares."""
    from wartable import load_army
    from wartable.lab.batch import Batch
    from wartable.lab.statistics import Mean

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="how many seeds to pass over")
    options = parser.parse_args()

    batch, scores, pairs = Batch(tuple(map(load_army, ARMIES)), ("greedy", "greedy"), seed=1), [], Mean()
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        context.Process(target=be_the_earlier, args=(theirs, check_out(options.commit, folder)), daemon=True).start()
        theirs.close()
        for setup in map(batch.setup, range(options.first, options.first + options.seeds)):
            for seat in (0, 1):
                pipe.send((msgspec.msgpack.encode(setup), 1 - seat))
                if (winners := play_in_step(pipe, setup, seat)) != pipe.recv():
                    raise SystemExit(f"the two commits play the battle with seed {setup.seed} by different rules")
                scores.append(float(seat in winners) if winners else 0.5)
            pairs.add(sum(scores[-2:]) / 2)
    won, drawn, lost = (scores.count(score) for score in (1.0, 0.5, 0.0))
    low, high = pairs.interval
    print(f"won {won}, drew {drawn}, lost {lost}: {pairs.value:.1%} (95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
