"""Ramming, and the Death or Glory Reaction to it."""

import math
from dataclasses import replace
from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import label, march
from wartable.rulesets.hh2.movement.moved import note_move
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.profiles import Stat, Strength, WeaponProfile
from wartable.rulesets.hh2.reactions.allotment import Reaction, offer_reaction
from wartable.rulesets.hh2.routines import Action, action
from wartable.rulesets.hh2.terms import LOCKED, Act
from wartable.rulesets.hh2.vehicles.driving import top_speed
from wartable.rulesets.hh2.vehicles.facings import facing_towards, is_armoured
from wartable.rulesets.hh2.vehicles.terms import DOORS_USED, RAM_FORCE, RAM_HITS, RAM_STRENGTH, RAMMING
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.marching import Step
from wartable.table.measure import Path, bearing, path_length, within
from wartable.table.steering import pivot, straight

RULE = "Ramming"
DEATH_OR_GLORY = "Death or Glory"
GREATEST_STRENGTH = 10
_CONTACT = 0.02
_WALKERS = frozenset({"Knight", "Titan"})


@action(Manoeuvre.RAM)
def _rams(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A Ram at each enemy unit that a lone Vehicle can reach in a straight line."""
    model = unit.models[0]
    busy = DOORS_USED.on(battle.models[model]) or battle.forbids(model, Going.RAM)
    if len(unit.models) > 1 or busy or _is_a_walker(battle, unit):
        return []
    actions: list[Action] = []
    for enemy in battle.enemies_of(unit.player):
        if _may_be_rammed(battle, model, enemy) and (path := _run_up(battle, unit, enemy)):
            option = Option(
                f"Ram {battle.name(enemy)}",
                Intent.APPROACH,
                unit.id,
                enemy.id,
                inches=round(path_length(path), 1),
                forgoes=(Intent.SHOOT,),
            )
            actions.append((option, partial(_ram, battle, unit, enemy, path)))
    return actions


def _is_a_walker(battle: HeresyBattle, unit: Unit) -> bool:
    return not _WALKERS.isdisjoint(battle.profiles[unit.models[0]].sub_types)


def _may_be_rammed(battle: HeresyBattle, model: int, enemy: Unit) -> bool:
    in_reach = within(battle.field.distance([model], enemy.models), top_speed(battle, model))
    return in_reach and not (LOCKED.on(enemy) or battle.allows(enemy, Going.ZOOM) or _is_a_walker(battle, enemy))


def _run_up(battle: HeresyBattle, unit: Unit, enemy: Unit) -> Path:
    """A pivot towards the nearest model of a unit, and the line into contact; empty if that is blocked."""
    model, inches = unit.models[0], float(top_speed(battle, unit.models[0]))
    move = march(battle, unit, inches, charging=enemy.models)
    rehearsal = replace(move, freedom=replace(move.freedom, through=())).rehearse()
    nearest = enemy.models[battle.field.distances([model], enemy.models).argmin()]
    path = pivot(rehearsal, model, bearing(battle.field.position(model).point, battle.field.position(nearest).point))
    path += straight(rehearsal, model, inches)[1:]
    hits = rehearsal.field.distance([model], enemy.models) <= _CONTACT and path_length(path) > _CONTACT
    return path if hits else ()


def _ram(battle: HeresyBattle, unit: Unit, enemy: Unit, path: Path) -> Procedure[None]:
    model, inches = unit.models[0], top_speed(battle, unit.models[0])
    battle.give(battle.models[model], RAMMING)
    note_move(battle, model, path_length(path), inches)
    yield from make_move(battle, unit, (Step(model, path),), rule=RULE, allowance=float(inches), target=enemy)
    if not (unit.models and enemy.models):
        return
    struck = enemy.models[battle.field.distances([model], enemy.models).argmin()]
    yield from _collide(battle, model, struck) if is_armoured(battle, struck) else _run_down(battle, model, enemy)


def _is_super_heavy(battle: HeresyBattle, model: int) -> bool:
    return "Super-heavy" in battle.profiles[model].sub_types


def _impact(battle: HeresyBattle, model: int, facing: Stat, bonus: int = 0) -> WeaponProfile:
    """The hits that a hull deals with one of its facings."""
    strength = math.ceil(battle.stat(model, facing) / 2) + bonus
    return hazard(RULE, GREATEST_STRENGTH if _is_super_heavy(battle, model) else min(strength, GREATEST_STRENGTH))


def _collide(battle: HeresyBattle, model: int, struck: int) -> Procedure[None]:
    """Each hull takes one hit, whose Strength is settled before either is resolved."""
    unit, enemy = battle.unit_of(model), battle.unit_of(struck)
    facing = facing_towards(battle, struck, battle.field.position(model).point)
    heavier = int(battle.models[model].wounds > battle.models[struck].wounds)
    dealt = _impact(
        battle, model, Stat.FRONT, battle.value(model, RAM_STRENGTH, battle.value(model, RAM_FORCE, heavier))
    )
    taken = _impact(battle, struck, facing)
    only_it = Exposure(enemy, unit, lambda: [struck] if struck in enemy.models else [], rule=RULE)
    yield from inflict_hits(battle, unit, 1, dealt, only_it, facing)
    yield from inflict_hits(battle, enemy, 1, taken, Exposure(unit, enemy, rule=RULE), Stat.FRONT)


def _run_down(battle: HeresyBattle, model: int, enemy: Unit) -> Procedure[None]:
    unit = battle.unit_of(model)
    dice = Dice(2 if _is_super_heavy(battle, model) else 1, plus=battle.value(model, RAM_HITS, 0))
    hits = yield from roll(battle, unit, dice, "ram", rule=RULE)
    impact = _impact(battle, model, Stat.FRONT, battle.value(model, RAM_FORCE, 0))
    yield from inflict_hits(battle, unit, hits, impact, Exposure(enemy, unit, rule=RULE))
    if enemy.models and (yield from hold_or_fall_back(battle, enemy, why=RULE)):
        yield from offer_reaction(battle, unit, [enemy], partial(_last_stands, battle, model))


def _last_stands(battle: HeresyBattle, rammer: int, unit: Unit) -> list[Reaction]:
    if not (weapons := _weapons(battle, unit)):
        return []
    option = Option(f"{DEATH_OR_GLORY} with {battle.name(unit)}", Intent.CHOOSE, unit.id, battle.unit_of(rammer).id)
    return [Reaction(DEATH_OR_GLORY, option, partial(_death_or_glory, battle, unit, rammer, weapons))]


def _weapons(battle: HeresyBattle, unit: Unit) -> list[tuple[int, WeaponProfile]]:
    """A hit from each weapon of each kind of model, the strongest first."""
    hits = []
    for model in battle.kinds(unit):
        for mode in (mode for weapon in battle.profiles[model].weapons for mode in weapon.modes):
            own = battle.stat(model, Stat.S) * mode.strength.times + mode.strength.add
            if strength := own if mode.strength.fixed is None else mode.strength.fixed:
                hits.append((model, replace(mode, strength=Strength(strength))))
    return sorted(hits, key=lambda hit: -(hit[1].strength.fixed or 0))


def _death_or_glory(
    battle: HeresyBattle, unit: Unit, rammer: int, weapons: list[tuple[int, WeaponProfile]]
) -> Procedure[None]:
    """One model hits the Vehicle's Front, and dies unless that stops it."""
    choices = [(Option(f"{label(battle, model)}: {hit.name}", model=model), (model, hit)) for model, hit in weapons]
    prompt = "Who stands in its way, and with what?"
    hero, hit = yield from choose(choices, player=unit.player, rule=DEATH_OR_GLORY, prompt=prompt, unit=unit.id)
    exposure = Exposure(battle.unit_of(rammer), unit, rule=DEATH_OR_GLORY)
    yield from inflict_hits(battle, unit, 1, hit, exposure, Stat.FRONT)
    if battle.models[rammer].slain or battle.forbids(rammer, Act.MOVE):
        battle.tell(Noted("stops the Vehicle in its tracks", unit.id, rule=DEATH_OR_GLORY))
    elif not battle.models[hero].slain:
        battle.wound(battle.models[hero], battle.models[hero].wounds, rule=DEATH_OR_GLORY, by=battle.unit_of(rammer))
        yield from remove_casualties(battle, unit)
