"""What a list's abilities say, for the rules that are settled before a battle."""

from collections.abc import Iterable

from wartable.armies.army import UnitEntry
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.rulesets.wh40k8.phrasebook import clauses


def abilities_of(unit: UnitEntry) -> tuple[str, ...]:
    """A unit's own abilities, and its models'."""
    return (*unit.rules, *(rule for model in unit.models for rule in model.rules))


def arguments(abilities: Iterable[str], phrase: str) -> list[str]:
    """What is in brackets, if anything is, each time that some abilities use a phrase."""
    used = (name_and_argument(first) for written in abilities for first, *_ in clauses(written))
    return [argument or "" for name, argument in used if spelling(name) == spelling(phrase)]


def says(abilities: Iterable[str], phrase: str) -> bool:
    """Whether one of some abilities uses a phrase."""
    return bool(arguments(abilities, phrase))
