"""Hit Tests, Wound Tests and Armour Penetration Tests, as tables of what each face of the die leads to."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import structs

from wartable.effects.attack import FACES, Check, Conventions, Outcome, SecondTry, Wound, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ImproveAP, ModifyRoll, OnRoll, Reroll, Roll, Trait, Which
from wartable.rulesets.heresy.charts import to_wound
from wartable.rulesets.hh3.attacks.terms import PENETRATION, AttackFact

HIT_TEST = "Hit Test"
WOUND_TEST = "Wound Test"
ARMOUR_PENETRATION = "Armour Penetration"
AS_A_TEST = Conventions(six_succeeds=False)
UNERRING_SKILL = 10
SNAP_SHOTS = (None, None, 6, 6, 5, 5, 4, 4, 3, 3, 2)
"""The Target Number at each Ballistic Skill from 0."""
_BEST_FACE = max(FACES)
_ONLY_ON_THE_WAY = frozenset({AttackFact.RENDING, AttackFact.CRITICAL, AttackFact.SHREDDING})
"""The traits that say no more, once they have changed a wound."""

InForce: TypeAlias = tuple[RuleEffect, ...]


class Accuracy(NamedTuple):
    """What a Hit Test needs, and the natural roll from which it is a Critical Hit. At 1 no die is thrown."""

    need: int | None
    critical_on: int | None = None

    @classmethod
    def of_shots(cls, skill: int, *, snap: bool) -> "Accuracy":
        """The entry of the Ranged Hit Test Table."""
        if snap or not skill:
            return cls(SNAP_SHOTS[min(skill, UNERRING_SKILL)])
        if skill >= UNERRING_SKILL:
            return cls(1, 1)
        return cls(7 - skill) if skill <= 5 else cls(2, 12 - skill)


class Hit(NamedTuple):
    """A hit on its way to a target that has either a Toughness or an Armour Value."""

    wound: Wound
    effects: InForce
    toughness: int = 0
    armour: int | None = None
    is_damage_set: bool = False
    """Whether a rule has set its Damage, which nothing then adds to."""


@dataclass(frozen=True)
class Penetration(Check[Wound]):
    """An Armour Penetration Test: one D6 and the hit's Strength, against an Armour Value."""

    hit: Hit = field(kw_only=True)

    __hash__ = Check.__hash__

    def against(self, armour: int) -> "Check[Wound]":
        """The same hit on other armour: a void shield, or a Profile that has since been Crippled."""
        return harm_test(self.hit._replace(armour=armour))


def hit_test(accuracy: Accuracy, hit: Hit) -> Check[Check[Wound]]:
    """A Hit Test. Each face that hits leads to the test that its hit must then pass."""
    need, critical_on = accuracy

    def scored(face: int) -> Check[Wound]:
        wound = _changed(hit, Roll.HIT, face)
        if critical_on and face >= critical_on:
            wound = replace(wound, traits=wound.traits | {AttackFact.CRITICAL})
        return harm_test(hit._replace(wound=wound))

    if need == 1:
        return _automatic(Roll.HIT, HIT_TEST, scored(_BEST_FACE))
    check = build_check(Roll.HIT, HIT_TEST, need, hit.effects, scored, AS_A_TEST)
    return replace(check, rules=(*check.rules, f"Critical Hits on {critical_on}+")) if critical_on else check


