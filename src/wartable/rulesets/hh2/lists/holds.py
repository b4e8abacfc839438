"""What a profile says of the size and the Fire Points of a Building. Catalogues put it in prose."""

import re
from collections.abc import Iterable, Mapping

from wartable.armies.army import Printed

_FIRE_POINT = re.compile(r"Fire Points? ?\([^)]*?(\d{1,2})\)", re.IGNORECASE)
_SIZES = {"Small": (4, 6), "Medium": (6, 12), "Large": (8, 20)}


def with_size(profile: Printed, sub_types: Iterable[str]) -> Printed:
    """A Building's profile, with the Hull Points and Capacity of its size wherever it gives none."""
    size, given = next((_SIZES[each] for each in sub_types if each in _SIZES), ()), set(map(str.casefold, profile))
    usual = zip(("HP", "Capacity"), size, strict=False)
    return {**profile, **{column: value for column, value in usual if column.casefold() not in given}}


def fires_only_ahead(row: Mapping[str, str]) -> bool:
    """Whether every entry in the Fire Points column is for the front arc."""
    entries = [match[0] for match in _FIRE_POINT.finditer(row.get("Fire Points", ""))]
    return bool(entries) and all(re.search(r"\(front\W+\d", entry, re.IGNORECASE) for entry in entries)


def fire_points(row: Mapping[str, str]) -> int:
    """A plain number of models, or the sum of those in entries such as 'Fire Point (Front 4)'."""
    text = row.get("Fire Points", "")
    return int(text) if re.fullmatch(r"\d{1,2}", text) else sum(map(int, _FIRE_POINT.findall(text)))
