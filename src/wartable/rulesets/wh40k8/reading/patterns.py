"""Patterns over boiled-down text: the macros that they are written with, their vocabulary, and grammars of them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

_Part = TypeVar("_Part")

KEYWORDS = r"(?:kw|kin|own)\[[^\]]+\]"
NEARBY = r"(?:(?:that is |that |if )?within <inches> of (<source>) )?"
"""For a pattern that may have a reach in its middle."""

_ABILITY = (
    "ability|adaptation|adaption|attribute|code|conviction|creed|doctrine|dogma|household tradition|kultur|obsession"
    "|relic|tactic|tenet|trait"
)
_WITH_IT = rf"(?:(?:equipped |armed |if it contain model )?with|that (?:include|have|contain)) this (?:{_ABILITY})"
_EVERY_MODEL = r"(?:(?:each |every )?model (?:in|from|of) )?"
_SELF = (
    rf"{_EVERY_MODEL}(?:this (?:model|unit|vehicle|psyker)|(?:unit|model) {_WITH_IT})"
    r"|(?:bearer|wearer)(?: of this ability)?|warlord|such unit|each model in unit"
)
_OTHERS = (
    rf"{_EVERY_MODEL}(?:other )?"
    rf"(?:(?:friendly |enemy )?{KEYWORDS}(?: unit| model)?(?: {_WITH_IT})?|(?:friendly|enemy) (?:unit|model))"
)
_WEAPON = rf"this weapon|weapon {_WITH_IT}|model (?:armed|equipped) with this weapon"
_ANYBODY = rf"(?:this model|comrade) in this unit|{_SELF}|comrade|it|{_WEAPON}|{_OTHERS}"
_MACROS = {
    "who": f"(?P<who>{_ANYBODY})",
    "whom": f"(?P<whom>{_ANYBODY})",
    "it": rf"(?:{_SELF}|it|this weapon|model|unit|own\[[^\]]*\])",
    "source": (
        rf"(?:{_SELF}|(?:friendly|enemy) (?:{KEYWORDS} )?(?:unit|model) {_WITH_IT}"
        r"|(?:friendly |enemy )?own\[[^\]]*\](?: unit| model)?)"
    ),
    "keywords": f"({KEYWORDS})",
    "amount": r"(\d?d[36](?:\+\d)?|\d{1,2})",
    "number": r"(\d{1,2})",
    "score": r"([2-9]\+?)",
    "inches": r'(\d{1,2}")',
}
_MACRO = re.compile(r"<([a-z]+)>")
_NOT_WORDS = re.compile(r"<[a-z]+>|\\[a-z]|\[[^\]]*\]")

VOCABULARY: set[str] = set()
"""Every word in a pattern. Patterns are in the singular, since a plural is recognised by its singular being here."""


def learn(pattern: str) -> None:
    """Add a pattern's words to the vocabulary."""
    VOCABULARY.update(re.findall("[a-z]{2,}", _NOT_WORDS.sub(" ", pattern)))


learn(" ".join(_MACROS.values()))


class Pattern:
    """A regular expression with macros such as <who> and <inches>. It is compiled when it is first needed."""

    def __init__(self, written: str) -> None:
        self._written = written
        learn(written)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """With its macros filled in."""
        return re.compile(_MACRO.sub(lambda macro: _MACROS[macro[1]], self._written))


def values(found: re.Match[str]) -> list[str]:
    """A match's unnamed groups, with dice in capitals and nothing for those left out."""
    named = set(found.re.groupindex.values())
    groups = (each or "" for number, each in enumerate(found.groups(), 1) if number not in named)
    return [re.sub(r"(?<![a-z])d(?=[36])", "D", each) for each in groups]


def at_least(score: str) -> str:
    """A score with its plus."""
    return f"{score.rstrip('+')}+"


def counted(amount: str, noun: str) -> str:
    """So many of a thing, or one if no number is given."""
    return f"1 {noun}" if amount in ("", "1") else f"{amount} {noun}s"


class Grammar(Generic[_Part]):
    """Patterns that each give some parts. A text is read once from the left, by the longest pattern that fits."""

    def __init__(self) -> None:
        self._rules: list[tuple[Pattern, Callable[[re.Match[str]], list[_Part]]]] = []

    def add(self, pattern: str, build: Callable[[re.Match[str]], list[_Part]]) -> None:
        """Declare what some whole words give. Of two patterns that fit as far, the earlier is used."""
        self._rules.append((Pattern(f"(?:{pattern}) "), build))

    def scan(self, text: str, at: int = 0) -> Iterator[tuple[int, list[_Part]]]:
        """Each step through a text and where it ends, until no pattern fits."""
        while fits := [(found, build) for pattern, build in self._rules if (found := pattern.regex.match(text, at))]:
            found, build = max(fits, key=lambda fit: fit[0].end())
            at = found.end()
            yield at, build(found)

    def parse(self, text: str) -> tuple[list[_Part], str]:
        """The parts of as much of a text as can be read, and the rest of it."""
        steps = list(self.scan(text))
        return [part for _, parts in steps for part in parts], text[steps[-1][0] if steps else 0 :]
