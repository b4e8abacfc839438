"""A ruleset's registry of special rules, from the names that army lists use to the effects they stand for."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import Effect, Effects, Grant, Scope

_Declare = TypeVar("_Declare", bound=Callable[..., Effects | None])
_WITH_ARGUMENT = re.compile(r"(?P<name>.*?)\s*(?:\(\s*(?P<bracketed>.*?)\s*\)|(?P<bare>\d+\+?))?")
_NUMBER = re.compile(r"\+?(\d+)\s*[+\"]?")


@dataclass(frozen=True, eq=False)
class RuleEffect:
    """One effect and the rule that it comes from. Each is made once, so they compare by identity."""

    effect: Effect
    rule: str
    """The rule's name without its argument: 'Rending'."""
    written: str
    """The rule as the army has it: 'Rending (4+)'."""


@dataclass(frozen=True)
class _Declaration:
    name: str
    declare: Callable[..., Effects | None]
    parameter: inspect.Parameter | None
    lacks: str | None
    told_as: str | None = None
    """For a player's own rule, what a battle calls it."""

    def effects(self, argument: str | None) -> Effects | None:
        """The effects for an argument; None if it is not one that the rule takes."""
        if self.parameter is None:
            return None if argument else self.declare()
        if not argument:
            return None if self.parameter.default is self.parameter.empty else self.declare()
        if self.parameter.annotation is str:
            return self.declare(argument)
        number = _NUMBER.fullmatch(argument)
        return self.declare(int(number[1])) if number else None


class Rulebook:
    """The special rules, weapon types, unit types and wargear that a ruleset applies."""

    def __init__(self) -> None:
        self._declarations: dict[str, _Declaration] = {}
        self._effects: dict[str, tuple[RuleEffect, ...]] = {}

    def special_rule(self, name: str, *aliases: str, lacks: str | None = None) -> Callable[[_Declare], _Declare]:
        """Declare a rule as a function of its argument, if it has one: an `int` or a `str`.

        It returns None for an argument that it does not understand.
        `lacks` names a part of the rule that has no effect. The rest works, but the rule is reported as unapplied.
        """

        def register(declare: _Declare) -> _Declare:
            parameter = next(iter(inspect.signature(declare).parameters.values()), None)
            for each in (name, *aliases):
                if spelling(each) in self._declarations:
                    raise ValueError(f"'{each}' is declared twice")
                self._declarations[spelling(each)] = _Declaration(name, declare, parameter, lacks)
            return declare

        return register

    def adopt(self, name: str, effects: Effects, digest: str) -> str:
        """Take in a player's own rule, and give the key by which to look it up.

        The key holds a digest of the rule's content, so that two armies can each have their own rule of one name.
        """
        key = f"{name} (own {digest})"
        told_as = f"House {name}" if self.knows(name) else name
        self._declarations.setdefault(spelling(key), _Declaration(name, lambda: effects, None, None, told_as))
        return key

    def name_of(self, written: str) -> str:
        """A rule as its army list has it: the same, unless it is the key of a player's own rule."""
        declaration = self._declarations.get(spelling(written))
        return declaration.name if declaration and declaration.told_as else written

    def knows(self, written: str) -> bool:
        """Whether a rule is declared, and takes the argument that it is written with."""
        return self._find(written) is not None

    @property
    def names(self) -> list[str]:
        """The name of each of the ruleset's own rules."""
        return sorted({declaration.name for declaration in self._declarations.values() if not declaration.told_as})

    @property
    def shortfalls(self) -> dict[str, str]:
        """What each partly applied rule lacks, by its name."""
        return {each.name: each.lacks for each in self._declarations.values() if each.lacks}

    def effects(self, written: str) -> tuple[RuleEffect, ...]:
        """The effects of a rule as an army list writes it, with those of the rules it grants."""
        if written not in self._effects:
            self._effects[written] = tuple(self._expand(written))
        return self._effects[written]

    def is_applied(self, written: str) -> bool:
        """Whether all of a rule takes effect."""
        found = self._find(written)
        if found is None or found[0].lacks:
            return False
        return all(self.is_applied(effect.rule) for effect in found[1] if isinstance(effect, Grant))

    def lacks(self, written: str) -> str | None:
        """The part of a partly applied rule that has no effect."""
        found = self._find(written)
        return found[0].lacks if found else None

    def _find(self, written: str) -> tuple[_Declaration, Effects] | None:
        for name, argument in ((written, None), name_and_argument(written)):
            declaration = self._declarations.get(spelling(name))
            if declaration and (effects := declaration.effects(argument)) is not None:
                return declaration, effects
        return None

    def _expand(self, written: str) -> Iterator[RuleEffect]:
        found = self._find(written)
        if found is None:
            return
        declaration, effects = found
        for effect in effects:
            if not isinstance(effect, Grant):
                yield RuleEffect(effect, declaration.name, declaration.told_as or written)
                continue
            for granted in self.effects(effect.rule):
                changes: dict[str, Any] = {"when": all_of(effect.when, granted.effect.when)}
                if effect.scope is not Scope.BEARER:
                    changes["scope"] = effect.scope
                yield RuleEffect(replace(granted.effect, **changes), granted.rule, granted.written)


@lru_cache(maxsize=4096)
def name_and_argument(written: str) -> tuple[str, str | None]:
    """Split 'Rending (4+)' or 'Brutal 2' into the name and what follows it."""
    match = _WITH_ARGUMENT.fullmatch(" ".join(written.split()))
    assert match is not None, "the pattern matches any single line"
    return match["name"], match["bracketed"] or match["bare"]


@lru_cache(maxsize=16_384)
def spelling(name: str) -> str:
    """A name without the case, spaces and punctuation in which army lists differ."""
    return "".join(character for character in name.casefold() if character.isalnum())
