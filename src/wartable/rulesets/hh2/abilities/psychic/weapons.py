"""The checks that are taken before attacking with a psychic weapon, and the fire about a pyromancer."""

from collections import defaultdict

from wartable.effects.vocabulary import ATTACK
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.abilities.psychic.checks import dares, perilous_check, psychic_check
from wartable.rulesets.hh2.assault.hooks import before_striking
from wartable.rulesets.hh2.assault.results import WOUNDS_AT_FIRST
from wartable.rulesets.hh2.attack_facts import about_weapon
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.psychic_terms import ACHEAN_FORCE_UNLEASHED, FORCE_UNLEASHED, Power, PsychicAct
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.terms import Quantity
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.ranges import under_blast
from wartable.table.templates import SMALL_BLAST

ASKED_FOR_ACHEAN_FORCE = Note("has had its chance of Achean Force", Lasts.PHASE)


@before_firing(Power.FOCUS)
@before_striking(Power.FOCUS)
def _focus(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
    return (yield from perilous_check(battle, model, Power.FOCUS))


@before_firing(Power.FORCE)
@before_striking(Power.FORCE)
def _force(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
    """Whatever comes of the check, the weapon can be used."""
    battle.lift(battle.models[model], FORCE_UNLEASHED)
    if not battle.allows(model, PsychicAct.MANIFEST):
        battle.tell(NotApplied("only a Psyker can double its Strength", battle.models[model].unit, rule=Power.FORCE))
    elif (yield from dares(battle, model, Power.FORCE, "double Strength")) and (
        yield from perilous_check(battle, model, Power.FORCE)
    ):
        battle.give(battle.models[model], FORCE_UNLEASHED)
    return True


@before_firing(Power.ACHEAN_FORCE)
@before_striking(Power.ACHEAN_FORCE)
def _achean_force(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
    """One check a phase serves the unit. No Independent Character can take it, and failure brings no Perils."""
    unit = battle.unit_of(model)
    adepts = [each for each in unit.models if not battle.allows(each, Company.COME_AND_GO)]
    if adepts and battle.allows(unit, PsychicAct.MANIFEST) and not ASKED_FOR_ACHEAN_FORCE.on(unit):
        battle.note(unit, ASKED_FOR_ACHEAN_FORCE)
        ablest = max(adepts, key=lambda each: battle.printed(each, Stat.LD))
        if (yield from psychic_check(battle, ablest, Power.ACHEAN_FORCE)):
            battle.give(unit, ACHEAN_FORCE_UNLEASHED)
    return True


@before_striking(Power.DESOLATION)
def _desolation(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> Procedure[bool]:
    """Every other model under a marker on the Psyker is hit. The Wounds lost do not decide the combat."""
    flames = _flames(battle, model, weapon)
    beneath: dict[int, list[int]] = defaultdict(list)
    for other in under_blast(battle.field, battle.field.position(model).point, SMALL_BLAST):
        if other != model:
            beneath[battle.models[other].unit].append(other)
    caster = battle.unit_of(model)
    for number, victims in beneath.items():
        unit = battle.units[number]
        before = sum(each.wounds for each in battle.models_of(unit))
        others = [each for each in unit.models if each != model]
        yield from inflict_hits(battle, caster, len(victims), flames, Exposure(unit, caster, others.copy))
        if WOUNDS_AT_FIRST.on(unit):
            battle.tally(unit, WOUNDS_AT_FIRST, sum(each.wounds for each in battle.models_of(unit)) - before)
    return True


def _flames(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> WeaponProfile:
    """They have what the rules in force give to that weapon in particular, and none of the Psyker's own rules."""
    facts = about_weapon(weapon)
    strength = battle.value(model, Quantity.STRENGTH, weapon.strength.fixed or battle.stat(model, Stat.S), facts)
    gained = (
        each.written for each in battle.in_force(model, ATTACK, facts) if each not in battle.in_force(model, ATTACK)
    )
    return hazard(weapon.name, strength, weapon.ap, *dict.fromkeys(gained), melee=True)
