"""Works out which of the facts about an attack's two sides are true."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from wartable.effects.rulebook import name_and_argument
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_terms import any_target_has, weapon_has, weapon_named
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.special_rules import RULEBOOK


def about_model(battle: HeresyBattle, model: int, has: Callable[[str], str]) -> Facts:
    """The fact `has(rule)` for each of a model's rules and statuses."""
    statuses = (*battle.unit_of(model).statuses, *battle.models[model].statuses)
    return _about_rules(battle.profiles[model].rules + statuses, has)


def about_target_unit(battle: HeresyBattle, unit: Unit) -> Facts:
    """What any model of a target unit has, with its army's allegiance."""
    allegiance = any_target_has(battle.setup.armies[unit.player].allegiance)
    return frozenset({allegiance}).union(*(about_model(battle, kind, any_target_has) for kind in battle.kinds(unit)))


def about_weapon(weapon: WeaponProfile) -> Facts:
    """A weapon's rules, and every run of words in its name."""
    return _about_weapon(weapon.name, weapon.rules)


@lru_cache(maxsize=4096)
def _about_weapon(name: str, rules: tuple[str, ...]) -> Facts:
    words = re.findall(r"\w+", name)
    runs = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return _about_rules(rules, weapon_has) | {weapon_named(run) for run in runs}


@lru_cache(maxsize=8192)
def _about_rules(rules: tuple[str, ...], has: Callable[[str], str]) -> Facts:
    granted = {name for rule in rules for each in RULEBOOK.effects(rule) for name in (each.rule, each.written)}
    written = {RULEBOOK.name_of(rule) for rule in rules} | granted
    names = {name_and_argument(rule)[0] for rule in written}
    return frozenset(map(has, written | names | {name.removesuffix(" Sub-type") for name in names}))
