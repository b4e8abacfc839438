"""Works out a model's attack from the effects in force."""

from msgspec import structs

from wartable.dice import Dice
from wartable.effects.in_force import modified, on_the_attack
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ATTACK, DEFENCE, ModifyRoll, Roll
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.heresy.charts import to_hit_melee
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.foe import Foe, about_combat, about_weapon, asks_about_combat
from wartable.rulesets.hh3.attacks.rolls import Accuracy, InForce
from wartable.rulesets.hh3.attacks.shaping import CIRCUMSTANCES, TIMINGS, Attack3e, Line, shaped, traits_of
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackFact, AttackQuantity, weapon_has, weapon_named
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile, WeaponStat
from wartable.rulesets.hh3.terms import Act, Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition
from wartable.table.measure import within

_NONE = Dice()
_AT_A_STRATEGIC_TARGET = frozenset({Fact.SHOOTING, AttackFact.ARMOURED, AttackFact.HUGE_TARGET})
_STRATEGIC_BLAST = RuleEffect(ModifyRoll(Roll.HIT, by=1), "Strategic Attacks", "a Blast at a Strategic Target")


def attack_of(
    battle: Battle3e,
    model: int,
    weapon: WeaponProfile,
    aim: Aim,
    facts: Facts = NO_FACTS,
    *,
    inches: float | None = None,
) -> Attack3e:
    """What a model does with one weapon. The range is measured if it matters, unless `inches` gives it."""
    facts |= {Fact.MELEE if weapon.is_melee else Fact.SHOOTING}
    foe = Foe.of(battle, aim, facts)
    facts = facts.union(foe.facts, about_weapon(weapon), [weapon_named(weapon.name)])
    incoming = incoming_on(battle, foe, facts)
    facts |= traits_of(incoming) if incoming else NO_FACTS
    if weapon.is_melee:
        if asks_about_combat(battle.effects(model, weapon).asks.get(ATTACK, NO_FACTS)):
            facts |= about_combat(battle, model, battle.units[aim.target], facts)
        line = _blows(battle, model, weapon, foe, facts)
    else:
        if aim.part is Part.HEAD or battle.forbids(model, Act.AIM, facts, weapon):
            facts |= {Fact.SNAP_SHOT}
        if _is_close(battle, model, weapon, aim, facts, inches):
            facts |= {AttackFact.AT_CLOSE_RANGE}
        line = _shots(battle, model, weapon, battle.stat(model, Stat.BS, facts, weapon), facts)
    if incoming:
        strength = WeaponStat.SM if weapon.is_melee else WeaponStat.RS
        line = line._replace(strength=modified(line.strength, [it for it in incoming if it.effect.timing == strength]))
    return shaped(line, _own(battle, model, weapon, facts) + incoming, foe.toughness, foe.armour)


def strategic_attack(battle: Battle3e, model: int, weapon: WeaponProfile, armour: int, facts: Facts) -> Attack3e:
    """A Titan's attack on a target that is not on the table: at its Base Ballistic Skill, whatever its modifiers."""
    facts = facts.union(_AT_A_STRATEGIC_TARGET, about_weapon(weapon))
    if battle.forbids(model, Act.AIM, facts, weapon):
        facts |= {Fact.SNAP_SHOT}
    line = _shots(battle, model, weapon, battle.printed(model, Stat.BS), facts)
    bonus = (_STRATEGIC_BLAST,) if weapon_has("Blast") in facts else ()
    return shaped(line, _own(battle, model, weapon, facts) + bonus, 0, armour)


def incoming_on(battle: Battle3e, foe: Foe, facts: Facts) -> InForce:
    """A target's own effects on an attack against it."""
    felt = () if foe.model is None else battle.in_force(foe.model, DEFENCE, facts)
    return on_the_attack(felt)


def _own(battle: Battle3e, model: int, weapon: WeaponProfile, facts: Facts) -> InForce:
    timings = battle.effects(model, weapon).by_timing
    return tuple([each for at in TIMINGS if at in timings for each in battle.in_force(model, at, facts, weapon)])


def _shots(battle: Battle3e, model: int, weapon: WeaponProfile, skill: int, facts: Facts) -> Line:
    snap = Fact.SNAP_SHOT in facts
    shots = _modified_dice(weapon.firepower, battle.in_force(model, WeaponStat.FP, facts, weapon)) if skill else _NONE
    strength = weapon.ranged_strength and battle.value(model, WeaponStat.RS, weapon.ranged_strength, facts, weapon)
    strength = max(0, strength - condition.strength_lost(battle, model, weapon))
    accuracy = None if weapon.template else Accuracy.of_shots(skill, snap=snap)
    return Line(weapon.name, shots, strength, weapon.ap, weapon.damage, _carried(weapon, facts), accuracy, skill, snap)


def _blows(battle: Battle3e, model: int, weapon: WeaponProfile, foe: Foe, facts: Facts) -> Line:
    skill, attacks, own = (battle.stat(model, stat, facts, weapon) for stat in (Stat.WS, Stat.A, Stat.S))
    dice = _modified_dice(weapon.attacks.of(attacks), battle.in_force(model, WeaponStat.AM, facts, weapon))
    strength = own and round(weapon.strength.of(own).mean)
    strength = strength and battle.value(model, WeaponStat.SM, strength, facts, weapon)
    is_certain = foe.model is not None and battle.allows(foe.model, AttackAct.BE_HIT_AUTOMATICALLY)
    accuracy = None if is_certain else Accuracy(to_hit_melee(skill, foe.weapon_skill))
    dice = dice if skill and attacks else _NONE
    return Line(weapon.name, dice, strength, weapon.ap, weapon.damage, _carried(weapon, facts), accuracy, skill)


def _carried(weapon: WeaponProfile, facts: Facts) -> Facts:
    return about_weapon(weapon) | (facts & CIRCUMSTANCES)


def _is_close(
    battle: Battle3e, model: int, weapon: WeaponProfile, aim: Aim, facts: Facts, inches: float | None
) -> bool:
    reach, target = battle.value(model, AttackQuantity.CLOSE_RANGE, 0, facts, weapon), battle.units[aim.target]
    if reach and inches is None and battle.on_table(target) and battle.on_table(battle.unit_of(model)):
        inches = None if Fact.IN_GENERAL in facts else battle.gap([model], target.models)
    return bool(reach) and inches is not None and within(inches, reach)


def _modified_dice(dice: Dice, effects: InForce) -> Dice:
    """A number that may itself be rolled for. Multipliers apply to the roll, and a set value replaces it."""
    if not effects:
        return dice
    times = modified(dice.plus + 1, effects) - (plus := modified(dice.plus, effects))
    return structs.replace(dice, times=dice.times * times, plus=plus) if dice.count and times else Dice(plus=plus)
