"""Reading the effects of a player's own rule. Every word is checked, since a misspelt one would do nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, get_args

import msgspec

from wartable.armies.army import WrittenEffect
from wartable.armies.tables import TomlTable
from wartable.dice import Dice
from wartable.effects.conditions import AllOf, AnyOf, Condition, unless
from wartable.effects.rulebook import Rulebook, spelling
from wartable.effects.vocabulary import Aura, Effect, Grant, Particular
from wartable.errors import BadInputError, did_you_mean, naming, unknown
from wartable.typography import as_number, check_not_misspelt, folded, key_form, plain

FACTS = "when"
"""The key under which a glossary holds the facts."""
_FACE = (1, 6)
_BOUNDS = {
    "on": _FACE,
    "at_least": _FACE,
    "times": (1, 10),
    "over": (1, 10),
    "limit": (1, 99),
    "to": (0, 99),
    "inches": (0, 999),
}
_USUAL_BOUNDS = (-99, 99)
_MOST_DAMAGE = 100


@dataclass(frozen=True)
class Glossary:
    """A ruleset's rules, and the words that it understands under each key of an effect."""

    rulebook: Rulebook
    words: Mapping[str, Collection[str]]

    def word(self, key: str, written: object) -> str:
        """A word in the ruleset's own spelling."""
        return _choice("fact" if key == FACTS else f"'{key}' called", written, self.words.get(key, ()))


def read_effect(written: WrittenEffect, glossary: Glossary) -> Effect:
    """The effect that a table stands for."""
    return _effect(written, get_args(Effect), glossary, inside=None)


def _effect(written: object, kinds: Collection[type[Effect]], glossary: Glossary, inside: str | None) -> Effect:
    """One of some kinds of effect, which may be the value of the key `inside` of another."""
    names = {kind.__name__: kind for kind in kinds if kind is not Particular}
    values = {key_form(key): value for key, value in written.items()} if isinstance(written, dict) else {}
    check_not_misspelt(values, "effect")
    if not isinstance(written, dict) or "effect" not in values:
        raise BadInputError(f"this must be a table with the key 'effect', which is one of: {', '.join(names)}.")
    kind = names[_choice("effect", values["effect"], names)]
    fields = [field for field in msgspec.structs.fields(kind) if _is_heeded(field.name, kind, inside)]
    table = TomlTable(written, "effect", *(field.name for field in fields))
    if missing := [field.name for field in fields if field.required and field.name not in table]:
        raise BadInputError(f"{kind.__name__} needs '{missing[0]}'. Add it.")
    given = {each.name: _value(kind, each, values[each.name], glossary) for each in fields if each.name in table}
    return kind(**given)


def _is_heeded(key: str, kind: type[Effect], inside: str | None) -> bool:
    """An aura's condition goes on what it gives. Any other inner effect has the condition of the outer one."""
    if key == "when":
        return kind is not Aura and inside in (None, "gives")
    return key != "scope" or (kind is not Aura and inside is None)


def _value(kind: type[Effect], field: msgspec.structs.FieldInfo, written: object, glossary: Glossary) -> Any:
    types = [each for each in get_args(field.type) or (field.type,) if each is not type(None)]
    with naming(field.name):
        if field.name == "when":
            return _condition(written, glossary)
        if kind is Grant and field.name == "rule":
            return _rule(written, glossary.rulebook)
        if types == [str]:
            return glossary.word(field.name, written)
        if types == [Dice]:
            return _dice(written)
        if all(each in get_args(Effect) for each in types):
            return _effect(written, types, glossary, inside=field.name)
        if isinstance(types[0], type) and issubclass(types[0], StrEnum):
            return types[0](_choice("choice", written, list(types[0])))
        return _plain(written, field)


def _condition(written: object, glossary: Glossary) -> Condition:
    """A fact, 'not' and a fact, a list of conditions that all hold, or a table with 'all', 'any' or 'not'."""
    if isinstance(written, list) and written:
        return AllOf(tuple(_condition(each, glossary) for each in written))
    if isinstance(written, dict) and len(written) == 1:
        [(key, inner)] = written.items()
        parts = tuple(_condition(each, glossary) for each in (inner if isinstance(inner, list) and inner else [inner]))
        return {"all": AllOf(parts), "any": AnyOf(parts), "not": unless(*parts)}[
            _choice("key", key, ("all", "any", "not"))
        ]
    if not isinstance(written, str):
        raise BadInputError(f"{written!r} is not a fact, a list of them, or a table with one of: all, any, not.")
    negated = folded(written).startswith("not ") and spelling(written) not in map(spelling, glossary.words[FACTS])
    return unless(glossary.word(FACTS, folded(written)[4:])) if negated else glossary.word(FACTS, written)


def _rule(written: object, rulebook: Rulebook) -> str:
    if not isinstance(written, str) or not rulebook.knows(plain(written)):
        hint = did_you_mean(str(written), rulebook.names)
        raise BadInputError(f"wartable has no rule '{written}'.{hint} Give any value in brackets: \"Rending (6+)\".")
    return plain(written)


def _dice(written: object) -> Dice:
    dice = Dice.parse(plain(written))
    if not 1 <= dice.mean <= _MOST_DAMAGE:
        raise BadInputError(f"'{written}' must average from 1 to {_MOST_DAMAGE}.")
    return dice


def _plain(written: object, field: msgspec.structs.FieldInfo) -> object:
    """A flag or a number. A roll may be written as printed: '4+'."""
    try:
        value = msgspec.convert(as_number(written), field.type, strict=False)
    except msgspec.ValidationError as error:
        raise BadInputError(f"{written!r} cannot be used here. {error}.") from error
    least, most = _BOUNDS.get(field.name, _USUAL_BOUNDS)
    if isinstance(value, int | float) and not least <= value <= most:
        raise BadInputError(f"it must be from {least} to {most}, not {written}.")
    return value


def _choice(what: str, written: object, choices: Collection[str]) -> str:
    for choice in choices:
        if spelling(choice) == spelling(str(written)):
            return choice
    raise unknown(what, str(written), choices)
