"""What the names of a roster's upgrades say of how many there are, and of who has them."""

import re

from wartable.armies.printed import mentions
from wartable.effects.rulebook import spelling

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_COUNT = re.compile(
    rf"(?:(?P<digits>\d\d?) ?x? |(?P<word>{'|'.join(_NUMBERS)}) )?(?P<pair>(?:a )?pairs? of )?", re.IGNORECASE
)
_JOINER = re.compile(r" (?:and|&|\+|with|w/) ?(?<=[ /])", re.IGNORECASE)
_ONE_BEARER = re.compile(r"vexill|standard|banner|\bicon\b|vox|augury|auspex|scanner", re.IGNORECASE)
_OFFER = re.compile(r"\b(?:the|any) (?P<to>\w[\w -]{0,40}?) may\b", re.IGNORECASE)
_COMBI_PART = re.compile(r"\((?:primary|secondary)\)", re.IGNORECASE)


def leading_count(name: str) -> int | None:
    """The number that a name begins with: '2x', 'Two', 'A pair of'."""
    match = _COUNT.match(name)
    if not match or not match[0]:
        return None
    return (int(match["digits"] or 0) or _NUMBERS[(match["word"] or "one").lower()]) * (2 if match["pair"] else 1)


def lists_several(name: str) -> bool:
    """Whether a name joins several things: 'Battle cannon with in-built heavy stubber'."""
    return _JOINER.search(name) is not None


def phrase_about(weapon: str, name: str) -> str:
    """The part of a name that speaks of one of the weapons that it lists; all of it, if no part does."""
    return next((each for each in reversed(_JOINER.split(name)) if spelling(weapon) in spelling(each)), name)


def has_one_bearer(wargear: str) -> bool:
    """Whether a single model carries something that is listed for a whole unit."""
    return _ONE_BEARER.search(wargear) is not None


def is_offered_to(model: str, heading: str) -> bool:
    """Whether a heading, such as 'The Sergeant may take', names a model."""
    offer = _OFFER.search(heading)
    return bool(offer and mentions(model, [offer["to"]]))


def is_combi_part(weapon: str) -> bool:
    """Whether a weapon is the primary or the secondary of a combi-weapon."""
    return _COMBI_PART.search(weapon) is not None
