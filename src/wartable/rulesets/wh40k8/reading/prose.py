"""Reads a boiled-down text as abilities that are always there."""

from wartable.rulesets.wh40k8.phrases.composed import NOBODY
from wartable.rulesets.wh40k8.reading import grammar  # noqa: F401
from wartable.rulesets.wh40k8.reading.clauses import UnreadableError, clauses
from wartable.rulesets.wh40k8.reading.parts import GRAMMAR, Link, Needs, Part
from wartable.rulesets.wh40k8.reading.phrasing import Bearer, write
from wartable.rulesets.wh40k8.reading.stock import read_stock


def read_prose(text: str, bearer: Bearer) -> str | None:
    """The phrases that say all that a text does, if there are any."""
    parts = _parts(text)
    if parts is None:
        return None
    try:
        found = list(clauses([part for part in parts if not isinstance(part, Needs)]))
        written = "; ".join(dict.fromkeys(each for clause in found for each in write(clause, bearer)))
    except UnreadableError:
        return None
    is_whole = all(part.phrase in written or part.phrase in text for part in parts if isinstance(part, Needs))
    return (written or NOBODY) if found and is_whole else None


def _parts(text: str) -> list[Part] | None:
    """Each sentence is a stock one or is read by the grammar, whose patterns may run on into the next."""
    parts: list[Part] = []
    at = 0
    while at < len(text):
        stop = text.index(". ", at)
        stock = read_stock(text[at:stop])
        sentence = (stop + 2, [*stock, Link.STOP]) if stock else _sentence(text, at)
        if sentence is None:
            return None
        at = sentence[0]
        parts += sentence[1]
    return parts


def _sentence(text: str, at: int) -> tuple[int, list[Part]] | None:
    parts: list[Part] = []
    for end, step in GRAMMAR.scan(text, at):
        parts += step
        if Link.STOP in step:
            return end, parts
    return None
