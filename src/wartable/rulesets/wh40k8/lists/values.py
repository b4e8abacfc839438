"""Single values of a profile, read as a datasheet prints them."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, process

from wartable.dice import Dice
from wartable.errors import BadInputError, did_you_mean
from wartable.rulesets.wh40k8.profiles import Strength, WeaponType

DASH, STAR = "-", "*"
LARGEST = 200
"""No value on a datasheet is above this, even on average."""
_SPAN = re.compile(r'(?:(?P<least>\d{1,3})"?-)?(?P<most>[\dd+]+)"?\*?')
_RANGE = re.compile(r'(?:upto|<|(?:morethan|>)?(?P<least>\d{1,3})"?-)?(?P<most>\d{1,3})"?')
_SAVES = re.compile(r"(?:\+?(?P<armour>[2-7])\+?\*?|-)?(?:(?:^|/)(?P<invulnerable>[2-6])\+\+\*?)?")
_MODIFIED_STRENGTH = re.compile(r"(?:user|s)?(?:(?P<add>[+-]\d{1,2})|x(?P<times>\d))?|(?P<times_first>\d)x")
_TYPE = re.compile(r"(?P<type>[a-z-]+?)(?P<shots>(?:\d|d[36])[\dd+]*|\*)?")
_TYPES = {each.casefold().replace(" ", ""): each for each in WeaponType}


class Saves(NamedTuple):
    """The rolls that a model's saves need."""

    armour: int | None
    invulnerable: int | None


def amount(text: str) -> Dice:
    """A number or a roll."""
    dice = Dice.parse(text)
    if dice.sides == 66 or not 0 <= dice.mean <= LARGEST:
        raise BadInputError(f"'{text}' is not a number or a roll from 0 to {LARGEST}.")
    return dice


def characteristic(text: str) -> Dice | None:
    """A number or a roll, or None for a dash. An asterisk after it only points to one of the model's abilities."""
    return None if text == DASH else amount(text.rstrip(STAR))


def move(text: str) -> tuple[int, Dice | None]:
    """The least and the most that a model moves: 6, 2D6", 20"-50" or a dash."""
    if text == DASH:
        return 0, None
    if match := _SPAN.fullmatch(_squeezed(text)):
        least, most = int(match["least"] or 0), amount(match["most"])
        if least <= most.mean:
            return least, most
    raise BadInputError(f'\'{text}\' is not a Move such as 6, "2D6", "20-50" or "-".')


def skill(text: str) -> int | None:
    """The roll that a Weapon Skill or Ballistic Skill needs, or None for a dash."""
    if text == DASH:
        return None
    if match := re.fullmatch(r"\+?([1-7])\+?\*?", _squeezed(text)):
        return int(match[1])
    raise BadInputError(f'\'{text}\' is not a roll such as "3+", or "-".')


def saves(text: str) -> Saves:
    """A Save column: 3+, 2+/5++, 5++ or a dash."""
    match = _SAVES.fullmatch(_squeezed(text))
    if match is None:
        raise BadInputError(f'\'{text}\' is not a save from "2+" to "7+", or "-".')
    return Saves(*(int(roll) if roll else None for roll in match.groups()))


def invulnerable_save(text: str) -> int | None:
    """An Inv column: 4+, 4++ or a dash."""
    if match := re.fullmatch(r"\+?([2-6])\+{0,2}|-?", _squeezed(text)):
        return int(match[1]) if match[1] else None
    raise BadInputError(f'\'{text}\' is not a save from "2+" to "6+", or "-".')


def least_wounds(text: str) -> int:
    """The fewest Wounds in a band of a damage track: 7-13+, 20+ or 1."""
    if match := re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?\+?", _squeezed(text)):
        return min(int(each) for each in match.groups() if each)
    raise BadInputError(f'\'{text}\' is not a band of Wounds such as "6-10" or "20+".')


def weapon_range(text: str) -> tuple[int, int]:
    """How near and how far a weapon shoots: 24, 12"-48", or 0 and 0 for Melee or a dash."""
    written = _squeezed(text)
    if written in (DASH, "melee"):
        return 0, 0
    match = _RANGE.fullmatch(written)
    if match and (least := int(match["least"] or 0)) < (most := int(match["most"])):
        return least, most
    raise BadInputError(f'\'{text}\' is not a range such as 24, "12-48" or "Melee".')


def weapon_type(text: str) -> tuple[WeaponType, Dice | None]:
    """A weapon's type and its shots, which are None for an asterisk. Catalogues' slips such as 'Assualt' are read."""
    match = _TYPE.fullmatch(_squeezed(text))
    nearest = match and process.extractOne(match["type"], list(_TYPES), scorer=fuzz.ratio, score_cutoff=85)
    if not match or not nearest or (_TYPES[nearest[0]] is WeaponType.MELEE) == bool(match["shots"]):
        shooting = ", ".join(each for each in WeaponType if each is not WeaponType.MELEE)
        hint = did_you_mean(match["type"], WeaponType) if match and not nearest else ""
        raise BadInputError(f'\'{text}\' is not "Melee", or one of {shooting} with its shots, as in "Heavy D6".{hint}')
    return _TYPES[nearest[0]], None if match["shots"] == STAR else amount(match["shots"] or "1")


def respelt_type(text: str) -> str:
    """How a Type that can be read only as a slip should have been written; empty for any other."""
    match = _TYPE.fullmatch(_squeezed(text))
    if not match or match["type"].replace("-", "") in _TYPES:
        return ""
    try:
        return f"{weapon_type(text)[0]} {(match['shots'] or '').upper()}".strip()
    except BadInputError:
        return ""


def strength(text: str) -> Strength:
    """A weapon's Strength: 4, 2D6, User, +1 or x2."""
    written = _squeezed(text)
    if written and (match := _MODIFIED_STRENGTH.fullmatch(written)):
        return Strength(times=int(match["times"] or match["times_first"] or 1), add=int(match["add"] or 0))
    if re.fullmatch(r"[\dd][\dd+]*\*?", written):
        return Strength(fixed=amount(written.rstrip(STAR)))
    raise BadInputError(f'\'{text}\' is not a Strength such as 4, "2D6", "User", "+1" or "x2".')


def damage(text: str) -> Dice:
    """A weapon's Damage. An asterisk after it only points to one of its abilities."""
    return amount(text.rstrip(STAR))


def armour_penetration(text: str) -> int:
    """A weapon's AP: 0, a dash, or a number below 0."""
    if re.fullmatch(r"0|-[0-6]?", written := _squeezed(text)):
        return 0 if written == DASH else int(written)
    raise BadInputError(f"'{text}' is not a number from 0 down to -6.")


def _squeezed(text: str) -> str:
    return text.casefold().replace(" ", "")
