"""CSV files that a spreadsheet opens as they are."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

Cell: TypeAlias = str | float | None
_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """The content of a file in which no text is taken for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file for UTF-8 only if it has the byte order mark


def _cell(value: Cell) -> Cell:
    if isinstance(value, str):
        return f"'{value}" if unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_SIGNS) else value
    return round(value, 2) if isinstance(value, float) else value
