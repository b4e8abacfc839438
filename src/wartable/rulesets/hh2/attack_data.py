"""Works out an attack from the effects in force."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import structs

from wartable.dice import Dice
from wartable.effects.attack import FACES, ONE, Attack, Backfiring, Check, SecondTry, Wound, build_check
from wartable.effects.gathering import effect_index
from wartable.effects.in_force import modified, on_the_attack
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import (
    ATTACK,
    DEFENCE,
    Backfire,
    ExtraHit,
    Modify,
    ModifyRoll,
    Reroll,
    Roll,
    Trait,
)
from wartable.engine.effects_battle import Facts
from wartable.rulesets.heresy.charts import to_hit_melee
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.attack_facts import about_model, about_weapon
from wartable.rulesets.hh2.attack_terms import attacker_has, bearer_has, hit_on
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act, Fact, Quantity
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION, DamageAct, DamageQuantity
from wartable.rulesets.hh2.wound_rolls import Resistance, changed, second_penetration, triggered, wound_roll
from wartable.rulesets.hh2.wound_terms import NO_STRENGTH, Stage, WoundTrait

SNAP_SHOT_SKILL = 1
OVERHEAT = "overheat"
"""The purpose of the die that a weapon rolls before each shot if it can backfire and does not roll to hit."""

_TIMINGS = ATTACK, *Stage
_TIMINGS_AGAINST_ARMOUR = *_TIMINGS, PENETRATION, DamageAct.REROLL_GLANCES, *DamageQuantity
_TESTS_OF_STRENGTH = frozenset({WoundTrait.PULSING, WoundTrait.COLLAPSING})

_Effects: TypeAlias = tuple[RuleEffect, ...]


class _Aim(NamedTuple):
    """The roll to hit, or None if there is none, and what a 1 then needs at a high Ballistic Skill."""

    need: int | None
    again: int | None = None


def shot(battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts) -> Attack:
    """A model's Shooting Attack with one weapon. Blasts and templates do not roll to hit."""
    facts = _of_both_sides(battle, model, weapon, foe).union(facts, {Fact.SHOOTING})
    if Fact.SNAP_SHOT in facts and not battle.allows(model, Act.SNAP_SHOOT_AT_FULL_SKILL):
        skill = battle.value(model, Quantity.SNAP_SHOT_SKILL, SNAP_SHOT_SKILL, facts, weapon)
    else:
        skill = battle.stat(model, Stat.BS, facts, weapon)
    rolls_to_hit = not (weapon.template or blast_diameter(battle, model, weapon))
    aim = _Aim(charts.to_hit_shooting(skill) if rolls_to_hit else None, charts.to_hit_again(skill))
    shots = structs.replace(weapon.shots, plus=battle.value(model, Quantity.SHOTS, weapon.shots.plus, facts, weapon))
    return _attack(battle, model, weapon, foe, facts, shots, aim)


def blow(battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts, attacks: int) -> Attack:
    """A model's attacks in close combat. A foe with no Weapon Skill is hit without a roll."""
    facts = _of_both_sides(battle, model, weapon, foe).union(facts, {Fact.MELEE})
    skill = battle.stat(model, Stat.WS, facts, weapon)
    aim = _Aim(to_hit_melee(skill, foe.weapon_skill) if foe.weapon_skill else None)
    return _attack(battle, model, weapon, foe, facts, Dice(plus=attacks), aim)


def automatic_hit(battle: HeresyBattle, weapon: WeaponProfile, foe: Foe) -> Attack:
    """One hit of a fixed Strength that no model's own rules affect: an explosion, a ram."""
    facts = foe.facts | about_weapon(weapon) | {Fact.MELEE if weapon.type is WeaponType.MELEE else Fact.SHOOTING}
    index = effect_index(RULEBOOK, (), ((),), (), weapon.rules)
    facts |= _traits(index.given_only(ATTACK, facts))
    own = _gathered(foe, lambda timing: index.given_only(timing, facts))
    plain = _plain(weapon.strength.fixed or 0, weapon, foe)
    against = _resistance(battle, foe, facts, own, ranged=False)
    return _built(
        weapon.name, weapon.type, weapon.rules, ONE, _Aim(None), plain, against, own, _incoming(battle, foe, facts)
    )


