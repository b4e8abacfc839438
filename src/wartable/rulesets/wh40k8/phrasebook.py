"""The language of abilities: `Name = phrase, qualifier, qualifier; phrase`. The name and qualifiers are optional."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from wartable.effects.conditions import Condition, all_of
from wartable.effects.rulebook import Rulebook, RuleEffect, name_and_argument, spelling
from wartable.effects.vocabulary import Aura, Effect, Effects
from wartable.errors import did_you_mean
from wartable.rulesets.wh40k8.respelling import respaced, respelt
from wartable.typography import plain

NAMING = " = "
LACKS = "Lacks"
"""The phrase that names a part of an ability that has no effect. The rest works."""

Qualify: TypeAlias = Callable[[Effect], Effect | None]
"""Narrows an effect, or carries it to others. It gives None for an effect that it makes no sense of."""
_Qualifier: TypeAlias = Callable[..., Qualify | None]


class Ability(NamedTuple):
    """An ability as written, in its two parts."""

    name: str
    reading: str


@lru_cache(maxsize=8192)
def split_ability(written: str) -> Ability:
    """An ability's name and its reading. One with no name of its own is called by its reading."""
    depth = 0
    for at in reversed(range(len(written))):  # from the right, since a name's brackets need not pair
        depth += (written[at] == ")") - (written[at] == "(")
        if not depth and written[at] == NAMING.strip():
            reading = written[at + 1 :].strip()
            return Ability(written[:at].strip() or reading, reading)
    return Ability(written.strip(), written.strip())


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The parts of a text between those of its separators that are not in brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        parts[-1] += character
        if not depth and parts[-1].endswith(separator):
            parts[-1:] = parts[-1].removesuffix(separator), ""
    return [" ".join(part.split()) for part in parts]


def clauses(written: str) -> list[list[str]]:
    """Each of an ability's phrases, followed by its qualifiers."""
    parts = split_outside_brackets(plain(split_ability(written).reading), ";")
    return [split_outside_brackets(part, ",") for part in parts]


def only_when(condition: Condition) -> Qualify:
    """What a qualifier does if it is a condition on whoever feels the effect."""

    def narrow(effect: Effect) -> Effect:
        if isinstance(effect, Aura):
            return replace(effect, gives=replace(effect.gives, when=all_of(effect.gives.when, condition)))
        return replace(effect, when=all_of(effect.when, condition))

    return narrow


class Phrasebook:
    """Reads abilities. One that is not understood in every part has no effect at all."""

    def __init__(self, phrases: Rulebook) -> None:
        self._phrases = phrases
        self._qualifiers: list[tuple[re.Pattern[str], _Qualifier]] = []
        self.examples: list[str] = []
        """Qualifiers to suggest in place of one that is misspelt."""
        self._read: dict[str, tuple[RuleEffect, ...] | None] = {}

    def qualifier(self, pattern: str, *examples: str) -> Callable[[_Qualifier], _Qualifier]:
        """Declare a qualifier as a function of its pattern's groups. It returns None if they make no sense."""

        def register(declare: _Qualifier) -> _Qualifier:
            self._qualifiers.append((re.compile(pattern, re.IGNORECASE), declare))
            self.examples += examples
            return declare

        return register

    def effects(self, written: str) -> tuple[RuleEffect, ...]:
        """The effects of an ability or a status. Each has the ability's name as its `rule`."""
        return self._understood(written) or ()

    def is_understood(self, written: str) -> bool:
        """Whether an ability's phrases take effect, although it may lack a part."""
        return self._understood(written) is not None

    def is_applied(self, written: str) -> bool:
        """Whether all of an ability takes effect."""
        phrases = (phrase for phrase, *_ in self._clauses(written))
        return self.is_understood(written) and all(map(self._phrases.is_applied, phrases))

    def reads_as(self, reading: str) -> Effects | None:
        """The effects of some phrases, for the declaration of another that stands for them."""
        return [each.effect for each in self.effects(reading)] if self.is_applied(reading) else None

    def why_not(self, written: str) -> str | None:
        """A sentence on the first part of an ability that keeps it from being applied; None if it is applied."""
        return next(filter(None, (self._fault_in(*clause) for clause in self._clauses(written))), None)

    def _clauses(self, written: str) -> Iterator[list[str]]:
        """An ability's clauses, with each phrase respelt if only that makes it a known one."""
        knows = self._phrases.knows
        for phrase, *qualifiers in clauses(written):
            yield [usual if not knows(phrase) and knows(usual := respelt(phrase)) else phrase, *qualifiers]

    def _fault_in(self, phrase: str, *qualifiers: str) -> str | None:
        name, argument = name_and_argument(phrase)
        if not self._phrases.knows(phrase):
            if spelling(name) not in map(spelling, self._phrases.names):
                return f"'{name}' is not a known phrase.{did_you_mean(name, self._phrases.names)}"
            return f"'{name}' does not take '{argument}'." if argument else f"'{name}' needs a value in brackets."
        if spelling(name) == spelling(LACKS):
            return f"it lacks {argument}"
        if not self._phrases.is_applied(phrase):
            return f"'{name}' lacks {self._phrases.lacks(phrase) or 'one of its parts'}."
        for count, each in enumerate(qualifiers, start=1):
            if self._qualify(each) is None:
                return f"'{each}' is not a known qualifier.{did_you_mean(each, self.examples)}"
            if None in self._clause(phrase, phrase, *qualifiers[:count]):
                return f"'{each}' cannot be said of '{name}'."
        return None

    def _understood(self, written: str) -> tuple[RuleEffect, ...] | None:
        if written not in self._read:
            found = [each for clause in self._clauses(written) for each in self._clause(written, *clause)]
            self._read[written] = None if None in found else tuple(filter(None, found))
        return self._read[written]

    def _clause(self, written: str, phrase: str, *qualifiers: str) -> Iterator[RuleEffect | None]:
        """A clause's effects, with None for any part that is not understood."""
        steps = [self._qualify(each) for each in qualifiers]
        if not self._phrases.knows(phrase) or None in steps:
            yield None
            return
        name, reading = split_ability(written)
        for each in self._phrases.effects(phrase):
            effect: Effect | None = each.effect
            for step in filter(None, steps):
                effect = effect and step(effect)
            # The abilities in a bundle keep their own names, so that none adds up with a second copy of itself.
            names = (name, name) if name != reading and each.written == phrase else (each.rule, each.written)
            yield RuleEffect(effect, *names) if effect else None

    def _qualify(self, written: str) -> Qualify | None:
        forms = dict.fromkeys((written, respaced(written)))
        matches = ((each.fullmatch(form), declare) for form in forms for each, declare in self._qualifiers)
        found = (declare(*match.groups()) for match, declare in matches if match)
        return next(filter(None, found), None)
