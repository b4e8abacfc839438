"""What the checks ask of an army's units."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from wartable.armies.printed import mentions
from wartable.effects.rulebook import RuleEffect, name_and_argument, spelling
from wartable.effects.vocabulary import Effect
from wartable.rulesets.hh2.lists.detachments import kind_of
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh2.special_rules import RULEBOOK

Units: TypeAlias = Sequence[Datasheet]


def rules_on(model: ModelProfile) -> list[str]:
    """A model's rules, under the names that its player knows."""
    return [RULEBOOK.name_of(rule) for rule in model.rules]


def effects_on(model: ModelProfile) -> Iterator[RuleEffect]:
    """The effects of all a model's rules."""
    return (each for written in model.rules for each in RULEBOOK.effects(written))


def has_effect(model: ModelProfile, effect: Effect) -> bool:
    """Whether one of a model's rules has an effect."""
    return any(each.effect == effect for each in effects_on(model))


def rule_with(model: ModelProfile, effect: Effect) -> str:
    """The rule by which a model has an effect; empty if it has none."""
    return next((each.rule for each in effects_on(model) if each.effect == effect), "")


def with_effect(units: Iterable[Datasheet], effect: Effect) -> list[Datasheet]:
    """The units in which some model has an effect."""
    return [unit for unit in units if any(has_effect(model, effect) for model in set(unit.models))]


def has_rule(model: ModelProfile, name: str) -> bool:
    """Whether a model has a rule, whatever follows its name in brackets."""
    return any(spelling(name_and_argument(rule)[0]) == spelling(name) for rule in rules_on(model))


def is_named(unit: Datasheet, names: Iterable[str]) -> bool:
    """Whether a unit's name has one of some words in it."""
    return mentions(unit.name, names)


def detachments(units: Units) -> dict[str, list[Datasheet]]:
    """The units of each detachment, under a title such as 'Allied Detachment 2'."""
    found = defaultdict(list)
    for unit in units:
        kind = kind_of(unit.detachment)
        found[f"{kind} Detachment{unit.detachment.removeprefix(kind)}"].append(unit)
    return dict(found)


def uses(detachment: Units, rite: str) -> bool:
    """Whether a detachment has a Rite. A rule that only some of its units have merely shares the Rite's name."""
    return all(has_rule(unit.models[0], rite) for unit in detachment)


def choices(units: Units) -> list[list[Datasheet]]:
    """Units grouped as they were bought: those that share a slot together, and each other by itself."""
    found: dict[object, list[Datasheet]] = defaultdict(list)
    for number, unit in enumerate(units):
        found[(unit.detachment, unit.role, unit.slot) if unit.slot else number].append(unit)
    return list(found.values())


def in_words(names: Iterable[str]) -> str:
    """Names as a sentence lists them: 'A, B and C'."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
