"""Prints a random sample of the abilities that are read from Warhammer 40,000 rosters, each beside its text."""

import argparse
import random
import sys
from pathlib import Path
from unittest.mock import patch

from wartable.errors import BadInputError
from wartable.rulesets.armies import read_army
from wartable.rulesets.wh40k8.lists.rosters import scribe
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.reading import Context, read


def readings(rosters: list[Path]) -> dict[tuple[str, str], str]:
    """Each different pair of a text and its reading, with the first model that it was read for."""
    found: dict[tuple[str, str], str] = {}

    def recording(name: str, text: str, context: Context) -> str:
        written = read(name, text, context)
        columns = context.columns if len(context.columns) > 1 and context.kind != "Weapon" else {}
        printed = " | ".join(f"{heading}: {value}" for heading, value in columns.items()) or text
        if ABILITIES.is_applied(written):
            found.setdefault((" ".join(printed.split()), written), context.model)
        return written

    with patch.object(scribe, "read", recording):
        for roster in rosters:
            read_army(roster)
    return found


def main() -> None:
    """Print the sample that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rosters", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.size < 1:
        parser.error("--size must be at least 1")
    try:
        found = readings(args.rosters)
    except BadInputError as error:
        sys.exit(str(error))
    sample = random.Random(args.seed).sample(sorted(found), min(args.size, len(found)))
    for number, (text, written) in enumerate(sample, 1):
        print(f"{number}. ({found[text, written]}) {text}\n   {written}")
    print(f"{len(sample)} of {len(found)} different readings")


if __name__ == "__main__":
    main()
