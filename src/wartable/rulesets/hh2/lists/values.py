"""Single values of a profile, read as the rulebook prints them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from wartable.armies.army import Printed
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, did_you_mean
from wartable.rulesets.hh2.profiles import Strength
from wartable.table.templates import Teardrop

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u201c\u201d\u2033", '"')  # curly quotes and the double prime
    | dict.fromkeys("\u2018\u2019\u2032\u00b4", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\N{MULTIPLICATION SIGN}": "x"}
)
_INCHES = r"\d{1,3}(?:\.\d+)?"
_RANGE = re.compile(rf'(?:upto|<|(?:morethan|>)?(?P<least>{_INCHES})"?-)?(?P<most>{_INCHES})"?')
_MODIFIED_STRENGTH = re.compile(r"(?:user|s)?(?:(?P<add>[+-]\d{1,2})|x(?P<times>\d))?|(?P<times_first>\d)x")


class Range(NamedTuple):
    """How near and how far a weapon can shoot, in inches. A weapon that is not shot has neither."""

    least: float = 0.0
    most: float = 0.0
    template: Teardrop | None = None


def plain(value: object) -> str:
    """A value as text, with straight quotes and dashes and no stray spaces."""
    return " ".join(str(value).translate(_PLAIN_MARKS).replace("''", '"').split())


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


def strength(text: str) -> Strength:
    """A weapon's Strength: 4, User, +1, x2 or a dash."""
    written = text.casefold().replace(" ", "")
    if re.fullmatch(r"-|\d{1,2}", written):
        return Strength(fixed=characteristic(written))
    if written and (match := _MODIFIED_STRENGTH.fullmatch(written)):
        return Strength(times=int(match["times"] or match["times_first"] or 1), add=int(match["add"] or 0))
    raise BadInputError(f'\'{text}\' is not a Strength such as 4, "User", "+1" or "x2".')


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
