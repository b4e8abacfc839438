"""Works out a model's one Saving Throw and one Damage Mitigation Test against a wound, and the Damage that it takes."""

from functools import lru_cache
from typing import NamedTuple

from wartable.effects.attack import Check, Defence, Wound, build_check
from wartable.effects.damage import DamageRoll
from wartable.effects.vocabulary import DEFENCE, Mitigate, Reroll, Roll, Save
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.heresy.mitigation import mitigation_denied
from wartable.rulesets.hh3.attacks.rolls import AS_A_TEST, InForce
from wartable.rulesets.hh3.attacks.shaping import BEST_SAVE, stepped
from wartable.rulesets.hh3.attacks.terms import (
    ARMOUR,
    COVER,
    INVULNERABLE,
    AttackAct,
    AttackFact,
    AttackQuantity,
)
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.terms import Fact
from wartable.table.battlefield import Battlefield

_ANY_DAMAGE = 100


class Cover(NamedTuple):
    """A Cover Save, and what gives it."""

    save: int
    source: str


def cover_of(battle: Battle3e, model: int) -> Cover | None:
    """The best Cover Save of the Area Terrain that a model stands in. A Titan is too large for any."""
    areas = battle.ground.areas
    if not areas or battle.models[model].position is None or battle.profiles[model].is_titan:
        return None
    best = min(battle.field.measured(_pieces_under, model, tuple(areas)), key=areas.__getitem__, default=None)
    return None if best is None else Cover(int(areas[best]), battle.table.terrain[best].kind.value)


def defence_of(
    battle: Battle3e, model: int, wound: Wound, cover: Cover | None = None, facts: Facts = NO_FACTS
) -> Defence:
    """How a model fares against a wound. Of its saves it takes the likeliest, which is never the wrong choice."""
    facts |= wound.traits
    effects = battle.in_force(model, DEFENCE, facts)
    may_save = facts.isdisjoint({AttackFact.GLANCING, AttackFact.UNSAVABLE})
    saves, denied = _saves(battle, model, wound, cover, effects, facts) if may_save else ([], [])
    mitigation = None if AttackFact.ONLY_INVULNERABLE in facts else _mitigation(effects)
    if not mitigation:
        denied += dict(mitigation_denied(battle.effects(model), battle.situation(model, facts))).items()
    save = max(saves, key=lambda each: each.chance, default=None)
    return Defence(save, mitigation, denied=tuple(denied), damage_roll=_damage(battle, model, wound, facts))


def _saves(
    battle: Battle3e, model: int, wound: Wound, cover: Cover | None, effects: InForce, facts: Facts
) -> tuple[list[Check[bool]], list[tuple[str, str]]]:
    """The saves that a model may take, and those that it has and may not."""
    profile, denied = battle.profiles[model], []
    needs = [(f"{it.effect.kind} ({it.rule})", it.effect.on) for it in effects if isinstance(it.effect, Save)]
    if profile.invulnerable_save:
        needs.insert(0, (INVULNERABLE, profile.invulnerable_save))
    if armour := stepped(profile.armour_save, battle.in_force(model, AttackQuantity.ARMOUR_SAVE, facts)):
        if wound.ap and wound.ap <= armour:
            denied.append((ARMOUR, f"AP {wound.ap} pierces {armour}+ armour"))
        elif not profile.is_armoured:
            needs.insert(0, (ARMOUR, armour))
    if cover and facts.isdisjoint({Fact.MELEE, AttackFact.ONLY_INVULNERABLE}):
        if (
            bar := Fact.OVERWATCH.value
            if Fact.OVERWATCH in facts
            else battle.forbids(model, AttackAct.TAKE_COVER, facts)
        ):
            denied.append((COVER, f"{bar} denies it"))
        else:
            needs.append((f"{COVER} ({cover.source})", cover.save))
    if AttackFact.ONLY_INVULNERABLE in facts:
        needs = [each for each in needs if each[0].startswith(INVULNERABLE)]
    return [_save(name, on, effects) for name, on in needs], denied


def _damage(battle: Battle3e, model: int, wound: Wound, facts: Facts) -> DamageRoll | None:
    """None if the wound's Damage is all that there is to say."""
    modifiers = battle.in_force(model, AttackQuantity.DAMAGE_SUFFERED, facts)
    if not modifiers:
        return wound.damage_roll
    add = battle.value(model, AttackQuantity.DAMAGE_SUFFERED, _ANY_DAMAGE, facts) - _ANY_DAMAGE
    rules = tuple(dict.fromkeys(each.written for each in modifiers))
    return (wound.damage_roll or DamageRoll(wound.damage))._replace(add=add, rules=rules)


@lru_cache(maxsize=4096)
def _save(name: str, on: int, effects: InForce) -> Check[bool]:
    return build_check(Roll.SAVE, name, max(BEST_SAVE, on), effects, lambda _: True, AS_A_TEST)


@lru_cache(maxsize=4096)
def _mitigation(effects: InForce) -> Check[bool] | None:
    """It may be re-rolled, but nothing modifies the die."""
    tests = [(each.effect.on, each.rule) for each in effects if isinstance(each.effect, Mitigate)]
    if not tests:
        return None
    (on, rule), rerolls = min(tests), [each for each in effects if isinstance(each.effect, Reroll)]
    return build_check(Roll.MITIGATION, rule, on, rerolls, lambda _: True, AS_A_TEST)


def _pieces_under(field: Battlefield, model: int, pieces: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(piece for piece, is_in in zip(pieces, field.in_terrain([model], pieces)[0], strict=True) if is_in)
