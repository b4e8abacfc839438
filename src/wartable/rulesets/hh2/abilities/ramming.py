"""Ramming."""

import math
from dataclasses import replace
from functools import partial
from itertools import product

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.moving import label
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import automatic_hit
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import IN_GENERAL, harm, worth
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.mortalis.debris import slowed_by_debris
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.movement.moved import note_move
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.reactions.allotment import may_react, offer_reaction, reactions_left
from wartable.rulesets.hh2.reactions.death_or_glory import best_stand, last_stands
from wartable.rulesets.hh2.routines import Action, action
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.vehicles.driving import top_speed
from wartable.rulesets.hh2.vehicles.facings import facing_towards, is_armoured
from wartable.rulesets.hh2.vehicles.squadrons import escorted
from wartable.rulesets.hh2.vehicles.terms import DOORS_USED, RAM_FORCE, RAM_HITS, RAM_STRENGTH, RAMMING, TITANIC_IMPACT
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.marching import Step, Steps
from wartable.table.measure import bearing, path_length, within
from wartable.table.steering import pivot, straight

RULE = "Ramming"
GREATEST_STRENGTH = 10
_CONTACT = 0.02


@action(Manoeuvre.RAM)
def _rams(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A Ram by each Vehicle at each enemy unit that it can reach in a straight line."""
    actions: list[Action] = []
    for model, enemy in product(unit.models, battle.enemies_of(unit.player)):
        if _may_ram(battle, model, enemy) and (steps := _run_up(battle, model, enemy)):
            option = Option(
                f"Ram {battle.name(enemy)}" + f" with {label(battle, model)}" * (len(unit.models) > 1),
                Intent.APPROACH,
                unit.id,
                enemy.id,
                inches=round(path_length(steps[0].path), 1),
                forgoes=(Intent.SHOOT,) * (len(unit.models) == 1),
                unnerves=not is_armoured(battle, enemy.models[0]),
                forecast=partial(_forecast, battle, model, enemy),
            )
            actions.append((option, partial(_ram, battle, unit, enemy, steps)))
    return actions


def _may_ram(battle: HeresyBattle, model: int, enemy: Unit) -> bool:
    if DOORS_USED.on(battle.models[model]) or battle.forbids(model, Going.RAM):
        return False
    in_reach = within(battle.field.distance([model], enemy.models), top_speed(battle, model))
    return in_reach and not (LOCKED.on(enemy) or battle.allows(enemy, Going.ZOOM))


def _run_up(battle: HeresyBattle, model: int, enemy: Unit) -> Steps:
    """A pivot towards a unit's nearest model and the line into contact, with any escort; none if that is blocked."""
    unit, inches = battle.unit_of(model), float(top_speed(battle, model))
    move = slowed_by_debris(battle, unit, march(battle, unit, inches, charging=enemy.models))
    rehearsal = replace(move, freedom=replace(move.freedom, through=())).rehearse()
    nearest = _nearest(battle, model, enemy)
    path = pivot(rehearsal, model, bearing(battle.field.position(model).point, battle.field.position(nearest).point))
    path += straight(rehearsal, model, inches)[1:]
    hits = rehearsal.field.distance([model], enemy.models) <= _CONTACT and path_length(path) > _CONTACT
    return escorted(battle, Step(model, path)) if hits and within(move.length(model, path), inches) else ()


def _ram(battle: HeresyBattle, unit: Unit, enemy: Unit, steps: Steps) -> Procedure[None]:
    """The first step is that of the Vehicle that Rams."""
    model, speeds = steps[0].model, {each: top_speed(battle, each) for each, _ in steps}
    battle.give(battle.models[model], RAMMING)
    for each, path in steps:
        note_move(battle, each, path_length(path), speeds[each])
    yield from make_move(battle, unit, steps, rule=RULE, allowance=float(max(speeds.values())), target=enemy)
    if model not in unit.models or not enemy.models:
        return
    struck = _nearest(battle, model, enemy)
    yield from _collide(battle, model, struck) if is_armoured(battle, struck) else _run_down(battle, model, enemy)


def _is_super_heavy(battle: HeresyBattle, model: int) -> bool:
    return "Super-heavy" in battle.profiles[model].sub_types


def _nearest(battle: HeresyBattle, model: int, enemy: Unit) -> int:
    return enemy.models[int(battle.field.distances([model], enemy.models).argmin())]


def _impact(battle: HeresyBattle, model: int, facing: Stat, bonus: int = 0) -> WeaponProfile:
    """The hits that a hull deals with one of its facings."""
    if battle.allows(model, Going.WITHSTAND_A_RAM):
        return hazard(RULE, GREATEST_STRENGTH, None, TITANIC_IMPACT)
    strength = math.ceil(battle.stat(model, facing) / 2) + bonus
    return hazard(RULE, GREATEST_STRENGTH if _is_super_heavy(battle, model) else min(strength, GREATEST_STRENGTH))


def _collision(battle: HeresyBattle, model: int, struck: int) -> tuple[Stat, WeaponProfile, WeaponProfile]:
    """The facing that is struck, the hit that it takes, and the hit that it deals."""
    facing = facing_towards(battle, struck, battle.field.position(model).point)
    heavier = int(battle.models[model].wounds > battle.models[struck].wounds)
    bonus = battle.value(model, RAM_STRENGTH, battle.value(model, RAM_FORCE, heavier))
    return facing, _impact(battle, model, Stat.FRONT, bonus), _impact(battle, struck, facing)


def _onrush(battle: HeresyBattle, model: int) -> tuple[Dice, WeaponProfile]:
    """The hits that a Vehicle deals to troops."""
    dice = Dice(2 if _is_super_heavy(battle, model) else 1, plus=battle.value(model, RAM_HITS, 0))
    return dice, _impact(battle, model, Stat.FRONT, battle.value(model, RAM_FORCE, 0))


def _collide(battle: HeresyBattle, model: int, struck: int) -> Procedure[None]:
    """Each hull takes one hit, whose Strength is settled before either is resolved."""
    unit, enemy = battle.unit_of(model), battle.unit_of(struck)
    facing, dealt, taken = _collision(battle, model, struck)
    yield from inflict_hits(battle, unit, 1, dealt, Exposure(enemy, unit, lambda: [struck], rule=RULE), facing)
    yield from inflict_hits(battle, enemy, 1, taken, Exposure(unit, enemy, lambda: [model], rule=RULE), Stat.FRONT)


def _run_down(battle: HeresyBattle, model: int, enemy: Unit) -> Procedure[None]:
    unit, (dice, impact) = battle.unit_of(model), _onrush(battle, model)
    hits = yield from roll(battle, unit, dice, "ram", rule=RULE)
    yield from inflict_hits(battle, unit, hits, impact, Exposure(enemy, unit, rule=RULE))
    if enemy.models and (yield from hold_or_fall_back(battle, enemy, why=RULE)):
        yield from offer_reaction(battle, unit, [enemy], partial(last_stands, battle, model))


def _forecast(battle: HeresyBattle, model: int, enemy: Unit) -> Forecast:
    """What the impact is worth to each side, with any Death or Glory that the enemy would do well to make."""

    def harm_of(hits: float, impact: WeaponProfile, victim: Unit, facing: Stat = Stat.FRONT) -> float:
        hit = automatic_hit(battle, impact, Foe.of(battle, victim.models, IN_GENERAL, facing))
        return min(hits * harm(battle, model, impact, hit, victim, beneath=1), worth(battle, victim))

    struck = _nearest(battle, model, enemy)
    if is_armoured(battle, struck):
        facing, dealt, taken = _collision(battle, model, struck)
        return Forecast(harm_of(1, dealt, enemy, facing), harm_of(1, taken, battle.unit_of(model)))
    dice, impact = _onrush(battle, model)
    may_answer = reactions_left(battle, enemy.player) and may_react(battle, enemy)
    answer = best_stand(battle, model, enemy) if may_answer else Forecast()
    return Forecast(harm_of(dice.mean, impact, enemy) + answer.suffered, answer.inflicted)
