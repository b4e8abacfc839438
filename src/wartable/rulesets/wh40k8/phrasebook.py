"""The language of abilities: `Name = phrase, qualifier, qualifier; phrase`. The name and qualifiers are optional."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from wartable.effects.conditions import Condition, all_of
from wartable.effects.rulebook import Rulebook, RuleEffect
from wartable.effects.vocabulary import Aura, Effect

NAMING = " = "

Qualify: TypeAlias = Callable[[Effect], Effect | None]
"""Narrows an effect, or carries it to others. It gives None for an effect that it makes no sense of."""
_Qualifier: TypeAlias = Callable[..., Qualify | None]


class Ability(NamedTuple):
    """An ability as written, in its two parts."""

    name: str
    reading: str


def split_ability(written: str) -> Ability:
    """An ability's name and its reading. One with no name of its own is called by its reading."""
    name, _, reading = written.rpartition(NAMING)
    return Ability(name.strip() or reading.strip(), reading.strip())


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The parts of a text between those of its separators that are not in round brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character == separator and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [" ".join(part.split()) for part in parts]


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
        self._read: dict[str, tuple[RuleEffect, ...] | None] = {}

    def qualifier(self, pattern: str) -> Callable[[_Qualifier], _Qualifier]:
        """Declare a qualifier as a function of its pattern's groups. It returns None if they make no sense."""

        def register(declare: _Qualifier) -> _Qualifier:
            self._qualifiers.append((re.compile(pattern, re.IGNORECASE), declare))
            return declare

        return register

    def effects(self, written: str) -> tuple[RuleEffect, ...]:
        """The effects of an ability or a status. Each has the ability's name as its `rule`."""
        return self._understood(written) or ()

    def is_applied(self, written: str) -> bool:
        """Whether all of an ability takes effect."""
        phrases = (phrase for phrase, *_ in _clauses(written))
        return self._understood(written) is not None and all(map(self._phrases.is_applied, phrases))

    def _understood(self, written: str) -> tuple[RuleEffect, ...] | None:
        if written not in self._read:
            found = [each for clause in _clauses(written) for each in self._clause(written, *clause)]
            self._read[written] = None if None in found else tuple(filter(None, found))
        return self._read[written]

    def _clause(self, written: str, phrase: str, *qualifiers: str) -> Iterator[RuleEffect | None]:
        """A clause's effects, with None for any part that is not understood."""
        steps = [self._qualify(each) for each in qualifiers]
        if not self._phrases.knows(phrase) or None in steps:
            yield None
            return
        for each in self._phrases.effects(phrase):
            effect: Effect | None = each.effect
            for step in filter(None, steps):
                effect = effect and step(effect)
            name = split_ability(written).name if NAMING in written else each.rule
            yield RuleEffect(effect, name, name if NAMING in written else each.written) if effect else None

    def _qualify(self, written: str) -> Qualify | None:
        found = (declare(*match.groups()) for each, declare in self._qualifiers if (match := each.fullmatch(written)))
        return next(filter(None, found), None)


def _clauses(written: str) -> list[list[str]]:
    clauses = split_outside_brackets(split_ability(written).reading, ";")
    return [split_outside_brackets(clause, ",") for clause in clauses]
