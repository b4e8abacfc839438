"""Rows and names as lists print them, with their stray marks and spellings."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from wartable.armies import limits
from wartable.armies.army import Printed
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, did_you_mean
from wartable.typography import plain


def printed(row: Mapping[str, Any]) -> Printed:
    """A row of values under their column headings."""
    for column, value in row.items():
        if type(value) not in (int, float, str) or (isinstance(value, float) and not math.isfinite(value)):
            raise BadInputError(f"'{column}' must be a number or text in quotes, not {value!r}.")
        if not isinstance(value, str) and abs(value) > limits.MOST_POINTS_FOR_A_UNIT:
            raise BadInputError(f"'{column}' is {value}, which is too large for a profile. Check the number.")
    return dict(row)


def columns(row: Printed, required: Collection[str], optional: Collection[str] = ()) -> dict[str, str]:
    """A row's values as plain text, under the given headings, which the row may have in any letter case."""
    headings = {spelling(heading): heading for heading in (*required, *optional)}
    values: dict[str, str] = {}
    for written, value in row.items():
        heading = headings.get(spelling(written))
        if heading is None:
            # Any word with an I in it would be near enough to the heading I.
            hint = did_you_mean(written, (each for each in headings.values() if len(each) > 1))
            raise BadInputError(f"there is no column '{written}'.{hint} Choose from: {', '.join(headings.values())}.")
        if heading in values:
            raise BadInputError(f"{heading} is given twice. Remove one.")
        values[heading] = plain(value)
    if missing := [heading for heading in required if heading not in values]:
        raise BadInputError(f'the profile lacks {", ".join(missing)}. Give every column, with "-" for a dash.')
    return values


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether a text contains one of some names, however it spells them."""
    written = spelling(text)
    return any(spelling(name) in written for name in names)
