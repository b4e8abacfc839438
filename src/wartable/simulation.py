"""`wartable simulate`, as one function for programs."""

from contextlib import closing

from msgspec import Struct

from wartable.armies.army import Army
from wartable.bots.registry import DEFAULT_BOT, bot_names
from wartable.engine.setup import OwnMission
from wartable.errors import BadInputError
from wartable.lab.batch import Batch
from wartable.lab.results import Tally
from wartable.table.terrain import Table


class Simulation(Struct, frozen=True):
    """How a batch went. The win rate is the first army's, with a draw as half a win, in battles that did not fail."""

    games: int
    wins: tuple[int, ...]
    draws: int
    failed: int
    win_rate: float
    interval: tuple[float, float]
    failures: dict[int, str]
    """Why each battle that failed did, by its seed."""
    unapplied: tuple[str, ...]


def simulate(
    army: Army,
    enemy: Army,
    *,
    seed: int,
    games: int = 100,
    bots: str = DEFAULT_BOT,
    mission: str | OwnMission | None = None,
    table: Table | None = None,
    jobs: int = 1,
    ceiling: bool | None = None,
    battlezone: str | None = None,
) -> Simulation:
    """Fight the battles that the command does. `bots` is written as for `--bots`, and any module in it is imported."""
    if games < 1 or jobs < 1:
        raise BadInputError(f"A batch needs at least 1 game and 1 job, not {games} and {jobs}.")
    batch = Batch((army, enemy), bot_names(bots, 2), seed, mission, table, ceiling=ceiling, battlezone=battlezone)
    unapplied = batch.unapplied()
    with closing(batch.play_all(games, jobs)) as results:
        tally = Tally.of(results, 2)
    failures = {result.seed: str(result.failure) for result in tally.failures}
    return Simulation(
        tally.games, tuple(tally.wins), tally.draws, tally.failed, tally.win_rate, tally.interval, failures, unapplied
    )
