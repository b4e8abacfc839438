"""Saying where in an army list an error lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from wartable.errors import BadInputError


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a place, such as a file or a unit, at the front of the message of any bad input found inside."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place}: {error}") from error
