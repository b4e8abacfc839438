"""The errors that wartable raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rapidfuzz import process, utils
from rapidfuzz.distance import OSA


class WartableError(Exception):
    """The base of every error whose message is meant for a player."""


class BadInputError(WartableError):
    """A file, name or value that cannot be used. The message names the cause and the way out."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put a place, such as a file or a unit, before the message of any bad input found inside."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place}: {error}") from error


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, naming the choice nearest to a misspelt word; empty if none is near."""
    match = process.extractOne(word, list(choices), processor=utils.default_process, score_cutoff=75)
    return f" Did you mean '{match[0]}'?" if match else ""


def slip_for(word: str, choices: Iterable[str]) -> str:
    """The same sentence where any word may be given, and so only for one that is a letter or two from a choice."""
    match = process.extractOne(word, list(choices), scorer=OSA.distance, processor=utils.default_process)
    is_near = match is not None and 0 < match[1] <= min(2, (len(word) + 5) // 10)
    return f"Did you mean '{match[0]}'?" if match and is_near else ""


def unknown(what: str, word: str, choices: Iterable[str]) -> BadInputError:
    """The error for a name that is not among a short list of choices."""
    names = list(choices)
    return BadInputError(f"There is no {what} '{word}'.{did_you_mean(word, names)} Choose from: {', '.join(names)}.")
