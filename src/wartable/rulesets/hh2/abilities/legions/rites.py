"""The facts and procedures of the Rites of War."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have, any_has, has, opponents_in_combat
from wartable.rulesets.hh2.abilities.legions.traits import in_own_movement_phase
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.lists.legality import berths, troops
from wartable.rulesets.hh2.lists.legality.reading import is_named, uses
from wartable.rulesets.hh2.missions.boarding import owner_of
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.terms import DEEP_STRUCK, FROM_RESERVE, HELD_BACK, Berth
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.legions.command_terms import (
    HAMMERFALL,
    TERMINATORS,
    TRANSPONDERS,
    CommandRoutine,
    Rite,
    RiteFact,
)
from wartable.rulesets.hh2.special_rules.legions.terms import Legion
from wartable.rulesets.hh2.terms import FALLING_BACK, RAN
from wartable.rulesets.hh2.vehicles.terms import BAILED_OUT, DISEMBARKED

SHIELD_NEIGHBOURS = 2


def _sheet(battle: HeresyBattle, model: int) -> Datasheet:
    return battle.datasheets[battle.own_unit(model).id]


def _detachment(battle: HeresyBattle, model: int) -> list[Datasheet]:
    player, name = battle.unit_of(model).player, _sheet(battle, model).detachment
    sheets = (battle.datasheets[unit.id] for unit in battle.units if unit.player == player)
    return [sheet for sheet in sheets if sheet.detachment == name]


def _is_compulsory(battle: HeresyBattle, model: int, names: tuple[str, ...]) -> bool:
    return any(sheet is _sheet(battle, model) for sheet in troops.compulsory_troops(_detachment(battle, model), names))


def _true_of_units(fact: RiteFact, names: tuple[str, ...]) -> None:
    table_fact(fact)(lambda battle, unit: is_named(battle.datasheets[unit.id], names))


def _true_of_troops(fact: RiteFact, names: tuple[str, ...]) -> None:
    model_fact(fact)(lambda battle, model: troops.is_troops(sheet := _sheet(battle, model)) and is_named(sheet, names))


_true_of_units(RiteFact.WARDERS, troops.WARDERS)
_true_of_units(RiteFact.POD, berths.PODS)
_true_of_units(RiteFact.DRILL, berths.DRILLS)
_true_of_units(RiteFact.TEMPLARS, troops.TEMPLARS)
_true_of_troops(RiteFact.REAVER_TROOPS, ("Reaver Attack",))
_true_of_troops(RiteFact.TERMINATOR_TROOPS, TERMINATORS)
_true_of_troops(RiteFact.SKY_HUNTER_TROOPS, ("Sky-hunter",))
model_fact(RiteFact.JUSTAERIN)(lambda battle, model: is_named(_sheet(battle, model), ("Justaerin",)))
model_fact(RiteFact.COMPULSORY_CONTEMPTORS)(lambda battle, model: _is_compulsory(battle, model, troops.CONTEMPTORS))
table_fact(RiteFact.INFANTRY)(lambda battle, unit: all_have(battle, unit, "Infantry"))
table_fact(RiteFact.UNLADEN)(lambda battle, unit: all(map(berths.is_unladen, battle.datasheets[unit.id].models)))
model_fact(RiteFact.ON_FOOT)(lambda battle, model: berths.is_on_foot(battle.profiles[model]))
model_fact(RiteFact.JUMP_INFANTRY)(
    lambda battle, model: has(battle, model, "Infantry") and not berths.is_on_foot(battle.profiles[model])
)
model_fact(RiteFact.FLYING_TRANSPORT)(lambda battle, model: berths.is_berth(_sheet(battle, model), Berth.FLYER))
table_fact(RiteFact.HEAVY)(lambda battle, unit: any_has(battle, unit, "Heavy"))
table_fact(RiteFact.HEAVY_ON_FOOT)(lambda battle, unit: unit.inside is None and any_has(battle, unit, "Heavy"))
table_fact(RiteFact.FLEEING)(lambda _, unit: FALLING_BACK.on(unit))
table_fact(RiteFact.LEAPT_OUT)(lambda _, unit: DISEMBARKED.on(unit) and not BAILED_OUT.on(unit))


@model_fact(RiteFact.PRIDE_OF_THE_LINE)
def _pride_of_the_line(battle: HeresyBattle, model: int) -> bool:
    if not uses(_detachment(battle, model), Rite.PRIDE_OF_THE_LEGION):
        return False
    seasoned = _is_compulsory(battle, model, ("Veteran", "Cataphractii", "Tartaros"))
    return seasoned or is_named(_sheet(battle, model), ("Indomitus",))


@table_fact(RiteFact.MARCHING)
def _marching(battle: HeresyBattle, unit: Unit) -> bool:
    walking = in_own_movement_phase(battle, unit) and not any(each.on(unit) for each in (RAN, JUMPING, DISEMBARKED))
    on_legs = walking and all_have(battle, unit, "Infantry", "Dreadnought")
    return on_legs and all_have(battle, unit, Legion.SONS_OF_HORUS.trait)


@model_fact(RiteFact.IN_A_SHIELD_WALL)
def _in_a_shield_wall(battle: HeresyBattle, model: int) -> bool:
    unit = battle.unit_of(model)
    shields = [
        each
        for each in unit.models
        if has(battle, each, "Boarding Shield") and has(battle, each, Legion.IMPERIAL_FISTS.trait)
    ]
    if model not in shields or not battle.on_table(unit):
        return False
    links = battle.coherency(unit).links(battle.field, shields)[shields.index(model)]
    return sum(bool(linked) for each, linked in zip(shields, links, strict=True) if each != model) >= SHIELD_NEIGHBOURS


@model_fact(RiteFact.PILED_ON)
def _piled_on(battle: HeresyBattle, model: int) -> bool:
    unit = battle.unit_of(model)
    if not (MADE_A_CHARGE.on(unit) and has(battle, model, Legion.SONS_OF_HORUS.trait)):
        return False
    charged = filter(WAS_CHARGED.on, opponents_in_combat(battle, unit))
    return any(len(opponents_in_combat(battle, enemy)) > 1 for enemy in charged)


@table_fact(RiteFact.INFANTRY_JUST_DEEP_STRUCK)
def _infantry_just_deep_struck(battle: HeresyBattle, unit: Unit) -> bool:
    return DEEP_STRUCK.on(unit) and all_have(battle, unit, "Infantry") and all_have(battle, unit, *TRANSPONDERS)


@routine(CommandRoutine.HAMMERFALL)
def _hammerfall(battle: HeresyBattle, unit: Unit) -> None:
    if _infantry_just_deep_struck(battle, unit):
        battle.give(unit, HAMMERFALL)


@model_fact(RiteFact.IN_A_DROP_POD_ASSAULT)
def _in_a_drop_pod_assault(battle: HeresyBattle, model: int) -> bool:
    return uses(_detachment(battle, model), Rite.DROP_POD_ASSAULT)


@table_fact(RiteFact.HAS_A_POD)
def _has_a_pod(battle: HeresyBattle, unit: Unit) -> bool:
    pods = (each for each in battle.units if berths.is_berth(battle.datasheets[each.id], Berth.OWN_POD))
    return any(owner_of(battle, pod) is unit for pod in pods) and _in_a_drop_pod_assault(battle, unit.models[0])


@table_fact(RiteFact.AWAITING_THE_DRILLS)
def _awaiting_the_drills(battle: HeresyBattle, unit: Unit) -> bool:
    def is_below(each: Unit) -> bool:
        return ReservesAction.SUBTERRANEAN.includes(each) and (FROM_RESERVE.on(each) or not battle.on_table(each))

    from_reserve = HELD_BACK.on(unit) or FROM_RESERVE.on(unit)
    return not from_reserve and any(
        each.player == unit.player and each.models and is_below(each) for each in battle.units
    )
