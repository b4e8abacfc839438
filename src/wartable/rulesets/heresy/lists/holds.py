"""What a profile says of the room inside a Transport. Catalogues put it in prose."""

import re
from collections.abc import Mapping

from wartable.errors import BadInputError

_FACINGS = {"Front": r"\bfront\b", "Side": r"\b(?:sides?|left|right)\b", "Rear": r"\b(?:rear|back)\b"}
_ALL_ROUND = re.compile(r"\b(?:all|any|every|entire|whole)\b", re.IGNORECASE)


def capacity(row: Mapping[str, str]) -> int:
    """The number at the start of the Capacity column. An asterisk points to a rule that says what it carries."""
    text = row.get("Capacity", "-")
    if match := re.match(r"\d{1,3}\b", text):
        return int(match[0])
    if text.casefold() in ("", "-", "n/a", "none") or text.startswith("*"):
        return 0
    raise BadInputError(f"Capacity: '{text}' is not a number of models, or \"-\".")


def access(row: Mapping[str, str]) -> tuple[str, ...]:
    """The column headings of the facings named in the Access column, or after a Building's Capacity."""
    text = f"{row.get('Access', '')} {row.get('Capacity', '')}"
    named = tuple(facing for facing, words in _FACINGS.items() if re.search(words, text, re.IGNORECASE))
    return named or (tuple(_FACINGS) if _ALL_ROUND.search(text) else ())
