"""The time and the peak memory in which the command refuses input that is over a limit, start-up included."""

import argparse
import io
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

MEGABYTE = 2**20
MOST_SECONDS, MOST_MEGABYTES = 1, 200
BAD_INPUT = 2
ROOT = Path(__file__).parent.parent
ARMY = ROOT / "src/wartable/rulesets/hh2/lists/starters/imperial-fists-2000.toml"
ARMY_40K = ROOT / "src/wartable/rulesets/wh40k8/lists/starters/space-marines-2000.toml"
ROSTER = ROOT / "tests/web/samples/patrol.ros"
RECORD = ROOT / "tests/engine/samples/version-1.record"
RUN = ROOT / "tests/lab/samples/version-1.run"
SHOW, TABLE, MISSION = "army show FILE", "battle --table FILE", "battle --mission FILE"
REPLAY, RESUME = "replay FILE", "resume FILE"
ODDS = "odds imperial-fists-2000 1 sons-of-horus-2000 1"


class Case(NamedTuple):
    """A command, and how to make the file that it is given."""

    command: str
    content: Callable[[], str | bytes] = str


def edited(sample: Path, pattern: str, replacement: str) -> str:
    """A sound file with one value changed."""
    text, found = re.subn(pattern, replacement, sample.read_text("utf-8"), count=1)
    assert found, f"{sample} has no {pattern}"
    return text


def zipped(piece: str, megabytes: int, start: str = "") -> bytes:
    """A .rosz that unpacks to some text over and over."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("list.ros", "w") as file:
        file.write(start.encode())
        for _ in range(megabytes):
            file.write((piece * (MEGABYTE // len(piece))).encode())
    return packed.getvalue()


def zip_of_many(count: int) -> bytes:
    """A zip of empty files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(count):
            archive.writestr(str(number), "")
    return packed.getvalue()


def entities() -> str:
    """A roster whose name is a thousand million words long."""
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    return f'<!DOCTYPE roster [<!ENTITY e0 "ha">{levels}]><roster name="&e9;"/>'


def long_army() -> str:
    """An army file of nearly the largest size, with too many models in its last unit."""
    head, heading, units = ARMY.read_text("utf-8").partition("[[units]]")
    copies = (MEGABYTE - len(head)) // len(heading + units) - 1
    return head + (heading + units) * copies + heading + re.sub(r"count = \d+", "count = 1000000000", units, count=1)


def piece_at(x: str) -> str:
    """A table with one piece."""
    return f'size = [72, 48]\n[[piece]]\nkind = "ruins"\nat = [{x}, 10]\nsize = 6\n'


