"""An army's weapons, line by line. A line that cannot be understood is never guessed at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol, Self, TypeVar

from wartable.armies.army import Army, Printed
from wartable.errors import BadInputError, did_you_mean, naming
from wartable.rulesets.heresy.lists.own_rules import OwnRules

UNCLEAR = "Unclear"
"""A further column, holding any remark. With it, a line that cannot be understood is left out instead of refused."""


class _Understood(Protocol):
    @property
    def special_rules(self) -> tuple[str, ...]: ...

    def with_rules(self, special_rules: tuple[str, ...], /) -> Self: ...


_Line = TypeVar("_Line", bound=_Understood)


@dataclass(frozen=True)
class UnusableLine:
    """A line of a weapon's profile that is left out of play."""

    name: str
    reason: str
    rules: tuple[str, ...]


@dataclass
class WeaponLines(Generic[_Line]):
    """The lines of one weapon's profile."""

    usable: list[_Line] = field(default_factory=list)
    unusable: list[UnusableLine] = field(default_factory=list)


def read_armoury(
    army: Army, own_rules: OwnRules, read_line: Callable[[str, Printed], _Line | UnusableLine]
) -> dict[str, WeaponLines[_Line]]:
    """The lines of each of an army's weapons, under the weapon's name."""
    weapons: dict[str, WeaponLines[_Line]] = {}
    for weapon, modes in army.weapons.items():
        lines = weapons[weapon] = WeaponLines()
        for mode in modes:
            name = f"{weapon} ({mode.name})" if mode.name else weapon
            with naming(f"weapon '{name}'"):
                line = read_line(name, mode.profile)
            if isinstance(line, UnusableLine):
                lines.unusable.append(replace(line, rules=own_rules.resolve(line.rules)))
            else:
                lines.usable.append(line.with_rules(own_rules.resolve(line.special_rules)))
    return weapons


def lines_of(name: str, weapons: Mapping[str, WeaponLines[_Line]]) -> WeaponLines[_Line]:
    """The lines of a weapon that a model carries."""
    if name not in weapons:
        raise BadInputError(f"the army has no weapon '{name}'.{did_you_mean(name, weapons)}")
    return weapons[name]


def marked_if_unclear(name: str, row: Printed, understand: Callable[[str, Printed], object]) -> Printed:
    """A roster's line of a weapon, marked if it cannot be understood so that it does not fail the whole army."""
    try:
        understand(name, row)
    except BadInputError:
        return {**row, UNCLEAR: "left out of play until it can be read"}
    return row
