"""`wartable simulate`."""

import os
import time
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli.lineup import (
    BotsOption,
    MissionOption,
    SeedOption,
    TableOption,
    armies_for,
    compile_geometry,
    seed_or_new,
    table_from,
)
from wartable.cli.output import JsonOption, print_json, safe, stderr, stdout, warn

if TYPE_CHECKING:
    from wartable.lab.batch import Batch
    from wartable.lab.results import Tally

MOST_GAMES = 1_000_000
MOST_JOBS = 61  # Windows allows no larger pool


def simulate(
    first: Annotated[str, typer.Argument(metavar="ARMY", help="The army whose win rate is wanted.")],
    second: Annotated[str, typer.Argument(metavar="ARMY", help="Its opponent.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="How many battles.")] = 100,
    mission: MissionOption = None,
    seed: SeedOption = None,
    bots: BotsOption = "greedy",
    table: TableOption = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_JOBS, help="Processes; one a core if left out.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Fight many battles between bots, and give the first army's win rate."""
    from rich.progress import track

    from wartable.bots.registry import bot_names
    from wartable.lab.batch import Batch
    from wartable.lab.results import Tally
    from wartable.rulesets.registry import ruleset_named

    armies = armies_for([first, second], mission)
    batch = Batch(armies, bot_names(bots, len(armies)), seed_or_new(seed), mission, table_from(table))
    setup = batch.setup(0)
    unapplied = ruleset_named(setup.ruleset).open(setup).unapplied
    compile_geometry()

    started = time.perf_counter()
    results = batch.play_all(games, jobs or min(os.cpu_count() or 1, MOST_JOBS))
    shown = track(results, "Fighting", games, console=stderr, transient=True, disable=not stderr.is_terminal)
    tally = Tally.of(shown, len(armies))
    seconds = round(time.perf_counter() - started, 2)

    for failure in tally.failures:
        warn(f"the battle with seed {failure.seed} failed: {failure.failure}")
    if as_json:
        keys = "games", "wins", "draws", "failed", "failures", "win_rate", "interval"
        counts = {key: getattr(tally, key) for key in keys}
        print_json(counts | {"seconds": seconds, "seed": batch.seed, "unapplied": unapplied})
    else:
        _print_tally(batch, tally, seconds, unapplied)


def _print_tally(batch: "Batch", tally: "Tally", seconds: float, unapplied: tuple[str, ...]) -> None:
    low, high = tally.interval
    lines = [
        f"{tally.games} battles in {seconds:.1f} s, from seed {batch.seed}",
        *(
            f"  {wins:>5}  won by {army.name} ({bot})"
            for army, bot, wins in zip(batch.armies, batch.bots, tally.wins, strict=True)
        ),
        f"  {tally.draws:>5}  drawn",
        *([f"  {tally.failed:>5}  failed"] if tally.failed else []),
    ]
    stdout.print(safe("\n".join(lines)))
    stdout.print(
        safe(f"{batch.armies[0].name} wins {tally.win_rate:.0%} (95% interval {low:.0%} to {high:.0%})", "bold")
    )
    if unapplied:
        stdout.print(safe(f"Not applied, or not in full: {', '.join(unapplied)}", "yellow"))
