"""The errors that wartable raises on purpose."""

from collections.abc import Iterable

from rapidfuzz import process, utils


class WartableError(Exception):
    """The base of every error whose message is meant for a player."""


class BadInputError(WartableError):
    """A file, name or value that cannot be used. The message names the cause and the way out."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, naming the choice nearest to a misspelt word; empty if none is near."""
    match = process.extractOne(word, list(choices), processor=utils.default_process, score_cutoff=75)
    return f" Did you mean '{match[0]}'?" if match else ""


def unknown(what: str, word: str, choices: Iterable[str]) -> BadInputError:
    """The error for a name that is not among a short list of choices."""
    names = list(choices)
    return BadInputError(f"There is no {what} '{word}'.{did_you_mean(word, names)} Choose from: {', '.join(names)}.")
