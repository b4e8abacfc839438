"""One wound on one model: its Saving Throw, its Damage Mitigation Test, and its Damage."""

from wartable.effects.attack import Defence, Wound, build_check
from wartable.effects.damage import DamageRoll
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.defence import cover_of, defence_of
from wartable.rulesets.hh3.attacks.target_model import Exposure
from wartable.rulesets.hh3.attacks.terms import (
    GLANCES,
    HURRIED_GLANCES,
    HURT_BY,
    OVERKILL,
    SAPPED,
    AttackFact,
)
from wartable.rulesets.hh3.attacks.toll import Toll
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans import shields


def suffer(battle: Battle3e, model: int, wound: Wound, exposure: Exposure) -> Procedure[Toll]:
    """Resolve a wound, a Penetrating Hit or a Glancing Hit on a model that is not a Titan."""
    victim = battle.models[model]
    if meets_void_shields(wound) and shields.shields_up(battle, exposure.unit):
        shields.collapse(battle, exposure.unit, wound.collapses)
        return Toll()
    defence = yield from get_past(battle, model, wound, exposure)
    if defence is None:
        return Toll()
    if AttackFact.GLANCING in wound.traits:
        battle.tally(victim, HURRIED_GLANCES if gives_no_status(wound) else GLANCES)
        return Toll()
    for stat in wound.saps:
        battle.note(exposure.unit, SAPPED.about(stat))
    damage = yield from roll_damage(battle, exposure.by or exposure.unit, wound, defence)
    is_spared = damage < min(wound.damage.plus, victim.wounds)
    reduced_by = defence.damage_roll.rules if defence.damage_roll and is_spared else ()
    lost = battle.wound(victim, damage, rule=", ".join(reduced_by) or exposure.rule, by=exposure.by)
    battle.note(victim, OVERKILL, damage - lost)
    return Toll(unsaved=1, lost=lost, slain=int(not victim.wounds))


def get_past(battle: Battle3e, model: int, wound: Wound, exposure: Exposure) -> Procedure[Defence | None]:
    """Make a model's Saving Throw and Damage Mitigation Test. None if either discards the wound."""
    defence = defence_of(battle, model, wound, cover_of(battle, model))
    for rule, why in defence.denied:
        if (rule, why) not in exposure.explained:
            exposure.explained.add((rule, why))
            battle.tell(NotApplied(why, exposure.unit.id, rule=rule))
    for check in (defence.save, defence.mitigation):
        if check and (yield from roll_check(battle, exposure.unit, check, [model], model=model))[0].outcome:
            return None
    if exposure.by:
        battle.note(battle.models[model], HURT_BY, exposure.by.id)
    return defence


def roll_damage(battle: Battle3e, by: Unit, wound: Wound, defence: Defence) -> Procedure[int]:
    """The Damage that an unsaved wound does."""
    terms = defence.damage_roll or DamageRoll(wound.damage)
    damage = yield from roll(battle, by, terms.dice, Roll.DAMAGE, rule="Damage")
    if terms.worse_on and AttackFact.PENETRATING in wound.traits:
        check = build_check(Roll.DAMAGE, AttackFact.ARMOUR_BREAKER.value, terms.worse_on, (), bool)
        damage += bool((yield from roll_check(battle, by, check, [0]))[0].outcome)
    return terms.settled(damage)


def gives_no_status(wound: Wound) -> bool:
    """Whether a wound is from a volley or from a Reaction's shooting."""
    return Fact.SHOOTING in wound.traits and not wound.traits.isdisjoint({Fact.VOLLEY, Fact.REACTING})


def meets_void_shields(wound: Wound) -> bool:
    """Whether a Vehicle's own shields would stop a wound, before any save is made."""
    return {AttackFact.PENETRATING, Fact.SHOOTING} <= wound.traits and AttackFact.HAZARD not in wound.traits
