"""Single values of a profile, read as the rulebook prints them."""

import re
from typing import NamedTuple

from wartable.errors import BadInputError
from wartable.table.templates import Teardrop

_INCHES = r"\d{1,3}(?:\.\d+)?"
_RANGE = re.compile(rf'(?:upto|<|(?:morethan|>)?(?P<least>{_INCHES})"?-)?(?P<most>{_INCHES})"?')


class Range(NamedTuple):
    """How near and how far a weapon can shoot, in inches. A weapon that is not shot has neither."""

    least: float = 0.0
    most: float = 0.0
    template: Teardrop | None = None


def characteristic(text: str) -> int:
    """A model's characteristic. A dash is 0. An asterisk only points to one of the model's rules."""
    if text == "-":
        return 0
    if match := re.fullmatch(r'(\d{1,2}) ?"?\*?', text):
        return int(match[1])
    raise BadInputError(f"'{text}' is not a whole number from 0 to 99, or \"-\".")


def save(text: str) -> int | None:
    """The roll that a save needs, or None for a dash."""
    if text == "-":
        return None
    if match := re.fullmatch(r"\+?([2-6]) ?\+{0,2}", text):
        return int(match[1])
    raise BadInputError(f'\'{text}\' is not a save from "2+" to "6+", or "-".')


def armour_piercing(text: str) -> int | None:
    """A weapon's AP, or None for a dash."""
    if text == "-":
        return None
    if re.fullmatch("[1-6]", text):
        return int(text)
    raise BadInputError(f"'{text}' is not a number from 1 to 6, or \"-\".")


def weapon_range(text: str) -> Range:
    """A weapon's range: 24, 12"-60", Up to 18", Template, Hellstorm, Melee or a dash."""
    written = text.casefold().replace(" ", "")
    if written in ("-", "melee", "bomb"):
        return Range()
    if template := Teardrop.__members__.get(written.upper()):
        return Range(most=template.length, template=template)
    match = _RANGE.fullmatch(written)
    if match and (least := float(match["least"] or 0)) < (most := float(match["most"])):
        return Range(least, most)
    raise BadInputError(f'\'{text}\' is not a range such as 24, "12-60", "Template" or "-".')