@lru_cache(maxsize=8192)
def harm_test(hit: Hit) -> Check[Wound]:
    """The Wound Test or the Armour Penetration Test of a hit."""
    if hit.armour is not None:
        return _penetration(hit, hit.armour)

    def wounding(face: int) -> Wound:
        return _finished(hit._replace(wound=_changed(hit, Roll.WOUND, face)))

    if AttackFact.CRITICAL in hit.wound.traits:
        return _automatic(Roll.WOUND, AttackFact.CRITICAL.value, wounding(_BEST_FACE))
    if AttackFact.RENDING in hit.wound.traits:
        return _automatic(Roll.WOUND, _rule_behind(hit.effects, AttackFact.RENDING), wounding(_BEST_FACE))
    if not hit.wound.strength:
        return Check(Roll.WOUND, WOUND_TEST, None, (None,) * len(FACES))
    if not hit.toughness:
        return _automatic(Roll.WOUND, "Toughness 0", wounding(_BEST_FACE))
    need = to_wound(hit.wound.strength, hit.toughness)
    check = build_check(Roll.WOUND, WOUND_TEST, need, hit.effects, wounding, AS_A_TEST)
    if check.outcomes[1] and AttackFact.ENDURED in hit.wound.traits:
        rules = *check.rules, _rule_behind(hit.effects, AttackFact.ENDURED)
        return replace(check, need=3 + check.modifier, outcomes=(None, None, *check.outcomes[2:]), rules=rules)
    return check


def _penetration(hit: Hit, armour: int) -> Penetration:
    """The total is all that counts, so a natural 1 does not fail of itself."""
    wound = _finished(hit)
    shaping = [each for each in hit.effects if getattr(each.effect, "roll", None) == PENETRATION]
    bonus = wound.strength + sum(each.effect.by for each in shaping if isinstance(each.effect, ModifyRoll))
    penetrating = replace(wound, traits=wound.traits | {AttackFact.PENETRATING})
    uncracked = wound.damage_roll and wound.damage_roll._replace(worse_on=0)
    glancing = replace(wound, traits=wound.traits | {AttackFact.GLANCING}, damage_roll=uncracked)
    level = penetrating if AttackFact.ARMOURBANE in wound.traits else glancing
    outcomes = tuple(
        penetrating if face + bonus > armour else level if face + bonus == armour else None for face in FACES
    )
    rules = [_rule_behind(hit.effects, AttackFact.ARMOURBANE)] if level is penetrating else []
    rules += [each.written for each in shaping if isinstance(each.effect, ModifyRoll)]
    again = _second_try(shaping, outcomes)
    if not armour:
        outcomes = (penetrating,) * len(FACES)
    return Penetration(
        PENETRATION, ARMOUR_PENETRATION, armour, outcomes, bonus, again, tuple(rules), automatic=not armour, hit=hit
    )


def _second_try(shaping: list[RuleEffect], outcomes: tuple[Wound | None, ...]) -> SecondTry[Wound] | None:
    for each in shaping:
        if isinstance(each.effect, Reroll):
            failed = (face for face in FACES if (outcomes[face - 1] is None) != (each.effect.which is Which.PASSED))
            return SecondTry(each.written, frozenset([1] if each.effect.which is Which.ONES else failed), outcomes)
    return None


def _automatic(roll: str, rule: str, outcome: Outcome) -> Check[Outcome]:
    return Check(roll, rule, 1, (outcome,) * len(FACES), automatic=True)


def _changed(hit: Hit, roll: str, face: int) -> Wound:
    """A wound as the rules that a natural roll triggers leave it."""
    wound = hit.wound
    for each in hit.effects:
        if isinstance(effect := each.effect, OnRoll) and effect.roll == roll and face >= effect.at_least:
            if isinstance(effect.then, ImproveAP):
                wound = replace(wound, ap=min(effect.then.to, wound.ap or effect.then.to))
            else:
                wound = replace(wound, traits=wound.traits | {effect.then.name})
    return wound


def _finished(hit: Hit) -> Wound:
    """A wound with the Damage that its rolls have earned."""
    wound = hit.wound
    more = 0 if hit.is_damage_set else len(wound.traits & {AttackFact.CRITICAL, AttackFact.SHREDDING})
    damage = structs.replace(wound.damage, plus=wound.damage.plus + more)
    roll = wound.damage_roll and wound.damage_roll._replace(dice=damage)
    return replace(wound, traits=wound.traits - _ONLY_ON_THE_WAY, damage=damage, damage_roll=roll)


def _rule_behind(effects: InForce, trait: str) -> str:
    def gives(each: RuleEffect) -> bool:
        given = each.effect.then if isinstance(each.effect, OnRoll) else each.effect
        return isinstance(given, Trait) and given.name == trait

    return next(filter(gives, effects)).written
