"""A phrase or a qualifier in the spacing and letter case that the language of abilities has."""

import re

_SPACING = (
    (re.compile(r" ?\( ?"), " ("),
    (re.compile(r" \)"), ")"),
    (re.compile(r" ?([,:;]) ?"), r"\1 "),
    (re.compile(r'\b((?:within|beyond|moves) [\dd+]++)(?!")', re.IGNORECASE), r'\1"'),
)
_CAPITALS = re.compile(
    r"(?P<all>(?<![a-z])d[36]|\bap\b|(?<=beats its )[st]\b)"
    r"|\b(?:ld|advances)\b|\b(?:movement|psychic|shooting|charge|fight|morale)(?= phase)"
)


def respaced(written: str) -> str:
    """With the usual spaces round brackets and stops, and an inch mark after a range."""
    for pattern, usual in _SPACING:
        written = pattern.sub(usual, written)
    return written


def respelt(phrase: str) -> str:
    """Also with its value in the usual letter case. Keywords, and any ability inside the value, keep their own."""
    runs, depth = [""], 0
    for character in respaced(phrase):
        was_in_value = depth == 1
        depth += (character in "([") - (character in ")]")
        runs += [""] * (was_in_value != (depth == 1))
        runs[-1] += character
    return "".join(_in_usual_case(run) if index % 2 else run for index, run in enumerate(runs))


def _in_usual_case(words: str) -> str:
    return _CAPITALS.sub(lambda match: match[0].upper() if match["all"] else match[0].title(), words.lower())
