"""A ruleset's built-in units, which an army file picks with options. A pick is written out as it is read."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from importlib import resources
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, naming, unknown
from wartable.typography import as_flag, folded

Written: TypeAlias = dict[str, Any]
"""A table as an army file has it."""
PICK, OPTIONS = "pick", "options"
_ANSWERS = {True: "yes", False: "no"}


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Choice(_Data, frozen=True):
    """One of the things that an option offers, and what it adds to the models that take it."""

    name: str
    points: int = 0
    points_a_model: int = 0
    weapons: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    profiles: dict[str, Written] = {}
    """Values that take the place of the model's own."""
    more_models: int = 0


class Option(_Data, frozen=True):
    """A choice that a unit's player makes. One who says nothing gets the first."""

    key: str
    choices: tuple[str | Choice, ...] = ()
    """A name alone is a weapon that costs nothing."""
    model: str = ""
    """The model that it is for, if not all of them."""
    mount: str = ""
    sizes: tuple[int, int] | None = None
    """In place of choices: the least and the most models in the unit."""
    points_a_model: int = 0
    """For each over the least."""

    @property
    def offered(self) -> list[Choice]:
        """Its choices."""
        if self.sizes:
            least, most = self.sizes
            extras = range(most - least + 1)
            return [Choice(str(least + more), more * self.points_a_model, more_models=more) for more in extras]
        return [Choice(each, weapons=(each,)) if isinstance(each, str) else each for each in self.choices]

    def chosen(self, written: object) -> Choice:
        """The choice that a player means."""
        names = [choice.name for choice in self.offered]
        word = _ANSWERS[flag] if isinstance(flag := as_flag(written), bool) else str(written)
        return self.offered[_meant("choice", word, names)]


class Entry(_Data, frozen=True):
    """A unit before its options."""

    name: str
    role: str
    points: int
    faction: str
    models: tuple[Written, ...]
    rules: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def size(self) -> int:
        """How many models it has."""
        return sum(model.get("count", 1) for model in self.models)

    def written_out(self, asked: Mapping[str, object]) -> Written:
        """The unit with some options taken, and their points."""
        models, points = deepcopy(list(self.models)), self.points
        for option, choice in zip(self.options, self._choices(asked), strict=True):
            takers = [model for model in models if option.model in ("", model["name"])]
            for model in takers:
                _fit(model, choice, option.mount)
            points += choice.points + choice.points_a_model * sum(model["count"] for model in takers)
        heading = {"name": self.name, "role": self.role, "points": points, "faction": self.faction}
        return heading | {"rules": list(self.rules), "models": models}

    def _choices(self, asked: Mapping[str, object]) -> list[Choice]:
        options = {spelling(option.key): option for option in self.options}
        chosen: dict[str, Choice] = {}
        for key, written in asked.items():
            if not options:
                raise BadInputError(f"the {self.name} has no options. Remove '{key}'.")
            if spelling(key) not in options:
                raise unknown("option", key, (option.key for option in self.options))
            with naming(f"option '{key}'"):
                if spelling(key) in chosen:
                    raise BadInputError("it is given twice. Remove one.")
                chosen[spelling(key)] = options[spelling(key)].chosen(written)
        return [chosen.get(key, option.offered[0]) for key, option in options.items()]


class Catalogue(_Data, frozen=True):
    """Units to pick, and weapons that any army of the ruleset may carry without giving their profiles."""

    units: tuple[Entry, ...] = ()
    weapons: dict[str, Written] = {}

    def entry(self, name: str) -> Entry:
        """The unit that a player means."""
        if not self.units:
            raise BadInputError("this ruleset has no built-in units to pick. Write out the unit's models.")
        return self.units[_meant("built-in unit", name, [entry.name for entry in self.units])]

    def written_out(self, unit: Written) -> Written:
        """A unit's table, in full if it is a pick. What else it says takes the place of the pick's, but rules add."""
        if not is_pick(unit):
            return unit
        own = {folded(key): value for key, value in unit.items()}
        name, asked = own.pop(PICK), own.pop(OPTIONS, {})
        if not isinstance(asked, dict):
            raise BadInputError(f"'{OPTIONS}' must be a table, such as: {OPTIONS} = {{ crew = \"Senioris\" }}")
        entry = self.entry(str(name))
        if misplaced := [key for key in own if any(spelling(key) == spelling(each.key) for each in entry.options)]:
            raise BadInputError(f"'{misplaced[0]}' is an option. Write: {OPTIONS} = {{ {misplaced[0]} = ... }}")
        if "models" in own:
            raise BadInputError("a pick brings its own models. To alter them, write it out: wartable army convert")
        if isinstance(own.get("rules"), list):
            own["rules"] = [*entry.rules, *own["rules"]]
        return entry.written_out(asked) | own


NO_CATALOGUE = Catalogue()


@cache
def catalogue_in(package: str, file: str) -> Catalogue:
    """The catalogue in a package's file."""
    return msgspec.toml.decode(resources.files(package).joinpath(file).read_bytes(), type=Catalogue)


def is_pick(keys: Iterable[str]) -> bool:
    """Whether a unit's table picks a built-in one."""
    return PICK in map(folded, keys)


def _fit(model: Written, choice: Choice, mount: str) -> None:
    model["count"] = model.get("count", 1) + choice.more_models
    weapons = [{"name": name, "mount": mount} for name in choice.weapons]
    for key, more in (("weapons", weapons), ("rules", choice.rules), ("traits", choice.traits)):
        model[key] = [*model.get(key, ()), *more]
    for name, values in choice.profiles.items():
        model["profiles"][name] |= values


def _meant(what: str, written: str, names: Sequence[str]) -> int:
    """The index of a name, or of the only one that some words are part of: 'Reaver', 'gatling'."""
    word, spelt = spelling(written), [spelling(name) for name in names]
    found = [index for index, name in enumerate(spelt) if word == name]
    if not found and word[:1].isalpha():
        found = [index for index, name in enumerate(spelt) if word in name]
    if len(found) > 1:
        raise BadInputError(f"'{written}' could be any of: {', '.join(names[index] for index in found)}. Say which.")
    if not found:
        raise unknown(what, written, names)
    return found[0]
