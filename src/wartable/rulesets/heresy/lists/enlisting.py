"""Writing up what was found in a roster as the entries of an army."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import TypeAlias

from msgspec.structs import replace
from rapidfuzz import fuzz

from wartable.armies import limits
from wartable.armies.army import ModelEntry, WeaponMode
from wartable.armies.roster import Profile, Roster, Selection
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError

Armoury: TypeAlias = dict[str, tuple[WeaponMode, ...]]
NO_UNITS = "the roster has no units. Add some in the list builder, and export it again."


def check_size(roster: Roster, stat_lines: Callable[[Selection], Sequence[Profile]]) -> None:
    """Refuse a roster of too many models, without making them."""
    selections = (each for force in roster.all_forces() for entry in force.selections for each in entry.walk())
    models = sum(each.number for each in selections if each.type == "model" or stat_lines(each))
    limits.at_most(limits.MOST_MODELS, models, "models")


def check_is_no_unit(entry: Selection) -> None:
    """Refuse an entry that has no models, if it is meant to have some."""
    if entry.type in ("unit", "model"):
        raise BadInputError(f"'{entry.name}' has no model with a profile. Finish or remove it, and export again.")


def nearest_in_name(lines: Sequence[Profile], name: str) -> Profile:
    """The one of several profiles that a model of some name is likeliest to have."""
    return max(lines, key=lambda each: fuzz.ratio(spelling(each.name), spelling(name)))


def as_printed(value: str) -> int | str:
    """A value for a row of an army file: a number, if that or a number of inches is all that it is."""
    number = re.fullmatch(r'(\d{1,4})"?', value)
    return int(number[1]) if number else value


def as_points(cost: float) -> int | float:
    """A cost without the noise of its sum, and whole if it can be."""
    points = round(cost, 2)
    return int(points) if points == int(points) else points


def numbered(name: str, used: Counter[str]) -> str:
    """A name, with a number if it has been used before."""
    used[name] += 1
    return name if used[name] == 1 else f"{name} {used[name]}"


def name_in_armoury(name: str, modes: tuple[WeaponMode, ...], weapons: Armoury) -> str:
    """Add a weapon to the army's, numbering it if another of that name has a different profile."""
    names = (name if number == 1 else f"{name} #{number}" for number in count(1))
    return next(each for each in names if weapons.setdefault(each, modes) == modes)


def common_to(rules: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The rules that every one of some models has."""
    return tuple(rule for rule in rules[0] if all(rule in each for each in rules))


def counted(models: Iterable[ModelEntry]) -> tuple[ModelEntry, ...]:
    """Single models, with those that are alike counted together."""
    alike: Counter[object] = Counter()
    entries: dict[object, ModelEntry] = {}
    for model in models:
        gear = frozenset(Counter(model.weapons).items()), frozenset(model.rules), frozenset(model.traits)
        likeness = (model.name, model.type, tuple(model.profile.items()), *gear)
        entries.setdefault(likeness, model)
        alike[likeness] += 1
    return tuple(replace(entry, count=alike[likeness]) for likeness, entry in entries.items())
