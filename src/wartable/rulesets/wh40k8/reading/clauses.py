"""Puts the parts of a text together: each effect with whoever has it, its target and its conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from wartable.rulesets.wh40k8.reading.parts import Link, OnRoll, Outcome, Part, Reach, Says, Sort, When, Who, Whom

_Kind = TypeVar("_Kind")


class UnreadableError(Exception):
    """The words are known, but what they mean together is not."""


@dataclass
class Clause:
    """One or more effects, and all that is said about them."""

    parts: list[Part] = field(default_factory=list)

    def each(self, kind: type[_Kind]) -> list[_Kind]:
        """Its parts of one kind, without repeats."""
        return list(dict.fromkeys(part for part in self.parts if isinstance(part, kind)))

    def only(self, kind: type[_Kind]) -> _Kind | None:
        """Its part of a kind of which it cannot have two."""
        found = self.each(kind)
        if len(found) > 1:
            raise UnreadableError
        return found[0] if found else None

    @property
    def effects(self) -> list[Says]:
        """What it says, with its outcomes made into phrases."""
        roll, outcomes = self.only(OnRoll), self.each(Outcome)
        if roll is None:
            if not all(outcome.alone for outcome in outcomes):
                raise UnreadableError
            return [*self.each(Says), *(Says((each.alone or "",), Sort.ATTACK) for each in outcomes)]
        if self.each(Says) or not outcomes:
            raise UnreadableError
        return [Says(tuple(f"{roll.phrase} ({roll.score}: {each.words})" for each in outcomes), Sort.ATTACK)]


def clauses(parts: Sequence[Part]) -> Iterator[Clause]:
    """The clauses of a text. What stands before a sentence's first effect holds for all of that sentence."""
    previous = Clause()
    for sentence in _split(parts, (Link.STOP,)):
        first = next((at for at, part in enumerate(sentence) if isinstance(part, Says | Outcome)), len(sentence))
        opening = [part for part in sentence[:first] if part not in (Link.AND, Link.BUT)]
        pieces = _split(sentence[first:], (Link.AND, Link.BUT))
        if opening and not pieces:
            raise UnreadableError
        _check_scope(pieces, sentence)
        for piece in pieces:
            clause = Clause([*opening, *piece])
            if not clause.effects:
                raise UnreadableError
            _refer_back(clause, previous, is_same_sentence=piece is not pieces[0])
            yield (previous := clause)


def _split(parts: Sequence[Part], links: Sequence[Link]) -> list[list[Part]]:
    pieces: list[list[Part]] = [[]]
    for part in parts:
        if part in links:
            pieces.append([])
        else:
            pieces[-1].append(part)
    return [piece for piece in pieces if piece]


def _check_scope(pieces: list[list[Part]], sentence: list[Part]) -> None:
    """In 'this and that if so', the condition may hold for one effect or for both."""
    narrowed = [any(isinstance(part, When | Whom | Reach) for part in piece) for piece in pieces]
    if Link.AND in sentence and not narrowed[0] and any(narrowed):
        raise UnreadableError


def _refer_back(clause: Clause, previous: Clause, *, is_same_sentence: bool) -> None:
    """Fill in what 'it' and 'otherwise' stand for."""
    if all(who.words == "it" for who in clause.each(Who)):
        if previous.each(Reach) and not is_same_sentence:
            raise UnreadableError
        clause.parts += [*previous.each(Who), *previous.each(Reach)]
    if Link.OTHERWISE in clause.parts:
        target = previous.only(Whom)
        if target is None or previous.each(When) != clause.each(When):
            raise UnreadableError
        clause.parts.append(Whom(target.words, not target.negated))
