"""Rows and names as lists print them, with their stray marks and spellings."""

from collections.abc import Collection, Iterable

from wartable.armies.army import Printed
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, did_you_mean
from wartable.typography import plain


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
