"""The names that people type: of campaigns, sides, commanders and characters."""

from collections.abc import Iterable

from wartable.errors import BadInputError
from wartable.typography import folded

LONGEST_NAME = 80


def check_name(name: str, of: str) -> None:
    """Raise BadInputError unless a name is one short line."""
    if not name.strip():
        raise BadInputError(f"Give the name of {of}.")
    if len(name) > LONGEST_NAME or name.splitlines() != [name]:
        raise BadInputError(f"The name of {of} must be one line of at most {LONGEST_NAME} characters.")


def check_names(names: Iterable[str], of: str) -> None:
    """The same for several, no two of which may be alike."""
    seen: set[str] = set()
    for name in names:
        check_name(name, f"each {of}")
        if folded(name) in seen:
            raise BadInputError(f"More than one {of} is called '{name}'. Give each a name of its own.")
        seen.add(folded(name))
