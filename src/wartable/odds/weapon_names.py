"""The weapon that a player means by a name."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from wartable.armies.unit_names import best_fits
from wartable.errors import BadInputError, unknown


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Mode = TypeVar("_Mode")
_Line = TypeVar("_Line", bound=_Named)


def modes_asked(
    typed: Sequence[str], modes: set[_Line], weapons: Iterable[tuple[str, Iterable[_Line]]], kind: str
) -> set[_Line]:
    """Those of some modes that a player names, by their own names or their weapons'; all, if they name none."""
    named: dict[str, set[_Line]] = {name: set() for name in sorted(mode.name for mode in modes)}
    for mode in modes:
        named[mode.name].add(mode)
    for name, own in weapons:
        if usable := modes.intersection(own):
            named.setdefault(name, set()).update(usable)
    return {mode for each in typed for mode in modes_named(each, named, kind)} if typed else modes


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
