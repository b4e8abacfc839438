"""The weapon that a player means by a name."""

from typing import TypeVar

from wartable.armies.unit_names import best_fits
from wartable.errors import BadInputError, unknown

_Mode = TypeVar("_Mode")


def modes_named(typed: str, named: dict[str, set[_Mode]], kind: str) -> set[_Mode]:
    """A name may fit a weapon and its modes, but not two weapons."""
    if not named:
        raise BadInputError(f"The attacker has no {kind}, so it cannot use '{typed}'.")
    fits = [list(named)[each] for each in best_fits(typed, list(named))]
    if not fits:
        raise unknown(kind, typed, named)
    found = {mode for name in fits for mode in named[name]}
    if not any(named[name] == found for name in fits):
        raise BadInputError(f"'{typed}' could be any of: {', '.join(fits)}. Name one.")
    return found
