"""Each side of an attack, stripped of all that cannot alter it, so that like attacks share one estimate."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from wartable.dice import Dice
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import DEFENCE
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.attack_data import Aim, levelled
from wartable.rulesets.wh40k8.attacks.numbers import hit_rolls
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Band, ModelProfile, Stat, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.terms import Fact

_ALWAYS_HEEDED: Facts = frozenset({Fact.IN_GENERAL, Fact.PSYCHIC_POWER, Fact.OVERWATCH, Fact.MELEE, Fact.IN_COVER})
_GUARDS = DEFENCE, Stat.T, Stat.SV


@dataclass(frozen=True, eq=False)
class Strike:
    """The attacker's part of one hit roll. Equal strikes share one object."""

    aim: Aim
    marks: bool
    """Whether a hit does something other than harm."""


class Salvo(NamedTuple):
    """One model's attacks with one weapon."""

    strike: Strike
    attacks: float
    rolls: float

    @classmethod
    def of(cls, battle: Battle40k, use: Use, target: Unit) -> "Salvo":
        """It depends on the target only through the facts about it that the attacker's abilities ask for."""
        quarry, model, weapon = Quarry.of(battle, target), use.model, use.weapon
        aim = levelled(battle, use, quarry)
        marks = bool(battle.in_force(model, AttackTiming.HIT, aim.facts, weapon))
        rolls = use.attacks.mean * hit_rolls(battle, model, weapon, aim.facts).mean
        aim = aim._replace(weapon=_plain(weapon.type, weapon.ap, weapon.damage), facts=aim.facts - quarry.facts)
        return cls(_strike(aim, marks), use.attacks.mean, rolls)


class Face(NamedTuple):
    """The target's part of every attack on it."""

    heeds: Facts
    """The facts that can alter what an attack does to it."""
    facts: Facts
    """Those of them that are true of it."""
    guard: object
    """The same for two units only if every strike does the same to them, in general."""

    @classmethod
    def of(cls, battle: Battle40k, unit: Unit) -> "Face":
        """A unit that has models left."""
        derived = battle.derived[unit.id]
        if (face := derived.get(cls)) is None:
            guards, heeds = Counter[object](), _ALWAYS_HEEDED
            for model, count in battle.kinds(unit).items():
                guard, asked = _guard(battle.profiles[model], battle.band(model), battle.effects(model))
                guards[guard] += count
                heeds |= asked
            guard = token(tuple(guards.items())) if len(guards) > 1 else guard
            face = derived[cls] = cls(heeds, Quarry.of(battle, unit).facts & heeds, guard)
        return face


@lru_cache(maxsize=65_536)
def as_heeded(strike: Strike, heeds: Facts, of_the_target: Facts) -> Strike:
    """A strike with only the facts that its target heeds."""
    return _strike(strike.aim._replace(facts=strike.aim.facts & heeds | of_the_target), strike.marks)


@lru_cache(maxsize=16_384)
def asked_by(index: EffectIndex, *timings: str) -> Facts:
    """The facts that some effects depend on: at some timing points, or else at any."""
    asked = (index.asks.get(timing, NO_FACTS) for timing in timings or index.asks)
    return frozenset(fact for facts in asked for fact in facts if isinstance(fact, str))


@lru_cache(maxsize=65_536)
def token(_value: Hashable) -> object:
    """Stands for a value that is slow to hash. Only equal values share one."""
    return object()


_strike = lru_cache(maxsize=65_536)(Strike)


@lru_cache(maxsize=1024)
def _plain(kind: WeaponType, ap: int, damage: Dice) -> WeaponProfile:
    return WeaponProfile(kind, kind, ap=ap, damage=damage)


@lru_cache(maxsize=16_384)
def _guard(profile: ModelProfile, band: Band, index: EffectIndex) -> tuple[object, Facts]:
    asked, printed = asked_by(index, *_GUARDS), band.characteristics
    own = profile.wounds, printed[Stat.T], printed[Stat.SV], profile.as_bearer & asked
    return token((*own, *map(index.at, _GUARDS))), asked
