"""Works out a model's one save and one Damage Mitigation roll against a wound."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from wartable.dice import D3, Dice
from wartable.effects.attack import Check, Defence, Wound, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import DEFENCE, Mitigate, Reroll, Roll, Save, Which
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.heresy.mitigation import mitigation_denied
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact, Quantity
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATING, DamageAct
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.wound_terms import WoundAct, WoundQuantity, WoundTrait

BEST_SAVE = 2
ARMOUR = "Armour Save"
COVER = "Cover Save"
BLUNTED_INSTANT_DEATH = D3
_DOUBT = RuleEffect(Reroll(Roll.SAVE, Which.PASSED), "the attack", "the attack")
_BARS_TO_COVER = {Fact.IGNORES_COVER: Fact.IGNORES_COVER.value, WoundTrait.NO_COVER_SAVE: "the attack"}


class Cover(NamedTuple):
    """A Cover Save, and what gives it."""

    save: int
    source: str
    denied_by: str = ""
    """The rule by which this attack allows no Cover Save, if there is one."""


def defence(battle: HeresyBattle, model: int, wound: Wound, cover: Cover | None, facts: Facts = NO_FACTS) -> Defence:
    """How a model fares against a wound. Of its saves it takes the likeliest, which is never the wrong choice."""
    facts = facts.union(wound.traits, about_model(battle, model, bearer_has))
    if is_armoured(battle, model):
        save, mitigation, denied = _rolls(battle, model, wound, cover, facts)
        return Defence(save, mitigation, denied=denied, damage=_breach(battle, model, facts))
    if _overwhelms(battle, model, wound, facts) or battle.allows(model, Act.DIE_INSTANTLY, facts):
        facts |= {Fact.INSTANT_DEATH}
    save, mitigation, denied = _rolls(battle, model, wound, cover, facts)
    if Fact.INSTANT_DEATH not in facts:
        return Defence(save, mitigation, False, denied, _multiplied(battle, model, wound.damage, facts))
    if bar := battle.forbids(model, Act.DIE_INSTANTLY, facts):
        return Defence(save, mitigation, False, (*denied, (Fact.INSTANT_DEATH.value, f"{bar} withstands it")))
    if bar := battle.allows(model, WoundAct.BLUNT_INSTANT_DEATH, facts):
        why = f"{bar} turns it into {BLUNTED_INSTANT_DEATH} Wounds"
        return Defence(save, mitigation, False, (*denied, (Fact.INSTANT_DEATH.value, why)), BLUNTED_INSTANT_DEATH)
    return Defence(save, mitigation, True, denied)


def _rolls(
    battle: HeresyBattle, model: int, wound: Wound, cover: Cover | None, facts: Facts
) -> tuple[Check[bool] | None, Check[bool] | None, tuple[tuple[str, str], ...]]:
    """The save, the Damage Mitigation roll, and what is denied."""
    if Fact.UNSAVABLE in facts:
        return None, None, ()
    effects = battle.in_force(model, DEFENCE, facts)
    saves, denied = _saves(battle, model, wound, effects, facts)
    if cover and (bar := cover.denied_by or _bar_to_cover(battle, model, facts)):
        denied.append((COVER, f"{bar} denies it"))
    elif cover:
        in_cover = battle.in_force(model, DEFENCE, facts | {Fact.COVER_SAVE})
        saves.append(_save(f"{COVER} ({cover.source})", cover.save, in_cover))
    mitigation = None if Fact.IGNORES_MITIGATION in facts else _mitigation(effects)
    denied += mitigation_denied(battle.effects(model), battle.situation(model, facts))
    return max(saves, key=lambda save: save.chance, default=None), mitigation, tuple(denied)


def _breach(battle: HeresyBattle, model: int, facts: Facts) -> Dice | None:
    """The Hull Points that a model loses to an unsaved hit, if a rule of its own says so."""
    if PENETRATING not in facts:
        return None
    if battle.allows(model, DamageAct.SHATTER, facts):
        return Dice(plus=battle.printed(model, Stat.HP))
    return D3 if battle.allows(model, DamageAct.SPLINTER, facts) else None


def _multiplied(battle: HeresyBattle, model: int, damage: Dice, facts: Facts) -> Dice | None:
    """The Wounds that a model loses to an unsaved wound, if a rule of its own multiplies them."""
    times = battle.value(model, WoundQuantity.WOUNDS_LOST, 1, facts)
    return None if times == 1 else structs.replace(damage, times=damage.times * times, plus=damage.plus * times)


def _saves(
    battle: HeresyBattle, model: int, wound: Wound, effects: tuple[RuleEffect, ...], facts: Facts
) -> tuple[list[Check[bool]], list[tuple[str, str]]]:
    """The saves that a model carries with it: those that it may take, and those that it may not."""
    profile, saves, denied = battle.profiles[model], [], []
    if (armour := profile.armour_save) is not None:
        if wound.ap is not None and wound.ap <= armour:
            denied.append((ARMOUR, f"AP {wound.ap} pierces {armour}+ armour"))
        elif Fact.IGNORES_ARMOUR not in facts:
            saves.append(_save(ARMOUR, armour, battle.in_force(model, DEFENCE, facts | {Fact.ARMOUR_SAVE})))
    if WoundTrait.TESTS_FAITH in facts:
        effects += (_DOUBT,)
    if profile.invulnerable_save is not None:
        saves.append(_save(INVULNERABLE, profile.invulnerable_save, effects))
    for each in effects:
        if isinstance(each.effect, Save):
            saves.append(_save(f"{each.effect.kind} ({each.rule})", each.effect.on, effects))
    return saves, denied


def _bar_to_cover(battle: HeresyBattle, model: int, facts: Facts) -> str:
    bars = (bar for trait, bar in _BARS_TO_COVER.items() if trait in facts)
    return next(bars, "") or battle.forbids(model, Act.TAKE_COVER, facts)


def _overwhelms(battle: HeresyBattle, model: int, wound: Wound, facts: Facts) -> bool:
    """Whether a wound's Strength is at least double the model's own Toughness."""
    toughness = battle.value(model, Quantity.INSTANT_DEATH_TOUGHNESS, battle.stat(model, Stat.T, facts), facts)
    return wound.strength > 0 and wound.strength >= 2 * toughness


@lru_cache(maxsize=4096)
def _save(name: str, on: int, effects: tuple[RuleEffect, ...]) -> Check[bool]:
    return build_check(Roll.SAVE, name, max(BEST_SAVE, on), effects, lambda _: True)


@lru_cache(maxsize=4096)
def _mitigation(effects: tuple[RuleEffect, ...]) -> Check[bool] | None:
    rolls = [(each.effect.on, each.rule) for each in effects if isinstance(each.effect, Mitigate)]
    if not rolls:
        return None
    on, rule = min(rolls)
    return build_check(Roll.MITIGATION, rule, on, effects, lambda _: True)