def blast_diameter(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> int:
    """The size of a weapon's Blast marker; 0 if it has none."""
    return battle.value(model, Quantity.BLAST, 0, weapon=weapon)


def _of_both_sides(battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe) -> Facts:
    own = (about_model(battle, model, has) for has in (bearer_has, attacker_has))
    return foe.facts.union(about_weapon(weapon), *own, [NO_STRENGTH] * (weapon.strength.fixed == 0))


def _incoming(battle: HeresyBattle, foe: Foe, facts: Facts) -> _Effects:
    """The foe's effects on an attack against it."""
    felt = battle.in_force(foe.model, DEFENCE, facts | about_model(battle, foe.model, bearer_has))
    return on_the_attack(felt)


def _attack(
    battle: HeresyBattle, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts, shots: Dice, aim: _Aim
) -> Attack:
    strength = _strength(battle, model, weapon, facts)
    facts |= _traits(battle.in_force(model, ATTACK, facts, weapon))
    if strength > foe.toughness:
        facts |= {Fact.STRONGER_THAN_TARGET}
    incoming = _incoming(battle, foe, facts - about_model(battle, model, bearer_has))
    if incoming and battle.allows(model, FiringAct.HIT_REGARDLESS, facts):
        incoming = tuple(each for each in incoming if not _changes_hits(each))
    strength = modified(strength, [each for each in incoming if each.effect.timing == Quantity.STRENGTH])
    own = _gathered(foe, lambda timing: battle.in_force(model, timing, facts, weapon))
    against = _resistance(battle, foe, facts, own, ranged=Fact.SHOOTING in facts)
    return _built(
        weapon.name, weapon.type, weapon.rules, shots, aim, _plain(strength, weapon, foe), against, own, incoming
    )


def _changes_hits(each: RuleEffect) -> bool:
    return isinstance(each.effect, ModifyRoll | Reroll) and each.effect.roll == Roll.HIT


def _gathered(foe: Foe, in_force: Callable[[str], _Effects]) -> _Effects:
    """The attacker's effects on an attack."""
    return tuple(each for timing in (_TIMINGS_AGAINST_ARMOUR if foe.armour else _TIMINGS) for each in in_force(timing))


def _plain(strength: int, weapon: WeaponProfile, foe: Foe) -> Wound:
    """A wound before any special rule has shaped it."""
    traits = [Fact.MELEE] * (weapon.type is WeaponType.MELEE), [hit_on(foe.facing)] * bool(foe.armour)
    return Wound(strength, weapon.ap, frozenset[str]().union(*traits))


def _resistance(battle: HeresyBattle, foe: Foe, facts: Facts, own: _Effects, *, ranged: bool) -> Resistance:
    """It holds no more than the attack needs, so that attacks on like targets are worked out once."""
    against = Resistance(foe.toughness, foe.armour)
    if facts & _TESTS_OF_STRENGTH:
        strength = battle.majority(battle.unit_of(foe.model).models, Stat.S, facts & {Fact.IN_GENERAL})
        against = against._replace(strength=strength)
    if Fact.IN_GENERAL in facts:
        return against
    shielded = ranged and bool(battle.in_force(foe.model, DamageQuantity.SHIELDS))
    if shielded or any(each.effect.timing == Stage.HIT for each in own):
        return against._replace(model=foe.model, shielded=shielded)
    return against


def _strength(battle: HeresyBattle, model: int, weapon: WeaponProfile, facts: Facts) -> int:
    """A weapon that changes its wielder's Strength is one modifier among the rest."""
    strength = weapon.strength.fixed
    if strength is None:
        own = RuleEffect(Modify(Stat.S, weapon.strength.add, weapon.strength.times), weapon.name, weapon.name)
        strength = modified(battle.printed(model, Stat.S), [own, *battle.in_force(model, Stat.S, facts, weapon)])
    return battle.value(model, Quantity.STRENGTH, strength, facts, weapon)


@lru_cache(maxsize=8192)
def _built(
    name: str,
    kind: WeaponType,
    weapon_rules: tuple[str, ...],
    shots: Dice,
    aim: _Aim,
    plain: Wound,
    against: Resistance,
    own: _Effects,
    incoming: _Effects,
) -> Attack:
    effects = own + incoming
    chained = "" if against.armour else next((each.rule for each in effects if isinstance(each.effect, ExtraHit)), "")
    if chained:  # its wounds are counted, so they must not share a pool with another weapon's
        plain = replace(plain, traits=plain.traits | {chained})
    to_wound = wound_roll(plain, kind, against, effects)
    to_hit = _hit_roll(aim, plain, kind, against, effects) if aim.need else None
    attack = Attack(name, shots, to_hit, to_wound, ranged=kind is not WeaponType.MELEE)
    if chained:
        of_weapon = {each.written for rule in weapon_rules for each in RULEBOOK.effects(rule)}
        lasting = tuple(each for each in own if each.written in of_weapon) + incoming
        attack = replace(attack, extra_hit=wound_roll(plain, kind, against, lasting), extra_hit_rule=chained)
    elif second := second_penetration(plain, effects):
        attack = replace(attack, extra_hit_rule=second[0], extra_hit=second[1])
    for each in effects:
        if isinstance(each.effect, Backfire):
            backfire = Backfiring(each.rule, each.effect.on, Wound(0, plain.ap, frozenset({Fact.OVERHEATING})))
            to_fire = None if aim.need else _firing_roll(aim, backfire, effects, to_wound)
            attack = replace(attack, backfire=backfire, to_fire=to_fire)
    return attack


@lru_cache(maxsize=8192)
def _hit_roll(aim: _Aim, plain: Wound, kind: WeaponType, against: Resistance, effects: _Effects) -> Check[Check[Wound]]:
    """A re-roll from a special rule takes the place of the one for a high Ballistic Skill."""

    def hit(face: int) -> Check[Wound]:
        return wound_roll(changed(plain, triggered(effects, Roll.HIT, face)), kind, against, effects)

    check = build_check(Roll.HIT, "Roll To Hit", aim.need, effects, hit)
    if check.second_try or aim.again is None:
        return check
    outcomes = tuple(hit(face) if face >= aim.again else None for face in FACES)
    return replace(check, second_try=SecondTry(f"high Ballistic Skill, on {aim.again}+", frozenset({1}), outcomes))


def _firing_roll(aim: _Aim, backfire: Backfiring, effects: _Effects, to_wound: Check[Wound]) -> Check[Check[Wound]]:
    """The roll not to backfire. Whatever would re-roll a hit roll re-rolls it, and nothing modifies it."""
    rerolls = [each for each in effects if isinstance(each.effect, Reroll)]
    check = build_check(Roll.HIT, backfire.rule, backfire.on + 1, rerolls, lambda _: to_wound)
    skilled = SecondTry("high Ballistic Skill", frozenset({1}), check.outcomes) if aim.again else None
    return replace(check, roll=OVERHEAT, second_try=check.second_try or skilled)


def _traits(effects: _Effects) -> Facts:
    return frozenset(each.effect.name for each in effects if isinstance(each.effect, Trait))
