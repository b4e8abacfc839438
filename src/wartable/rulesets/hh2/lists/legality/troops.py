"""The units that fill a detachment's Compulsory Troops choices."""

from collections.abc import Sequence

from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.lists.detachments import kind_of
from wartable.rulesets.hh2.lists.legality.chart import CRUSADE, Slots
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, is_named, with_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.special_rules.legions.command_terms import COMPULSORY

WARDERS = ("Phalanx Warder",)
TEMPLARS = ("Templar Brethren",)
CONTEMPTORS = ("Contemptor",)


def is_troops(unit: Datasheet) -> bool:
    """Whether a unit was taken as Troops."""
    return role_named(unit.role) is Role.TROOPS


def compulsory_troops(detachment: Units, names: Sequence[str]) -> list[Datasheet]:
    """The units of some names that fill a detachment's Compulsory Troops choices: any so marked, then the first."""
    eligible = choices([unit for unit in detachment if is_troops(unit) and is_named(unit, names)])
    eligible.sort(key=lambda choice: not with_effect(choice, Allow(COMPULSORY)))
    return [unit for choice in eligible[: compulsory_choices(detachment)] for unit in choice]


def compulsory_choices(detachment: Units) -> int:
    """How many Troops choices a detachment must have."""
    return CRUSADE[kind_of(detachment[0].detachment)].get(Role.TROOPS, Slots()).compulsory
