"""The names of special rules, in the one form under which they are looked up and listed."""

import re
from collections.abc import Iterable

from wartable.effects.rulebook import spelling
from wartable.table import templates
from wartable.typography import plain

_BLASTS = {
    "": templates.SMALL_BLAST,
    "small": templates.SMALL_BLAST,
    "large": templates.LARGE_BLAST,
    "massive": templates.MASSIVE_BLAST,
    "apocalyptic": templates.APOCALYPTIC_BLAST,
}
_SIZE = r' ?(?:\((\d+) ?"?\))? ?'
_BLAST = re.compile(rf"({'|'.join(_BLASTS)}){_SIZE}blast{_SIZE}", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?:,|\.(?!\d))(?![^(]*\))|(?<=\)) (?!blast\b)(?=[a-z])", re.IGNORECASE)
"""A comma or full stop outside brackets, or the gap where one is missing after a bracket."""


def rule_name(written: str) -> str:
    """A rule without footnote marks or stray spaces, its argument in brackets: 'Brutal (2)', 'Blast (5")'."""
    name = plain(written).strip("*^†‡ ")
    name = re.sub(r" ?\( ?", " (", name).replace(" )", ")")
    name = re.sub(r"(?<=\w)- (?=\w)", "-", name)
    name = re.sub(r"(?<=[a-z]) (\d\+?)$", r" (\1)", name)
    if blast := _BLAST.fullmatch(name):
        return f'Blast ({float(blast[2] or blast[3] or _BLASTS[blast[1].lower()]):g}")'
    return name.strip()


def listed(column: str) -> list[str]:
    """The items of a weapon's Type column, as written."""
    return [item.strip() for item in _SEPARATOR.split(plain(column)) if item.strip()]


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Rules' names in their usual form and their first order, once each however they are spelt."""
    first: dict[str, str] = {}
    for name in map(rule_name, names):
        first.setdefault(spelling(name), name)
    return tuple(name for name in first.values() if name)
