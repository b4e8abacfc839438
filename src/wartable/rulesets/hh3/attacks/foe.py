"""A target as its attackers' dice meet it, and what conditions may ask about it and about a weapon."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.effects.conditions import Near
from wartable.effects.rulebook import name_and_argument
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackFact, in_combat_with, target_has, weapon_has
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition

HEAD_WEAPON_SKILL = 4
HUGE_SUB_TYPES = frozenset({"Titan", "Ordinatus", "Knight", "Super-heavy"})
HUGE_WOUNDS = 10


class Foe(NamedTuple):
    """The majority of a target's models. Its dead count until they are removed."""

    model: int | None
    """One of the commonest kind; None for a target that is not on the table."""
    facts: Facts = NO_FACTS
    toughness: int = 0
    weapon_skill: int = 1
    armour: int | None = None
    """None if it has a Toughness."""

    @classmethod
    def of(cls, battle: Battle3e, aim: Aim, facts: Facts = NO_FACTS) -> "Foe":
        """What is aimed at."""
        unit = battle.units[aim.target]
        models, known = aim.models or unit.models, about_target(battle, unit)
        model = aim.models[0] if aim.models else next(iter(battle.kinds(unit)))
        facts &= {Fact.IN_GENERAL, Fact.MELEE, Fact.SHOOTING, Fact.CHALLENGE}
        if battle.profiles[model].is_titan:
            skill = HEAD_WEAPON_SKILL if aim.part is Part.HEAD else 1
            return cls(model, known, 0, skill, condition.armour(battle, unit, part_of(battle, aim)))
        skill = max(1, battle.majority(models, Stat.WS, facts)) if Fact.MELEE in facts else 1
        if battle.profiles[model].is_armoured:
            return cls(model, known, 0, skill, battle.stat(model, aim.facing, facts))
        return cls(model, known, battle.majority(in_front(battle, unit, models, facts), Stat.T, facts), skill)


def in_front(battle: Battle3e, unit: Unit, models: Sequence[int], facts: Facts) -> Sequence[int]:
    """Those of some models of a unit that bear the brunt of an attack; all of them, if none does."""
    if not battle.concerned(unit, AttackAct.BEAR_THE_BRUNT):
        return models
    return [model for model in models if battle.allows(model, AttackAct.BEAR_THE_BRUNT, facts)] or models


def part_of(battle: Battle3e, aim: Aim) -> Part:
    """The Profile of a Titan that is aimed at."""
    return aim.part or condition.footing(battle, battle.units[aim.target])


def is_aimed_high(battle: Battle3e, aim: Aim) -> bool:
    """Whether an attack is aimed at a Profile of a Titan other than the one that it stands on."""
    target = battle.units[aim.target]
    return battle.is_titan(target) and part_of(battle, aim) is not condition.footing(battle, target)


def about_target(battle: Battle3e, unit: Unit) -> Facts:
    """What the conditions of an attack can ask about a unit."""
    derived = battle.derived[unit.id]
    facts: Facts | None = derived.get(about_target)
    if facts is None:
        profiles = [battle.profiles[model] for model in battle.kinds(unit)]
        facts = _kinds_in(battle, unit, target_has)
        facts |= {AttackFact.ARMOURED} if any(each.is_armoured for each in profiles) else NO_FACTS
        facts |= {AttackFact.HUGE_TARGET} if all(map(_is_huge, profiles)) else NO_FACTS
        derived[about_target] = facts
    return facts


@lru_cache(maxsize=1024)
def asks_about_combat(asked: frozenset[str | Near]) -> bool:
    """Whether any of some facts is about the enemies in a combat, which are slow to find."""
    return any(isinstance(fact, str) and fact.startswith(in_combat_with("")) for fact in asked)


def about_combat(battle: Battle3e, model: int, target: Unit, facts: Facts) -> Facts:
    """What can be asked about the enemies in a model's combat. A duellist has only the one."""
    unit, enemies = battle.unit_of(model), [target]
    if battle.on_table(unit) and battle.is_engaged(unit) and facts.isdisjoint({Fact.IN_GENERAL, Fact.CHALLENGE}):
        others = (battle.units[each] for each in battle.combat_of(unit))
        enemies += [other for other in others if battle.are_enemies(unit.player, other.player)]
    return NO_FACTS.union(*(_kinds_in(battle, enemy, in_combat_with) for enemy in enemies))


@lru_cache(maxsize=4096)
def about_weapon(weapon: WeaponProfile) -> Facts:
    """What can be asked about a weapon."""
    return about_rules((*weapon.special_rules, *weapon.traits))


def about_rules(rules: Sequence[str]) -> Facts:
    """The same, of hits that have some special rules."""
    return frozenset(weapon_has(name_and_argument(rule)[0]) for rule in rules)


def _kinds_in(battle: Battle3e, unit: Unit, fact: Callable[[str], str]) -> Facts:
    profiles = (battle.profiles[model] for model in battle.kinds(unit))
    kinds = (kind for each in profiles for kind in (each.unit_type, *each.sub_types, *each.traits))
    return frozenset(map(fact, (*kinds, battle.datasheets[unit.id].faction)))


def _is_huge(profile: ModelProfile) -> bool:
    return not HUGE_SUB_TYPES.isdisjoint(profile.sub_types) or profile.characteristics[Stat.W] >= HUGE_WOUNDS
