"""A weapon's Strength, read as the rulebook prints it."""

import re

from wartable.errors import BadInputError
from wartable.rulesets.heresy.lists.values import characteristic
from wartable.rulesets.hh2.profiles import Strength

_MODIFIED_STRENGTH = re.compile(r"(?:user|s)?(?:(?P<add>[+-]\d{1,2})|x(?P<times>\d))?|(?P<times_first>\d)x")


def read_strength(text: str) -> Strength:
    """A weapon's Strength: 4, User, +1, x2 or a dash."""
    written = text.casefold().replace(" ", "")
    if re.fullmatch(r"-|\d{1,2}", written):
        return Strength(fixed=characteristic(written))
    if written and (match := _MODIFIED_STRENGTH.fullmatch(written)):
        return Strength(times=int(match["times"] or match["times_first"] or 1), add=int(match["add"] or 0))
    raise BadInputError(f'\'{text}\' is not a Strength such as 4, "User", "+1" or "x2".')
