"""The page on abilities has every phrase and qualifier, and all its examples are understood."""

import re
import tomllib
from pathlib import Path

import pytest

from wartable.effects.rulebook import name_and_argument
from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.phrases import ABILITIES, PHRASES

PAGE = (Path(__file__).parents[4] / "docs" / "abilities.md").read_text(encoding="utf-8")
IN_USE = {
    "Phrase": "{}",
    "Qualifier": "Fights first, {}",
    "Targets": "Power (5: {}: 1 mortal wound)",
    "Result": "Power (5: itself: {})",
    "Proviso": "Power (5: itself: 1 mortal wound {})",
}


def examples(heading):
    """All that is quoted in the first column of the tables with a heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    cells = (row.split(" | ")[0] for table in tables for row in table.splitlines())
    return [each for cell in cells for each in re.findall(r"`([^`]+)`", cell)]


@pytest.mark.parametrize("heading", IN_USE)
def test_the_examples_in_the_tables_are_understood(heading):
    written = [IN_USE[heading].format(each) for each in examples(heading)]

    assert written
    assert list(filter(None, map(ABILITIES.why_not, written))) == []


def test_the_whole_abilities_are_understood():
    blocks = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)

    assert {ABILITIES.why_not(each) for block in blocks for each in tomllib.loads(block)["rules"]} == {None}


def test_every_phrase_has_a_row():
    assert set(PHRASES.names) - {name_and_argument(each)[0] for each in examples("Phrase")} == {LACKS}
    assert f"`{LACKS} (" in PAGE


def test_every_qualifier_has_a_row():
    listed = examples("Qualifier")
    unlisted = [
        pattern.pattern
        for pattern, declare in ABILITIES._qualifiers
        if not any((match := pattern.fullmatch(each)) and declare(*match.groups()) for each in listed)
    ]

    assert [*unlisted, *(each for each in ABILITIES.examples if each not in listed)] == []