CASES = {
    "An empty file, for the start-up": Case(SHOW),
    "A file of 300 MB": Case(SHOW, lambda: b" " * 300 * MEGABYTE),
    "An army file of 19 MB": Case(SHOW, lambda: 'ruleset = "hh2"\nnotes = [' + '"",' * 6 * MEGABYTE + "]"),
    "A zip that unpacks to 500 MB": Case(SHOW, lambda: zipped(" ", 500)),
    "A zip of 5 million elements": Case(SHOW, lambda: zipped("<a/>", 19, "<roster>")),
    "A zip of 6 million JSON lists": Case(SHOW, lambda: zipped("[],", 19, '{"roster": [')),
    "A zip of 19 million blank lines": Case(SHOW, lambda: zipped("\n", 19, "a")),
    "A zip of 200,000 files": Case(SHOW, lambda: zip_of_many(200_000)),
    "Entity expansion": Case(SHOW, entities),
    "XML nested 200,000 deep": Case(SHOW, lambda: "<roster>" + "<a>" * 200_000 + "</a>" * 200_000 + "</roster>"),
    "JSON nested 100,000 deep": Case(SHOW, lambda: '{"roster":' + "[" * 100_000),
    "TOML nested 100,000 deep": Case(SHOW, lambda: 'ruleset = "hh2"\nnotes = ' + "[" * 100_000),
    "A TOML key of 10,000 parts": Case(SHOW, lambda: 'ruleset = "hh2"\n' + "a." * 10_000 + "a = 1"),
    "count = 1000000000": Case(SHOW, lambda: edited(ARMY, r"count = \d+", "count = 1000000000")),
    "The same, ending a 1 MB file": Case(SHOW, long_army),
    "The same in a roster": Case(SHOW, lambda: edited(ROSTER, r'number="\d+"', 'number="1000000000"')),
    "The same in a record": Case(REPLAY, lambda: edited(RECORD, r'"count":\d+', '"count":1000000000')),
    "A million models in a record": Case(REPLAY, lambda: edited(RECORD, r'"count":\d+', '"count":1000000')),
    "A million models in a saved run": Case(RESUME, lambda: edited(RUN, r'"count":\d+', '"count":1000000')),
    "Heavy 999999D6, Heresy": Case(SHOW, lambda: edited(ARMY, r"Heavy \d+", "Heavy 999999D6")),
    "Heavy 999999D6, 40,000": Case(SHOW, lambda: edited(ARMY_40K, r"Heavy \d+", "Heavy 999999D6")),
    "Heavy 100D66, Heresy": Case(SHOW, lambda: edited(ARMY, r"Heavy \d+", "Heavy 100D66")),
    "A table a mile long": Case(TABLE, lambda: "size = [63360, 48]"),
    "The same in a record's set-up": Case(REPLAY, lambda: edited(RECORD, r'"width":[\d.]+', '"width":63360')),
    "Terrain at NaN": Case(TABLE, lambda: piece_at("nan")),
    "Terrain at infinity": Case(TABLE, lambda: piece_at("inf")),
    "A model at NaN in a record": Case(REPLAY, lambda: edited(RECORD, r'("steps":\[\[\d+,\[\[)[\d.]+', r"\1NaN")),
    "A model at infinity in a record": Case(
        REPLAY, lambda: edited(RECORD, r'("steps":\[\[\d+,\[\[)[\d.]+', r"\g<1>1e999")
    ),
    "A range of NaN": Case(f"{ODDS} --range nan"),
    "A mission file of 2 MB": Case(MISSION, lambda: "#" * 2 * MEGABYTE),
    "A record of 300 MB": Case(REPLAY, lambda: RECORD.read_bytes() + b" " * 300 * MEGABYTE),
}


def make(name: str, path: Path) -> None:
    """Write a case's file."""
    content = CASES[name].content()
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def measure(name: str, path: Path) -> bool:
    """Run a case's command, print what it took, and say whether that was a refusal within bounds."""
    words = [str(path) if word == "FILE" else word for word in CASES[name].command.split()]
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "wartable", *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stderr
        said = process.stderr.read().strip().replace(f"{path}: ", "").rpartition("\n")[2]
        _, status, usage = os.wait4(process.pid, 0)
    seconds, busy = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    is_refused = os.waitstatus_to_exitcode(status) == BAD_INPUT
    fault = "" if busy < MOST_SECONDS and megabytes < MOST_MEGABYTES else "OVER "
    fault = fault if is_refused else "NOT REFUSED "
    print(f"{name:33}{seconds:5.2f} s {busy:5.2f} s CPU {megabytes:4.0f} MB  {fault}{said:.100}", flush=True)
    return not fault


def main() -> int:
    """The exit status is 1 if any case is not refused, or takes too much."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases that have one of these in their names")
    words = parser.parse_args().words or [""]
    passed = []
    # Another process makes the files, since a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        for name in (name for name in CASES if any(word in name for word in words)):
            maker.submit(make, name, path := Path(folder, "input.toml")).result()
            passed.append(measure(name, path))
    print(f"{sum(passed)} of {len(passed)} were refused within {MOST_SECONDS} s of CPU and {MOST_MEGABYTES} MB.")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
