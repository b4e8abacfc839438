"""Telling Rites of War and Warlord Traits from other rules, by `names.toml`."""

import re
from functools import cache
from importlib import resources

import msgspec

from wartable.effects.rulebook import name_and_argument, spelling
from wartable.effects.vocabulary import Modify
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh2.lists.legality.reading import Units, effects_on, rules_on
from wartable.rulesets.hh2.profiles import ModelProfile
from wartable.rulesets.hh2.terms import Quantity

_SAYS_IT_IS_A_TRAIT = re.compile(r"Sire of |Warlord(?: Trait)?: ", re.IGNORECASE)
_REACTIONS = (Quantity.MOVEMENT_REACTIONS, Quantity.SHOOTING_REACTIONS, Quantity.ASSAULT_REACTIONS)


def rites_of_war(units: Units) -> tuple[str, ...]:
    """The Rites of War of some units' detachments. A rule that only some units have merely shares a Rite's name."""
    by_detachment: dict[str, list[str]] = {}
    for unit in units:
        own = [rule for rule in rules_on(unit.models[0]) if _is_listed(rule, "rites_of_war")]
        shared = by_detachment.setdefault(unit.detachment, own)
        by_detachment[unit.detachment] = [rule for rule in shared if spelling(rule) in map(spelling, own)]
    return distinct(rite for rites in by_detachment.values() for rite in rites)


def warlord_traits(model: ModelProfile) -> list[str]:
    """A model's Warlord Traits."""
    return [rule for rule in rules_on(model) if _SAYS_IT_IS_A_TRAIT.match(rule) or _is_listed(rule, "warlord_traits")]


def gives_a_reaction(model: ModelProfile) -> bool:
    """Whether a rule on a model gives its army another Reaction: the mark of a Warlord Trait with an unknown name."""
    return any(isinstance(each.effect, Modify) and each.effect.quantity in _REACTIONS for each in effects_on(model))


def _is_listed(rule: str, kind: str) -> bool:
    return _key(rule) in _names()[kind]


def _key(rule: str) -> str:
    return spelling(name_and_argument(rule)[0]).removeprefix("the")


@cache
def _names() -> dict[str, set[str]]:
    table = resources.files(__package__).joinpath("names.toml").read_bytes()
    lists = msgspec.toml.decode(table, type=dict[str, list[str]])
    return {kind: set(map(_key, names)) for kind, names in lists.items()}
