"""What a run has found, in words and as JSON."""

from collections.abc import Sequence
from datetime import timedelta

from rich.table import Table

from wartable.cli.output import safe, stdout, warn
from wartable.cli.run_options import watch_command
from wartable.engine.narration.names import told_apart
from wartable.lab.comparison import Comparison, Pairs
from wartable.lab.results import Tally
from wartable.lab.runs import Run

_FAILURES_SHOWN = 10


def so_far(run: Run, pace: float) -> str:
    """A few words for the progress bar, given the seconds that each row of battles has taken."""
    left = timedelta(seconds=round(pace * (run.expected - run.played)))
    found = f"difference {run.measure.value:+.0%}" if run.comparison else f"win rate {run.measure.value:.0%}"
    failed = sum(tally.failed for tally in run.tallies)
    return f"{left} left, {found} \N{PLUS-MINUS SIGN}{run.margin:.1f}" + (f", {failed} failed" if failed else "")


def warn_of_troubles(run: Run) -> None:
    """Tell of the battles that failed, and of a precision that was not reached."""
    failures = [(batch, each) for batch, tally in enumerate(run.tallies) for each in tally.failures]
    for batch, each in failures[:_FAILURES_SHOWN]:
        watch = watch_command(run.saved, batch, each.number)
        warn(f"battle {each.number}, with seed {each.seed}, failed: {each.failure}\n  To see it: {watch}")
    if rest := failures[_FAILURES_SHOWN:]:
        warn(f"so did those with these seeds: {', '.join(str(each.seed) for _, each in rest)}")
    if run.is_done and run.goal.precision is not None and run.margin > run.goal.precision:
        why = f"--games is {run.goal.games}" if run.played >= run.goal.games else "too many battles fail"
        warn(f"the interval is {run.margin:.1f} points either way and not {run.goal.precision:g}, because {why}.")


def document(run: Run, seconds: float, unapplied: Sequence[str]) -> dict[str, object]:
    """All of it as plain data."""
    found = _comparison(run.comparison, run.saved.names) if run.comparison else _tally(run.tallies[0])
    about = {"seed": run.batches[0].seed, "unapplied": unapplied, "finished": run.is_done, "run": str(run.saved.path)}
    return {**found, "seconds": seconds, **about}


def print_results(run: Run, seconds: float, unapplied: Sequence[str]) -> None:
    """All of it in words."""
    battles = run.played * len(run.batches)
    took = f", with {seconds:.1f} s of play" if seconds else ""
    _say(f"{battles} battle{'s' * (battles != 1)} from seed {run.batches[0].seed}{took}")
    if run.comparison:
        _print_comparison(run, run.comparison)
    else:
        _print_tally(run, run.tallies[0])
    if unapplied:
        _say(f"Not applied, or not in full: {', '.join(unapplied)}", "yellow")


def _say(text: str, style: str = "") -> None:
    stdout.print(safe(text, style))


def _tally(tally: Tally) -> dict[str, object]:
    keys = "games", "wins", "draws", "failed", "failures", "win_rate", "interval"
    return {key: getattr(tally, key) for key in keys}


def _pairs(pairs: Pairs) -> dict[str, object]:
    return {
        "pairs": pairs.gain.count,
        "difference": pairs.gain.value,
        "interval": pairs.gain.interval,
        "better": pairs.better,
        "lists": [_tally(tally) for tally in pairs.tallies],
    }


def _comparison(comparison: Comparison, names: Sequence[str]) -> dict[str, object]:
    return {
        "games": sum(tally.games for tally in comparison.overall.tallies),
        "failed": sum(tally.failed for tally in comparison.overall.tallies),
        **_pairs(comparison.overall),
        "opponents": [{"name": name, **_pairs(each)} for name, each in zip(names[2:], comparison.against, strict=True)],
    }


def _print_tally(run: Run, tally: Tally) -> None:
    (batch,) = run.batches
    names = told_apart(army.name for army in batch.armies)
    for name, bot, wins in zip(names, batch.bots, tally.wins, strict=True):
        _say(f"  {wins:>5}  won by {name} ({bot})")
    _say(f"  {tally.draws:>5}  drawn")
    if tally.failed:
        _say(f"  {tally.failed:>5}  failed (left out of the win rate)")
    if not tally.shares.count:
        _say("No battle was finished, so there is no win rate.", "bold")
        return
    low, high = tally.interval
    _say(f"{names[0]}: win rate {tally.win_rate:.0%} (95% interval {low:.0%} to {high:.0%})", "bold")
    luck = "The gap between the armies could be luck." if low <= 0.5 <= high else "The gap is more than luck explains."
    _say(f"A draw counts as half a win. {luck}")


def _print_comparison(run: Run, comparison: Comparison) -> None:
    first, second, *opponents = run.saved.names
    overall = comparison.overall
    if failed := sum(tally.failed for tally in overall.tallies):
        _say(f"{failed} failed. A pair of battles counts towards the change only if both were finished.")
    if not overall.gain.count:
        _say("No pair of battles was finished, so there is nothing to compare.", "bold")
        return
    _say(f"  List 1: {first}\n  List 2: {second}")
    table = Table("Against", "List 1", "List 2", "Change", "95% interval", "", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    rows = list(zip(opponents, comparison.against, strict=True))
    for name, pairs in rows + [("All", overall)] * (len(rows) > 1):
        change, low, high = (100 * each for each in (pairs.gain.value, *pairs.gain.interval))
        rates = [f"{tally.win_rate:.0%}" if tally.shares.count else "-" for tally in pairs.tallies]
        verdict = "could be luck" if pairs.better is None else f"list {pairs.better + 1} is better"
        table.add_row(*map(safe, (name, *rates, f"{change:+.0f}", f"{low:+.0f} to {high:+.0f}", verdict)))
    stdout.print(table)
    _say(_verdict(overall, (first, second)), "bold")
    _say("Win rates count a draw as half a win. Changes are in percentage points.")


def _verdict(pairs: Pairs, names: tuple[str, str]) -> str:
    low, high = (100 * end for end in pairs.gain.interval)
    if pairs.better is None:
        return (
            f"The difference could be luck: in 100 battles, {names[1]} may win anything from {abs(low):.0f} fewer to "
            f"{high:.0f} more than {names[0]}."
        )
    least, most = sorted((abs(low), abs(high)))
    return (
        f"{names[pairs.better]} is better: it wins about {100 * abs(pairs.gain.value):.0f} more battles in 100 "
        f"(from {least:.0f} to {most:.0f})."
    )
