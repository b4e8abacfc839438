"""Works out an attack from the effects in force."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from wartable.dice import Dice
from wartable.effects.attack import FACES, ONE, Attack, Backfiring, Check, SecondTry, Wound, build_check
from wartable.effects.in_force import modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import (
    ATTACK,
    DEFENCE,
    Backfire,
    Damage,
    ExtraHit,
    ImproveAP,
    Incoming,
    OnRoll,
    Repeat,
    Roll,
    Trait,
)
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.battle import Facts, HeresyBattle
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Fact, Quantity

SNAP_SHOT_SKILL = 1


class Foe(NamedTuple):
    """A target unit as its attackers' dice meet it: by the majority of its models."""

    model: int
    toughness: int
    weapon_skill: int

    @classmethod
    def of(cls, battle: HeresyBattle, models: Sequence[int], facts: Facts = frozenset()) -> "Foe":
        """The majority of some models of one unit."""
        commonest = next(iter(battle.kinds(battle.unit_of(models[0]))))
        return cls(commonest, battle.majority(models, Stat.T, facts), battle.majority(models, Stat.WS, facts))


class _Aim(NamedTuple):
    """The roll to hit, and what a 1 then needs at a high Ballistic Skill."""

    need: int
    again: int | None = None


def shot(battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts) -> Attack:
    """A model's Shooting Attack with one weapon. Blasts and templates do not roll to hit."""
    facts |= {Fact.SHOOTING}
    skill = SNAP_SHOT_SKILL if Fact.SNAP_SHOT in facts else battle.stat(model, Stat.BS, facts, weapon)
    rolls_to_hit = not (weapon.template or blast_diameter(battle, model, weapon))
    aim = _Aim(charts.to_hit_shooting(skill), charts.to_hit_again(skill)) if rolls_to_hit else None
    shots = structs.replace(weapon.shots, plus=battle.value(model, Quantity.SHOTS, weapon.shots.plus, facts, weapon))
    return _attack(battle, model, weapon, foe, facts, shots, aim)


def blow(battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts, attacks: int) -> Attack:
    """A model's attacks in close combat. A foe with no Weapon Skill is hit without a roll."""
    facts |= {Fact.MELEE}
    skill = battle.stat(model, Stat.WS, facts, weapon)
    aim = _Aim(charts.to_hit_melee(skill, foe.weapon_skill)) if foe.weapon_skill else None
    return _attack(battle, model, weapon, foe, facts, Dice(plus=attacks), aim)


def blast_diameter(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> int:
    """The size of a weapon's Blast marker; 0 if it has none."""
    return battle.value(model, Quantity.BLAST, 0, weapon=weapon)


def _attack(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts, shots: Dice, aim: _Aim | None
) -> Attack:
    strength = _strength(battle, model, weapon, facts)
    facts |= _traits(battle.in_force(model, ATTACK, facts, weapon))
    if strength > foe.toughness:
        facts |= {Fact.STRONGER_THAN_TARGET}
    incoming = tuple(
        _turned(each) for each in battle.in_force(foe.model, DEFENCE, facts) if isinstance(each.effect, Incoming)
    )
    strength = modified(strength, [each for each in incoming if each.effect.timing == Quantity.STRENGTH])
    effects = battle.in_force(model, ATTACK, facts, weapon) + incoming
    melee = weapon.type is WeaponType.MELEE
    return _built(weapon.name, weapon.rules, shots, aim, strength, weapon.ap, foe.toughness, effects, melee)


def _strength(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts) -> int:
    """A weapon that multiplies its wielder's Strength does so before any other modifier is added."""
    strength = weapon.strength
    if strength.fixed is None:
        base = battle.printed(model, Stat.S) * strength.times + strength.add
        return battle.value(model, Quantity.STRENGTH, battle.value(model, Stat.S, base, facts, weapon), facts, weapon)
    return battle.value(model, Quantity.STRENGTH, strength.fixed, facts, weapon)


@lru_cache(maxsize=8192)
def _built(
    name: str,
    weapon_rules: tuple[str, ...],
    shots: Dice,
    aim: _Aim | None,
    strength: int,
    ap: int | None,
    toughness: int,
    effects: tuple[RuleEffect, ...],
    melee: bool,
) -> Attack:
    plain = Wound(strength, ap, frozenset({Fact.MELEE} if melee else ()))
    to_wound = _wound_roll(plain, toughness, effects)
    attack = Attack(name, shots, _hit_roll(aim, effects, to_wound) if aim else None, to_wound)
    for each in effects:
        if isinstance(each.effect, ExtraHit):
            own = {effect.written for rule in weapon_rules for effect in RULEBOOK.effects(rule)}
            extra_hit = _wound_roll(plain, toughness, tuple(effect for effect in effects if effect.written in own))
            attack = replace(attack, extra_hit=extra_hit, extra_hit_rule=each.rule)
        if isinstance(each.effect, Backfire):
            burn = Wound(0, ap, frozenset({Fact.IGNORES_COVER}))
            attack = replace(attack, backfire=Backfiring(each.rule, each.effect.on, burn))
    return attack


@lru_cache(maxsize=8192)
def _hit_roll(aim: _Aim, effects: tuple[RuleEffect, ...], to_wound: Check[Wound]) -> Check[Check[Wound]]:
    """A re-roll from a special rule takes the place of the one for a high Ballistic Skill."""
    check = build_check(Roll.HIT, "Roll To Hit", aim.need, effects, lambda _: to_wound)
    if check.second_try or aim.again is None:
        return check
    outcomes = tuple(to_wound if face >= aim.again else None for face in FACES)
    return replace(check, second_try=SecondTry(f"high Ballistic Skill, on {aim.again}+", frozenset({1}), outcomes))


@lru_cache(maxsize=8192)
def _wound_roll(plain: Wound, toughness: int, effects: tuple[RuleEffect, ...]) -> Check[Wound]:
    def wound(face: int) -> Wound:
        triggered = [each.effect for each in effects if isinstance(each.effect, OnRoll)]
        changes = [each.effect for each in effects] + [on.then for on in triggered if face >= on.at_least]
        aps = [change.to for change in changes if isinstance(change, ImproveAP)]
        return Wound(
            plain.strength,
            min(filter(None, [*aps, plain.ap]), default=None),
            plain.traits | {change.name for change in changes if isinstance(change, Trait)},
            next((change.dice for change in changes if isinstance(change, Damage)), ONE),
            max((change.times for change in changes if isinstance(change, Repeat)), default=1),
        )

    return build_check(Roll.WOUND, "Roll To Wound", charts.to_wound(plain.strength, toughness), effects, wound)


def _traits(effects: tuple[RuleEffect, ...]) -> Facts:
    return frozenset(each.effect.name for each in effects if isinstance(each.effect, Trait))


@lru_cache(maxsize=1024)
def _turned(defender: RuleEffect) -> RuleEffect:
    """A defender's effect on incoming attacks, as an effect of the attack."""
    assert isinstance(defender.effect, Incoming)
    return RuleEffect(defender.effect.applies, defender.rule, defender.written)
