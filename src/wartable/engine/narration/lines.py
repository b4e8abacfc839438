"""The lines of a report, and the phrases from which they are made."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct


class Kind(StrEnum):
    """A line's place in the report."""

    TITLE = "title"
    PREFACE = "preface"
    ROUND = "round"
    PHASE = "phase"
    ACTION = "action"
    """Something that a unit or a player sets out to do."""
    STEP = "step"
    """A part of the action above it, such as one weapon's attacks."""
    DETAIL = "detail"
    """Dice and casualties."""
    SCORE = "score"
    RESULT = "result"


class Tone(StrEnum):
    """What some words are, so that they can be set apart."""

    PLAIN = "plain"
    NAME = "name"
    RULE = "rule"
    DIE = "die"
    """A die that counts: it passed, or it is part of a total."""
    FAILED_DIE = "failed-die"
    LOSS = "loss"


class Span(Struct, frozen=True, omit_defaults=True):
    """Words in one tone. A name says whose it is."""

    text: str
    tone: Tone = Tone.PLAIN
    player: int | None = None
    unit: int | None = None


Phrase: TypeAlias = tuple[Span, ...]


class Line(Struct, frozen=True, omit_defaults=True):
    """One line of the report."""

    kind: Kind
    spans: Phrase
    events: tuple[int, ...]
    """The indices of the events that it tells of."""
    player: int | None = None

    @property
    def text(self) -> str:
        """Its words alone."""
        return "".join(span.text for span in self.spans)


def say(*parts: str | Span | Phrase) -> Phrase:
    """Words and phrases, one after another."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, tuple):
            spans += part
        elif part:
            spans.append(Span(part) if isinstance(part, str) else part)
    return tuple(spans)


def joined(parts: Iterable[str | Span | Phrase], between: str = ", ") -> Phrase:
    """Phrases with the same words between each and the next."""
    return say(*(piece for index, part in enumerate(parts) for piece in (between if index else "", part)))


def listed(parts: Iterable[str | Span | Phrase]) -> Phrase:
    """Phrases as a list in a sentence: 'a, b and c'."""
    items = list(parts)
    return say(joined(items[:-1]), " and ", items[-1]) if len(items) > 1 else say(*items)


def cited(*rules: str) -> Phrase:
    """The rules behind a result, each once, to follow it in brackets."""
    names = ", ".join(dict.fromkeys(rule for rule in rules if rule))
    return say(" ", Span(f"[{names}]", Tone.RULE)) if names else ()


def counted(count: int, thing: str) -> str:
    """So many things: '1 shot', '2 shots'."""
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def inches(length: float) -> str:
    """A length, to a tenth of an inch."""
    return f'{round(length, 1):g}"'


def capitalised(words: str) -> str:
    """Words with a capital at the start, and the rest as it was."""
    return words[:1].upper() + words[1:]
