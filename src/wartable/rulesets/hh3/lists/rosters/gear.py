"""The weapons, wargear, rules and Traits that one selection in a roster stands for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wartable.armies.printed import mentions
from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.rulesets.hh3.lists.rosters import rows
from wartable.rulesets.hh3.lists.rosters.arms import Arm, arms_of
from wartable.rulesets.hh3.lists.rosters.misprints import refiled
from wartable.rulesets.hh3.lists.rosters.primes import is_prime
from wartable.rulesets.hh3.psychic.terms import DISCIPLINES
from wartable.rulesets.hh3.titan_profiles import Crew

FRAG_GRENADES = "Frag Grenades"
"""They are thrown by a rule of the unit's, and are no weapon of each model's."""
_TRAITS = "Traits"
_SAID_ELSEWHERE = re.compile(r".* (?:Sub-?)?Type|Order Exemplars|Independent Sentries", re.IGNORECASE)
"""A Type, which is in the profile, or a rule that the choices and the units of the list already answer."""
_PART_OF_ANOTHER_RULE = frozenset(map(spelling, ("Smokescreen", "Shieldwall!", "Dispersal", "Medic!")))
"""The Reactions that are printed beside the Trait or the rule that gives them."""


class Gear(NamedTuple):
    """What one model gains."""

    arms: tuple[Arm, ...] = ()
    rules: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()


def gear_of(upgrade: Selection) -> Gear:
    """What one of an upgrade gives, with all that is inside it."""
    if spelling(upgrade.name) == spelling(FRAG_GRENADES):
        return Gear(rules=(FRAG_GRENADES,))
    upgrade = replace(upgrade, profiles=tuple(map(refiled, upgrade.profiles)))
    traits = (trait for each in upgrade.walk() for trait in _traits(each))
    return Gear(tuple(arms_of(upgrade)), tuple(rules_of(upgrade)), tuple(traits))


def birthright(holder: Selection) -> Gear:
    """What is printed on a unit or a model itself, and not on one of its upgrades."""
    rules = (*(rule.name for rule in holder.rules if not _SAID_ELSEWHERE.fullmatch(rule.name)), *_items(holder))
    return Gear(tuple(arms_of(Selection("", profiles=holder.profiles))), rules, tuple(_traits(holder)))


def rules_of(upgrade: Selection) -> Iterator[str]:
    """The wargear and rules that an upgrade gives, without those that it only links to for reference."""
    if is_prime(upgrade) or not upgrade.number:
        return
    if upgrade.name in DISCIPLINES:
        yield upgrade.name
        return
    yield from _items(upgrade)
    yield from _given_rules(upgrade)
    for inside in upgrade.selections:
        yield from rules_of(inside)


def _items(selection: Selection) -> Iterator[str]:
    """The wargear, Reactions, Gambits and powers whose profiles are on a selection."""
    names = (profile.name for profile in selection.profiles if _is_an_item(profile))
    return (name for name in names if spelling(name) not in _PART_OF_ANOTHER_RULE)


def _is_an_item(profile: Profile) -> bool:
    return not (profile.kind == _TRAITS or rows.is_weapon(profile) or rows.is_of_a_model(profile))


def _given_rules(upgrade: Selection) -> Iterator[str]:
    """A rule that a weapon's profile or another rule's text names is there to be looked up, and is not given."""
    profiles = [" ".join(profile.values.values()) for each in upgrade.walk() for profile in each.profiles]
    for rule in upgrade.rules:
        name = name_and_argument(rule.name.partition(" (")[0])[0]
        texts = *profiles, *(other.text for other in upgrade.rules if other is not rule)
        is_its_own = spelling(name) == spelling(upgrade.name) and not any(map(rows.is_weapon, upgrade.profiles))
        if is_its_own or not (_SAID_ELSEWHERE.fullmatch(name) or any(mentions(text, [name]) for text in texts)):
            yield rule.name


def _traits(selection: Selection) -> Iterator[str]:
    """A name in square brackets is a blank for a Trait that is chosen elsewhere."""
    yield from (each.name for each in selection.profiles if each.kind == _TRAITS and not each.name.startswith("["))
    if selection.name in tuple(Crew):
        yield selection.name
