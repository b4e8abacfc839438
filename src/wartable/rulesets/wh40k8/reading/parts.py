"""The parts that sentences are made of, and how the words for each are declared."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from wartable.rulesets.wh40k8.reading.patterns import Grammar, values


class Sort(Enum):
    """What an effect bears on, which decides who can have it and what its conditions mean."""

    ATTACK = auto()
    """The attacks of a model, or of one weapon."""
    WEAPON = auto()
    """Only a weapon can have it."""
    DEFENCE = auto()
    MODEL = auto()


@dataclass(frozen=True)
class Says:
    """An effect."""

    phrases: tuple[str, ...]
    sort: Sort


@dataclass(frozen=True)
class OnRoll:
    """The roll that sets off a clause's outcomes: the phrase, and the start of its argument."""

    phrase: str
    score: str


@dataclass(frozen=True)
class Outcome:
    """What a roll sets off, and the phrase that it is when no roll is named, if there is one."""

    words: str
    alone: str | None = None


@dataclass(frozen=True)
class Who:
    """Whoever has the effect, in the words that were matched."""

    words: str


@dataclass(frozen=True)
class Whom:
    """Whoever is attacked, or with `negated` whoever is not."""

    words: str
    negated: bool = False


@dataclass(frozen=True)
class Reach:
    """How near the bearer they must be, and the words for the bearer."""

    inches: str
    source: str
    by_unit: bool = False
    """Whether it is said that one model in reach is enough for its whole unit."""


@dataclass(frozen=True)
class When:
    """A condition, as a qualifier."""

    qualifier: str


@dataclass(frozen=True)
class Needs:
    """Words that make sense only in an ability whose reading, or whose text, has something in it."""

    phrase: str


WITH_A_PAIR = "with a pair"
"""A condition that is no qualifier: it is settled by the model's wargear."""


class Link(Enum):
    """Words that tie clauses together."""

    AND = auto()
    BUT = auto()
    OTHERWISE = auto()
    """For the targets that the clause before left out."""
    OPPONENT = auto()
    """It is the other player who rolls."""
    STOP = auto()


Part: TypeAlias = Says | OnRoll | Outcome | Who | Whom | Reach | When | Needs | Link


GRAMMAR = Grammar[Part]()
_Build: TypeAlias = Callable[..., list[Part]]


def rule(pattern: str) -> Callable[[_Build], _Build]:
    """Declare parts as a function of a pattern's groups. Its <who> and <whom> are added to them."""

    def register(build: _Build) -> _Build:
        def with_subjects(found: re.Match[str]) -> list[Part]:
            named = found.groupdict()
            subjects = [kind(words) for kind, name in ((Who, "who"), (Whom, "whom")) if (words := named.get(name))]
            return [*subjects, *build(*values(found))]

        GRAMMAR.add(pattern, with_subjects)
        return build

    return register


def means(pattern: str, *parts: Part) -> None:
    """Declare words that always give the same parts, or none."""
    rule(pattern)(lambda *_: list(parts))


def effect(sort: Sort, pattern: str, *phrases: str) -> None:
    """Declare an effect. Its phrases are filled in with the pattern's groups."""
    rule(pattern)(lambda *groups: [Says(tuple(each.format(*groups) for each in phrases), sort)])


def condition(pattern: str, *qualifiers: str) -> None:
    """Declare a condition. Its qualifiers are filled in with the pattern's groups."""
    rule(pattern)(lambda *groups: [When(each.format(*groups)) for each in qualifiers])
