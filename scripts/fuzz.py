"""Gives spoilt input to wartable's readers or its server, and reports all that is slow or is not cleanly refused."""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from fuzzing import messages, parsers
from fuzzing.trial import Target
from hangs import watchdog

from wartable.errors import WartableError
from wartable.lab.tuning import tune_process
from wartable.table.warm_up import warm_up

PARTS = {"parsers": parsers.targets, "messages": messages.targets}
SLOW_TO_REFUSE, SLOW_TO_ACCEPT, HANGS_AFTER = 1, 3, 10
"""CPU seconds."""


@dataclass
class Series:
    """The trials of one target. Each depends on the seed and its number, and the server's on those before it."""

    name: str
    target: Target
    chance: Random
    seconds: float = 0
    outcomes: Counter[str] = field(default_factory=Counter)

    def try_one(self) -> tuple[str, str, bytes] | None:
        """If the next trial is a find: where it is, what happened, and the input."""
        started = time.process_time()
        given, attempt = self.target(self.chance)
        outcome, place, what, began = "accepted", "", "", time.process_time()
        try:
            with watchdog(HANGS_AFTER):
                attempt()
        except WartableError:
            outcome = "refused"
        except Exception as error:
            outcome, place, what = "failed", _place_of(error), f"{type(error).__name__}: {error!s:.200}"
        taken = time.process_time() - began
        if not place and taken > (SLOW_TO_REFUSE if outcome == "refused" else SLOW_TO_ACCEPT):
            outcome, place, what = "slow", f"slow, {self.outcomes['slow'] + 1}", f"{outcome} in {taken:.1f} s"
        self.outcomes[outcome] += 1
        self.seconds += time.process_time() - started
        return (place, what, given) if place else None


def _place_of(error: BaseException) -> str:
    """The last two of wartable's own lines that an error passed through."""
    frames = traceback.extract_tb(
        (error.__cause__ or error if isinstance(error, TimeoutError) else error).__traceback__
    )
    own = [(frame, Path(frame.filename).as_posix().rpartition("/wartable/")) for frame in frames]
    lines = [f"{file}:{frame.lineno}" for frame, (_, inside, file) in own if inside]
    return " from ".join(lines[:-3:-1]) or type(error).__name__


def main() -> int:
    """The exit status is 1 if anything was found."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time, shared equally between the targets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", metavar="TARGET", help="such as 'army file' or socket")
    parser.add_argument("--samples", nargs="+", type=Path, default=[], metavar="FOLDER", help="more files to spoil")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the input of each find")
    options = parser.parse_args()

    tune_process()
    warm_up()
    found: set[str] = set()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        with PARTS[options.part](Path(home), options.samples) as targets:
            if set(names := options.only or targets) - set(targets):
                parser.error(f"the targets are: {', '.join(targets)}")
            all_series = [Series(name, targets[name], Random(f"{options.seed} {name}")) for name in names]
            while sum(each.seconds for each in all_series) < 60 * options.minutes:
                series = min(all_series, key=lambda each: each.seconds)
                if (find := series.try_one()) and (key := f"{series.name}: {find[0]}") not in found:
                    found.add(key)
                    _report(f"{series.name}-{options.seed}-{series.outcomes.total()}", *find, options.keep)
    for each in all_series:
        print(
            f"{each.name}: {each.outcomes.total():,} tried;",
            ", ".join(f"{n:,} {how}" for how, n in sorted(each.outcomes.items())),
        )
    print(f"{sum(each.outcomes.total() for each in all_series):,} inputs were tried. Distinct finds: {len(found)}.")
    return int(bool(found))


def _report(trial: str, place: str, what: str, given: bytes, keep: Path | None) -> None:
    keep = keep or Path(tempfile.gettempdir(), "wartable-finds")
    keep.mkdir(parents=True, exist_ok=True)
    (path := keep / trial.replace(" ", "-")).write_bytes(given)
    print(f"{path}: {place}: {what!a}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
