"""The facts and procedures of the Rites of War."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have, any_has, has, opponents_in_combat
from wartable.rulesets.hh2.abilities.legions.traits import in_own_movement_phase
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.lists.legality import rites as listed
from wartable.rulesets.hh2.lists.legality.rites import is_named, is_troops
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.terms import DEEP_STRUCK, FROM_RESERVE, HELD_BACK
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.legions.command_terms import HAMMERFALL, CommandRoutine, Rite, RiteFact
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
    return any(sheet is _sheet(battle, model) for sheet in listed.compulsory_troops(_detachment(battle, model), names))


def _true_of_units(fact: RiteFact, names: tuple[str, ...]) -> None:
    table_fact(fact)(lambda battle, unit: is_named(battle.datasheets[unit.id], names))


def _true_of_troops(fact: RiteFact, names: tuple[str, ...]) -> None:
    model_fact(fact)(lambda battle, model: is_troops(sheet := _sheet(battle, model)) and is_named(sheet, names))


_true_of_units(RiteFact.WARDERS, listed.WARDERS)
_true_of_units(RiteFact.POD, listed.PODS)
_true_of_units(RiteFact.TEMPLARS, listed.TEMPLARS)
_true_of_troops(RiteFact.REAVER_TROOPS, ("Reaver Attack",))
_true_of_troops(RiteFact.TERMINATOR_TROOPS, ("Cataphractii", "Tartaros", "Justaerin"))
_true_of_troops(RiteFact.SKY_HUNTER_TROOPS, ("Sky-hunter",))
model_fact(RiteFact.JUSTAERIN)(lambda battle, model: is_named(_sheet(battle, model), ("Justaerin",)))
model_fact(RiteFact.COMPULSORY_CONTEMPTORS)(lambda battle, model: _is_compulsory(battle, model, listed.CONTEMPTORS))
table_fact(RiteFact.HEAVY)(lambda battle, unit: any_has(battle, unit, "Heavy"))
table_fact(RiteFact.HEAVY_ON_FOOT)(lambda battle, unit: unit.inside is None and any_has(battle, unit, "Heavy"))
table_fact(RiteFact.FLEEING)(lambda _, unit: FALLING_BACK.on(unit))
table_fact(RiteFact.LEAPT_OUT)(lambda _, unit: DISEMBARKED.on(unit) and not BAILED_OUT.on(unit))


@model_fact(RiteFact.PRIDE_OF_THE_LINE)
def _pride_of_the_line(battle: HeresyBattle, model: int) -> bool:
    if not listed.uses(_detachment(battle, model), Rite.PRIDE_OF_THE_LEGION):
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
    return DEEP_STRUCK.on(unit) and all_have(battle, unit, "Infantry")


@routine(CommandRoutine.HAMMERFALL)
def _hammerfall(battle: HeresyBattle, unit: Unit) -> None:
    if _infantry_just_deep_struck(battle, unit):
        battle.give(unit, HAMMERFALL)


@model_fact(RiteFact.IN_A_DROP_POD_ASSAULT)
def _in_a_drop_pod_assault(battle: HeresyBattle, model: int) -> bool:
    return listed.uses(_detachment(battle, model), Rite.DROP_POD_ASSAULT)


@table_fact(RiteFact.AWAITING_THE_DRILLS)
def _awaiting_the_drills(battle: HeresyBattle, unit: Unit) -> bool:
    def is_below(each: Unit) -> bool:
        return ReservesAction.SUBTERRANEAN.includes(each) and (FROM_RESERVE.on(each) or not battle.on_table(each))

    from_reserve = HELD_BACK.on(unit) or FROM_RESERVE.on(unit)
    return not from_reserve and any(
        each.player == unit.player and each.models and is_below(each) for each in battle.units
    )
