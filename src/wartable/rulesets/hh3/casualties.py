"""Removing the dead: passengers, explosions and wrecks, and what Morale and the missions must know of it."""

from collections.abc import Sequence

from wartable.effects.attack import build_check
from wartable.engine.added_terrain import add_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.attacks.after_effects import hurt_by, leave_marks, roll_for_glances
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackQuantity
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facings import facing_towards
from wartable.rulesets.hh3.routines import run_for_unit, run_routines
from wartable.rulesets.hh3.terms import Timing
from wartable.rulesets.hh3.transports.buildings import collapse
from wartable.table.measure import Position, within
from wartable.table.terrain import Kind, Terrain

RULE = "Removed as a Casualty"
WRECKED = "Wrecked"
EXPLODES = "Explodes"
EVACUATE = "evacuate"
SETTLE_A_TITAN = "settle a titan"

EXPLOSION = Blow(8, None, 1)
EXPLOSION_REACH = 6
WRECKS_STAY = True

LOST = Note("models lost", Lasts.PHASE)
DESTROYED_BY = Note("destroyed by", Lasts.BATTLE)
"""On a unit that is gone: the id of the unit that took its last model."""


def remove_casualties(battle: Battle3e, unit: Unit) -> Procedure[int]:
    """End an attack on a unit: roll for Glancing Hits, and remove the dead. Says how many models it has lost."""
    before = len(unit.models)
    if battle.is_titan(unit):
        yield from run_routines(battle, unit, [SETTLE_A_TITAN])
        return before - len(unit.models)
    if battle.is_vehicle(unit):
        yield from roll_for_glances(battle, unit)
    while fallen := [model.id for model in battle.models_of(unit) if not model.wounds]:
        yield from _meet_its_end(battle, fallen[0])
    leave_marks(battle, unit)
    if len(unit.models) < before:
        yield from run_for_unit(battle, unit, Timing.AFTER_A_CASUALTY)
    return before - len(unit.models)


def destroy(battle: Battle3e, unit: Unit, *, rule: str, by: Unit | None = None) -> None:
    """Remove a whole unit, with no save of any kind."""
    remove(battle, unit, list(unit.models), rule=rule, by=by)


def remove(battle: Battle3e, unit: Unit, models: Sequence[int], *, rule: str, by: Unit | None = None) -> None:
    """Take some of a unit's models off the table, with nothing to follow. `by` is who did it without wounding them."""
    for model in (battle.models[each] for each in models):
        own, killer = battle.own_unit(model.id), by or (None if model.wounds else hurt_by(battle, model))
        battle.slay(model, rule=rule, by=by)
        for each in (own, unit):
            if killer and all(battle.own_unit(other) is not each for other in unit.models):
                battle.note(each, DESTROYED_BY, killer.id)
    battle.tally(unit, LOST, len(models))


def _meet_its_end(battle: Battle3e, model: int) -> Procedure[None]:
    """Passengers are out before their transport explodes, and are caught in it."""
    unit, at, passengers = battle.unit_of(model), battle.models[model].position, battle.passengers(model)
    explodes = at is not None and (yield from _explodes(battle, model))
    caught = [*_units_near(battle, model), *passengers] if explodes else []
    is_wrecked = battle.profiles[model].is_armoured and not explodes
    leaves_a_wreck = is_wrecked and WRECKS_STAY and not battle.forbids(model, AttackAct.LEAVE_A_WRECK)
    remove(battle, unit, [model], rule=EXPLODES if explodes else WRECKED if is_wrecked else RULE)
    for each in passengers:
        yield from run_routines(battle, each, [EVACUATE])
    if battle.is_building(unit):
        collapse(battle, model)
    if at is not None:
        yield from _engulf(battle, model, at, caught)
        if leaves_a_wreck:
            outline, name = battle.profiles[model].footprint.outline(at), f"Wreck of {battle.model_cards[model].name}"
            add_terrain(battle, Terrain(Kind.RUBBLE, outline, name, dangerous=True), rule=WRECKED)


def _explodes(battle: Battle3e, model: int) -> Procedure[bool]:
    unit, on = battle.unit_of(model), battle.value(model, AttackQuantity.EXPLODES_ON, 0)
    if not on:
        return False
    (die,) = yield from roll_check(battle, unit, build_check("explosion", EXPLODES, on, (), bool), [model], model=model)
    if die.outcome:
        battle.tell(Noted(f'explodes, hitting every unit within {EXPLOSION_REACH}"', unit.id, rule=EXPLODES))
    return bool(die.outcome)


def _units_near(battle: Battle3e, model: int) -> list[Unit]:
    others = ((unit, [each for each in unit.models if each != model]) for unit in battle.units if battle.on_table(unit))
    return [unit for unit, models in others if models and within(battle.gap([model], models), EXPLOSION_REACH)]


def _engulf(battle: Battle3e, model: int, at: Position, caught: list[Unit]) -> Procedure[None]:
    """Each unit takes a hit for each Wound or Hull Point that the model began with, a Vehicle on the nearest facing."""
    source, hits = battle.unit_of(model), battle.model_cards[model].wounds
    for unit in caught:
        if battle.on_table(unit):
            aim = (
                Aim(unit.id, facing_towards(battle, unit.models[0], at.point))
                if battle.is_vehicle(unit)
                else Aim(unit.id)
            )
            yield from inflict(battle, aim, EXPLOSION, hits, rule=EXPLODES, by=source)
            yield from remove_casualties(battle, unit)
