"""Boils a text down to a few plain words, so that the grammar need not know the many ways to write one thing."""

import re
import unicodedata
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

_MARKS = str.maketrans({"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2013": "-", "\u2014": " - "})
_TIDYING = (
    (r"''", '"'),
    (r"\b(\d?)d([36])\b", r"\1D\2"),
    (r"\((?:see )?(?:pg?\.?|page) ?\d+\)|\((?:see below|rule)\)|^Abilities:", ""),
    (r"\b([ie])\.([eg])\.?", r"\1\2"),
    (r"\b([Rr]e) ?- ?(?=[Rr]oll)", r"\1"),
    (
        r"(?<=[A-Z]{3})(?=(?:unit|model)s?\b|or\b)|(?<=friendly)(?=[<A-Z])|(?<=[a-z])(?=<)|(?<=>)(?=\w)|(?<=AP)(?=-\d)",
        " ",
    ),
    (r"\(([A-Z]{4,12})\)", r"<\1>"),
    (r"\b([Ii]t)'s\b", r"\1s"),
)
_TOKEN = re.compile(r'[a-z]+\[[^\]]*\]|(?:(?<!\w)[-+])?(?:\d*d[36](?:\+\d)?|\d+)(?:-\d+)?[+"]?(?![a-z\d])|[^\W_]+|\.')
_SAME = {
    "the": "he(?= penalty)",
    "any": "(?<=reroll )and|(?<=of )and",
    "this model": "thie model|this mode",
    "bearer": "this bearer|wielder",
    "warlord": "this warlord",
    "mortal wound": "moral wounds?",
    "if": "when|whenever|while|whilst|each time|every time|as long as|so long as",
    "cannot": "can not|can't|may not",
    "do not": "does not|doe not|doesn't|don't|did not|didn't",
    "it": "they|them|he|him|she",
    "is": "are",
    "have": "has",
    "do": "does",
    "1": "one|a single",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "roll d6": "roll (?:a|one) (?:dice|die|d6)",
    "some dice": "(?:any or all|all or any|any number|either or both) of (?:the )?dice",
    "own turn": "your turns?",
    "instead of": "rather than",
    "more than": "more that",
    "save": "saving throws?|save rolls?|saving rolls?",
    "hit roll": "to-hit rolls?|(?<=reroll )to hit rolls?|(?<=to )to hit rolls?|(?<=from )to hit rolls?|rolls? to hit",
    "wound roll": "to-wound rolls?|(?<=reroll )to wound rolls?|(?<=failed )to wound rolls?|rolls? to wound",
    "ap": "armour penetration",
    "melee": "close combat",
    "battle": "game",
    "start": "beginning",
    "extra": "additional|bonus(?= attack)",
    "closest": "nearest",
    "select": "pick|choose",
    "shoot": "fires?|shoots",
    "shooting": "firing",
    "that": "which(?! case)",
    "slain": "destroyed",
    "gain": "gains|receives?|gets?",
}
_SYNONYM = re.compile("|".join(rf"\b({each})\b" for each in _SAME.values()))
_PLAIN = tuple(_SAME)
_NOISE = frozenset(
    """a all also always an any can characteristic characteristics her his immediately its made may must s statistic
    still the their then you your""".split()  # noqa: SIM905
)
_SHORTEST_MENDED = 5
_SHORTEST_MISSPELT = 8
"""A wrong letter in a shorter word is too likely to make another word: 'cannon' is not 'cannot'."""


def tidy(text: str) -> str:
    """A text with plain quotes and single spaces, without page numbers. It keeps its capitals."""
    text = " ".join(unicodedata.normalize("NFKC", text.translate(_MARKS)).split())
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def is_common(word: str, vocabulary: Collection[str]) -> bool:
    """Whether a word means something without being a name."""
    word = word.lower()
    return bool(_SYNONYM.fullmatch(word)) or any(each in _NOISE or each in vocabulary for each in (word, word[:-1]))


def boil_down(text: str, vocabulary: Collection[str]) -> str:
    """A tidy text as singular words in lower case, each followed by a space. A full stop is a word."""
    plain = _SYNONYM.sub(lambda found: _PLAIN[(found.lastindex or 1) - 1], text.lower())
    words = (_mend(word, vocabulary) for word in _TOKEN.findall(plain) if word not in _NOISE)
    return "".join(f"{word} " for word in words if word not in _NOISE).strip(". ") + " . "


def _mend(word: str, vocabulary: Collection[str]) -> str:
    """The word of the vocabulary that this is the plural of, or the only one that it is a slip of the finger from."""
    if word in vocabulary or not word.isalpha():
        return word
    for ending, singular in (("s", ""), ("es", ""), ("ies", "y")):
        if word.endswith(ending) and (stem := word.removesuffix(ending) + singular) in vocabulary:
            return stem
    if len(word) < _SHORTEST_MENDED:
        return word
    near = [each for each, *_ in process.extract(word, [*vocabulary], scorer=OSA.distance, score_cutoff=1)]
    near = [each for each in near if len(word) > _SHORTEST_MISSPELT or len(each) != len(word) or set(each) == set(word)]
    return near[0] if len(near) == 1 else word
