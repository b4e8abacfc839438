"""An attack as it is declared: who makes it with what, and the target as it then stands."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from wartable.dice import Dice
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.terms import LARGE_UNITS, AttackFact, against_at_least, with_the_weapon
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.profiles import ModelProfile, Stat, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.terms import Fact, using

_BOLT_WEAPONS = (
    "bolt",
    "gauntlets of ultramar",
    "talon of horus",
    "guardian spear",
    "primarch's wrath",
    "fury of deimos",
)
_HEAVY_ARMOUR = 3


class Use(NamedTuple):
    """One model's attacks with one weapon."""

    model: int
    weapon: WeaponProfile
    attacks: Dice
    facts: Facts


class Quarry(NamedTuple):
    """A target as attacks meet it. It is judged once, when a unit begins to attack it."""

    kinds: tuple[int, ...]
    """One of its models of each kind, commonest first."""
    counts: tuple[int, ...]
    facts: Facts
    """Its keywords, its size and its armour."""

    @classmethod
    def of(cls, battle: Battle40k, unit: Unit) -> "Quarry":
        """A unit that has models left."""
        derived = battle.derived[unit.id]
        if (quarry := derived.get(cls)) is None:
            kinds = battle.kinds(unit)
            facts = {against_at_least(models) for models in LARGE_UNITS if len(unit.models) >= models}
            if 0 < battle.stat(next(iter(kinds)), Stat.SV, IN_GENERAL) <= _HEAVY_ARMOUR:
                facts.add(AttackFact.ARMOURED_TARGET)
            keywords = (battle.profiles[model].as_target for model in kinds)
            quarry = derived[cls] = cls(tuple(kinds), tuple(kinds.values()), NO_FACTS.union(facts, *keywords))
        return quarry

    def toughness(self, battle: Battle40k, facts: Facts) -> int:
        """That of most of its models; of two that are as common, the higher."""
        if len(self.kinds) == 1:
            return battle.stat(self.kinds[0], Stat.T, facts)
        models = Counter[int]()
        for kind, count in zip(self.kinds, self.counts, strict=True):
            models[battle.stat(kind, Stat.T, facts)] += count
        return max(models, key=lambda toughness: (models[toughness], toughness))


@lru_cache(maxsize=16_384)
def facts_of(attacker: ModelProfile, weapon: WeaponProfile, given: Facts, target: Facts = NO_FACTS) -> Facts:
    """All that the conditions on an attack may ask about, besides what is looked up."""
    name = weapon.name.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    facts = {
        using(weapon.type),
        with_the_weapon(weapon.name),
        Fact.MELEE if weapon.type is WeaponType.MELEE else Fact.SHOOTING,
    }
    if any(each in name for each in _BOLT_WEAPONS):
        facts.add(AttackFact.BOLT_WEAPON)
    if any(rule.lower().startswith("plague weapon") for rule in weapon.rules):
        facts.add(AttackFact.PLAGUE_WEAPON)
    return given.union(facts, target, attacker.as_attacker)
