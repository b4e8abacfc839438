"""Applying the results of the Vehicle Damage table."""

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.damage import collapse, shake
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.fixtures.standing import stand_down
from wartable.rulesets.hh2.leadership import plain_leadership_test
from wartable.rulesets.hh2.profiles import Weapon
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.guns import guns_of, is_defensive
from wartable.rulesets.hh2.vehicles.damage_terms import (
    CRASHES_ON_OR_UNDER,
    DAMAGE_TABLE,
    PENDING,
    SETTLE_DAMAGE,
    Result,
)
from wartable.rulesets.hh2.vehicles.damage_wrecks import goes_loudly, meet_its_end
from wartable.rulesets.hh2.vehicles.terms import CREW_SHAKEN, CREW_STUNNED, IMMOBILISED, RATTLED, WEAPON_LOST, ZOOMING

_STATUSES = {Result.SHAKEN: CREW_SHAKEN, Result.STUNNED: CREW_STUNNED}


@routine(SETTLE_DAMAGE)
def _settle_damage(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """One Vehicle's end may bring on its neighbour's, so each is looked at afresh."""
    if unit.id in battle.fixtures:
        yield from () if battle.standing(unit) else stand_down(battle, unit)
        return
    for vehicle in battle.models_of(unit):
        is_jolted = any(PENDING.about(result).of(vehicle) for result in Result)
        for result in Result:
            pending = PENDING.about(result)
            while vehicle.wounds and (times := pending.of(vehicle)):
                battle.note(vehicle, pending, times - 1)
                yield from _apply(battle, vehicle.id, result)
        if is_jolted and vehicle.wounds and not is_building(battle, vehicle.id):
            yield from _jolt_passengers(battle, vehicle.id)
        if not (vehicle.wounds or vehicle.slain) and goes_loudly(battle, vehicle.id):
            yield from (collapse if is_building(battle, vehicle.id) else meet_its_end)(battle, vehicle.id)


def _jolt_passengers(battle: HeresyBattle, transport: int) -> Procedure[None]:
    for unit in battle.passengers(transport):
        if not RATTLED.on(unit) and not (yield from plain_leadership_test(battle, unit, why=RATTLED.name)):
            battle.give(unit, RATTLED, rule=RATTLED.name)


def _apply(battle: HeresyBattle, model: int, result: Result) -> Procedure[None]:
    if result is Result.WEAPON_DESTROYED and (weapons := _weapons_at_risk(battle, model)):
        yield from _lose_a_weapon(battle, model, weapons)
    elif is_building(battle, model):
        yield from shake(battle, model, result)
    elif result in _STATUSES:
        battle.give(battle.models[model], _STATUSES[result], rule=result.heading)
    else:
        yield from _immobilise(battle, model)


def _immobilise(battle: HeresyBattle, model: int) -> Procedure[None]:
    vehicle, rule = battle.models[model], Result.IMMOBILISED.heading
    if ZOOMING.on(vehicle):
        if (yield from roll(battle, battle.unit_of(model), D6, DAMAGE_TABLE, rule=rule)) <= CRASHES_ON_OR_UNDER:
            battle.wound(vehicle, vehicle.wounds, rule=rule)
        else:
            battle.give(vehicle, CREW_STUNNED, rule=rule)
    elif IMMOBILISED.on(vehicle):
        battle.wound(vehicle, 1, rule=rule)
    else:
        battle.give(vehicle, IMMOBILISED, rule=rule)


def _weapons_at_risk(battle: HeresyBattle, model: int) -> dict[int, Weapon]:
    """By index, the Battle weapons that a Vehicle has left; failing those, the Defensive ones. A Building risks all."""
    guns = guns_of(battle, model)
    battle_weapons = [gun for gun in guns if not all(is_defensive(battle, gun, mode) for mode in gun.modes)]
    return {gun.slot: gun.weapon for gun in (guns if is_building(battle, model) else battle_weapons or guns)}


def _lose_a_weapon(battle: HeresyBattle, model: int, weapons: dict[int, Weapon]) -> Procedure[None]:
    """The suggestion is the weapon that delivers the least Strength."""
    unit, rule = battle.unit_of(model), Result.WEAPON_DESTROYED.heading

    def weight_of_fire(index: int) -> float:
        return max(mode.shots.mean * (mode.strength.fixed or 0) ** 2 for mode in weapons[index].modes)

    choices = [
        (Option(", ".join(filter(None, (weapons[index].name, weapons[index].mount))), model=model), index)
        for index in sorted(weapons, key=weight_of_fire)
    ]
    prompt = "Choose the weapon that is destroyed"
    lost = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)
    battle.note(battle.models[model], WEAPON_LOST.about(lost))
    battle.tell(Noted(f"loses its {weapons[lost].name}", unit.id, rule=rule))
