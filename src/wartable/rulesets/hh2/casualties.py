"""Removing models, and remembering what Morale and the missions must know of it."""

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.routines import own_routines, routine, run_routines
from wartable.rulesets.hh2.terms import Act, Routine, Timing

RULE = "Removed as a Casualty"
LOST = Note("models lost", Lasts.PHASE)
LOST_TO_REACTIONS = Note("models lost to Reactions", Lasts.PHASE)


def remove_casualties(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """Remove those of a unit's models that have no Wounds left."""
    fallen = [model.id for model in battle.models_of(unit) if not model.wounds]
    if fallen:
        _remove(battle, unit, fallen, RULE)
        yield from run_routines(battle, unit, own_routines(battle, unit, Timing.AFTER_A_CASUALTY))


def destroy(battle: HeresyBattle, unit: Unit, *, rule: str) -> None:
    """Remove a whole unit, with no save of any kind."""
    _remove(battle, unit, list(unit.models), rule)


def standing(battle: HeresyBattle, unit: Unit) -> list[int]:
    """Those of a unit's models that have Wounds left."""
    return [model for model in unit.models if battle.models[model].wounds]


def _remove(battle: HeresyBattle, unit: Unit, models: list[int], rule: str) -> None:
    for model in models:
        battle.slay(battle.models[model], rule=rule)
    battle.tally(unit, LOST, len(models))


@routine(Routine.ABANDON_GUNS)
def _abandon_guns(battle: HeresyBattle, unit: Unit) -> None:
    if all(battle.forbids(model, Act.CREW) for model in battle.kinds(unit)):
        destroy(battle, unit, rule="Artillery without crew")
