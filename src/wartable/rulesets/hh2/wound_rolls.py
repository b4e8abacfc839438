"""Works out the roll that a hit leads to: To Wound, Armour Penetration, or one that a rule puts in their place."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import structs

from wartable.effects.attack import FACES, Check, Impact, SecondTry, Wound, build_check
from wartable.effects.in_force import modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.totals import Throw, TotalCheck
from wartable.effects.vocabulary import (
    Allow,
    Damage,
    Effect,
    ImproveAP,
    Modify,
    ModifyRoll,
    OnRoll,
    Repeat,
    Reroll,
    Roll,
    SucceedOn,
    Trait,
    Trigger,
    Which,
)
from wartable.rulesets.heresy import charts
from wartable.rulesets.hh2.profiles import WeaponType
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.damage_terms import (
    BONUS_FOR_AP,
    GLANCING,
    PENETRATING,
    PENETRATION,
    DamageAct,
    DamageQuantity,
)
from wartable.rulesets.hh2.wound_terms import Stage, WoundQuantity, WoundTrait

SHIELD_ARMOUR = 12
_THROWS = {WeaponType.ORDNANCE: Throw(kept=1, discarded=1), WeaponType.DESTROYER: Throw(kept=2, discarded=1)}

RuleEffects: TypeAlias = tuple[RuleEffect, ...]


class Resistance(NamedTuple):
    """What a hit has to overcome."""

    toughness: int
    armour: int = 0
    """The Armour Value that is struck; 0 for a target that has Toughness."""
    strength: int = 0
    """Given only where a rule tests it."""
    model: int | None = None
    """Given only where a hit does something to the target before it is rolled for."""
    shielded: bool = False


@lru_cache(maxsize=8192)
def wound_roll(plain: Wound, kind: WeaponType, against: Resistance, effects: RuleEffects) -> Check[Wound]:
    """The roll for one hit from a type of weapon."""
    usual = changed(plain, (each.effect for each in effects))
    check = _against_armour(usual, kind, against.armour, effects) if against.armour else _flesh(usual, against, effects)
    if against.model is None:
        return check
    statuses = tuple(each.effect.procedure for each in _at(effects, Stage.HIT) if isinstance(each.effect, Trigger))
    shield = _against_armour(usual, kind, SHIELD_ARMOUR, effects) if against.shielded else None
    return replace(check, impact=Impact(against.model, statuses, shield, overloads=kind is WeaponType.DESTROYER))


def second_penetration(hit: Wound, effects: RuleEffects) -> tuple[str, Check[Wound]] | None:
    """The rule by which a Penetrating Hit may bring another, and the roll for it."""
    if found := lowest(_at(effects, DamageQuantity.SECOND_HIT_ON)):
        need, rule = found
        traits = hit.traits | {PENETRATING, WoundTrait.NO_COVER_SAVE}
        second = Wound(hit.strength, hit.ap, traits, severity=BONUS_FOR_AP.get(hit.ap, 0))
        return rule, _fixed(PENETRATION, rule, {face: second for face in FACES if face >= need})
    return None


def lowest(effects: Iterable[RuleEffect]) -> tuple[int, str] | None:
    """The lowest value that any of some effects sets a quantity to, and its rule."""
    values = ((each.effect.to, each.rule) for each in effects if isinstance(each.effect, Modify) and each.effect.to)
    return min(values, default=None)


def triggered(effects: RuleEffects, roll: Roll, face: int) -> list[Effect]:
    """What a natural face of a roll sets off."""
    triggers = (each.effect for each in effects if isinstance(each.effect, OnRoll))
    return [trigger.then for trigger in triggers if trigger.roll == roll and face >= trigger.at_least]


def changed(wound: Wound, effects: Iterable[Effect]) -> Wound:
    """A wound under the effects that shape it."""
    for effect in effects:
        match effect:
            case ImproveAP(to=ap):
                wound = replace(wound, ap=min(ap, wound.ap or ap))
            case Trait(name=trait):
                wound = replace(wound, traits=wound.traits | {trait})
            case Damage(dice=dice):
                wound = replace(wound, damage=dice)
            case Repeat(times=times):
                wound = replace(wound, repeats=max(times, wound.repeats))
            case Trigger(at=Stage.WOUNDED, procedure=status):
                wound = replace(wound, unit_statuses=(*wound.unit_statuses, status))
            case Trigger(at=Stage.HURT, procedure=status):
                wound = replace(wound, model_statuses=(*wound.model_statuses, status))
    return wound


def _flesh(usual: Wound, against: Resistance, effects: RuleEffects) -> Check[Wound]:
    if WoundTrait.DISRUPTING in usual.traits:
        jolt = _with(usual, Fact.IGNORES_ARMOUR, WoundTrait.NO_COVER_SAVE)
        return _disruption(Roll.WOUND, jolt, _with(usual, Fact.UNSAVABLE))
    if WoundTrait.PULSING in usual.traits:
        crushing = {face: usual for face in FACES if face >= min(against.strength, 6)}
        return _fixed(Roll.WOUND, WoundTrait.PULSING.value, crushing)
    if WoundTrait.COLLAPSING in usual.traits:
        throw, need = Throw(kept=2), against.strength + 1
        outcomes = tuple(usual if total >= need else None for total in throw.totals)
        return TotalCheck(Roll.WOUND, WoundTrait.COLLAPSING.value, need, outcomes, throw=throw)

    def wound(face: int) -> Wound:
        return changed(usual, triggered(effects, Roll.WOUND, face))

    by_chart = charts.to_wound(usual.strength, against.toughness)
    return build_check(Roll.WOUND, "Roll To Wound", by_chart, _with_poison_resisted(effects), wound)


def _with_poison_resisted(effects: RuleEffects) -> RuleEffects:
    def resisted(each: RuleEffect) -> RuleEffect:
        if each.rule != Fact.POISONED or not isinstance(each.effect, SucceedOn):
            return each
        on = min(max(FACES), modified(each.effect.on, resistance))
        return replace(each, effect=structs.replace(each.effect, on=on))

    resistance = _at(effects, WoundQuantity.POISONED_ON)
    return tuple(map(resisted, effects)) if resistance else effects


def _against_armour(usual: Wound, kind: WeaponType, armour: int, effects: RuleEffects) -> Check[Wound]:
    """Only a Penetrating Hit leaves a status, or brings a second."""
    disrupting = WoundTrait.DISRUPTING in usual.traits
    hit = replace(usual, repeats=1, ap=None if disrupting else usual.ap)
    glancing = replace(_with(hit, GLANCING), unit_statuses=(), model_statuses=())
    severity = BONUS_FOR_AP.get(hit.ap, 0) + modified(0, _at(effects, DamageQuantity.SEVERITY), floor=-len(FACES))
    second = lowest(_at(effects, DamageQuantity.SECOND_HIT_ON))
    penetrating = replace(_with(hit, PENETRATING, *(second[1:] if second else ())), severity=severity)
    if disrupting:
        return _disruption(PENETRATION, glancing, penetrating)
    return _penetration(glancing, penetrating, kind, armour, effects)


def _penetration(
    glancing: Wound, penetrating: Wound, kind: WeaponType, armour: int, effects: RuleEffects
) -> Check[Wound]:
    """Strength and the dice against an Armour Value. A natural 1 or 6 means nothing special."""
    shaping = [each for each in effects if each.effect.timing == PENETRATION]
    modifiers = [each for each in shaping if isinstance(each.effect, ModifyRoll)]
    bonus = glancing.strength + sum(each.effect.by for each in modifiers if isinstance(each.effect, ModifyRoll))
    rules = [*([kind.value] if kind in _THROWS else []), *(each.written for each in modifiers)]
    if (cap := lowest(_at(effects, DamageQuantity.GREATEST_ARMOUR))) and cap[0] < armour:
        armour, rules = cap[0], [*rules, cap[1]]
    throw, thrown_by = _throw(kind, effects)
    outcomes = tuple(
        None if total + bonus < armour else glancing if total + bonus == armour else penetrating
        for total in throw.totals
    )
    failed = frozenset(total for total, outcome in zip(throw.totals, outcomes, strict=True) if outcome is None)
    rerolls = [
        each.written for each in shaping if isinstance(each.effect, Reroll) and each.effect.which == Which.FAILED
    ]
    gambles = [each.rule for each in _at(effects, DamageAct.REROLL_GLANCES) if isinstance(each.effect, Allow)]
    return TotalCheck(
        PENETRATION,
        "Armour Penetration",
        armour,
        outcomes,
        bonus,
        SecondTry(rerolls[0], failed, outcomes) if rerolls else None,
        tuple(dict.fromkeys(rules + thrown_by)),
        throw=throw,
        gamble=gambles[0] if gambles and penetrating in outcomes else "",
    )


def _throw(kind: WeaponType, effects: RuleEffects) -> tuple[Throw, list[str]]:
    """The dice of an Armour Penetration roll, and the special rules that choose them."""
    usual = _THROWS.get(kind, Throw())
    kept, discarded = _at(effects, DamageQuantity.DICE_KEPT), _at(effects, DamageQuantity.DICE_DISCARDED)
    bonus = _at(effects, DamageQuantity.BONUS_ON)
    bonus_on, _ = lowest(bonus) or (None, "")
    throw = Throw(modified(usual.kept, kept, floor=1), modified(usual.discarded, discarded), bonus_on)
    return throw, [each.written for each in (*kept, *discarded, *bonus)]


def _disruption(roll: str, lesser: Wound, greater: Wound) -> Check[Wound]:
    return _fixed(roll, WoundTrait.DISRUPTING.value, dict.fromkeys(range(2, 6), lesser) | {6: greater})


def _fixed(roll: str, name: str, by_face: dict[int, Wound]) -> Check[Wound]:
    """A roll that nothing modifies or re-rolls."""
    return Check(roll, name, min(by_face, default=None), tuple(by_face.get(face) for face in FACES))


def _with(wound: Wound, *traits: str) -> Wound:
    return replace(wound, traits=wound.traits.union(traits))


def _at(effects: RuleEffects, timing: str) -> list[RuleEffect]:
    return [each for each in effects if each.effect.timing == timing]
