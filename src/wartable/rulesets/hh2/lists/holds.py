"""What a profile says of the room inside a Transport or a Building. Catalogues put it in prose."""

import re
from collections.abc import Iterable, Mapping

from wartable.armies.army import Printed
from wartable.errors import BadInputError
from wartable.rulesets.hh2.profiles import USUAL_ACCESS, Stat

_FACINGS = {Stat.FRONT: r"\bfront\b", Stat.SIDE: r"\b(?:sides?|left|right)\b", Stat.REAR: r"\b(?:rear|back)\b"}
_ALL_ROUND = re.compile(r"\b(?:all|any|every|entire|whole)\b", re.IGNORECASE)
_FIRE_POINT = re.compile(r"Fire Points? ?\([^)]*?(\d{1,2})\)", re.IGNORECASE)
_SIZES = {"Small": (4, 6), "Medium": (6, 12), "Large": (8, 20)}


def with_size(profile: Printed, sub_types: Iterable[str]) -> Printed:
    """A Building's profile, with the Hull Points and Capacity of its size wherever it gives none."""
    size, given = next((_SIZES[each] for each in sub_types if each in _SIZES), ()), set(map(str.casefold, profile))
    usual = zip(("HP", "Capacity"), size, strict=False)
    return {**profile, **{column: value for column, value in usual if column.casefold() not in given}}


def capacity(row: Mapping[str, str]) -> int:
    """The number at the start of the Capacity column. An asterisk points to a rule that says what it carries."""
    text = row.get("Capacity", "-")
    if match := re.match(r"\d{1,3}\b", text):
        return int(match[0])
    if text.casefold() in ("", "-", "n/a", "none") or text.startswith("*"):
        return 0
    raise BadInputError(f"Capacity: '{text}' is not a number of models, or \"-\".")


def access(row: Mapping[str, str]) -> tuple[Stat, ...]:
    """The facings named in the Access column, or after a Building's Capacity."""
    text = f"{row.get('Access', '')} {row.get('Capacity', '')}"
    named = tuple(facing for facing, words in _FACINGS.items() if re.search(words, text, re.IGNORECASE))
    return named or (tuple(_FACINGS) if _ALL_ROUND.search(text) else USUAL_ACCESS)


def fires_only_ahead(row: Mapping[str, str]) -> bool:
    """Whether every entry in the Fire Points column is for the front arc."""
    entries = [match[0] for match in _FIRE_POINT.finditer(row.get("Fire Points", ""))]
    return bool(entries) and all(re.search(r"\(front\W+\d", entry, re.IGNORECASE) for entry in entries)


def fire_points(row: Mapping[str, str]) -> int:
    """A plain number of models, or the sum of those in entries such as 'Fire Point (Front 4)'."""
    text = row.get("Fire Points", "")
    return int(text) if re.fullmatch(r"\d{1,2}", text) else sum(map(int, _FIRE_POINT.findall(text)))
