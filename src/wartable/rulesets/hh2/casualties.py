"""Removing models, and remembering what Morale and the missions must know of it."""

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import own_routines, routine, run_routines
from wartable.rulesets.hh2.terms import Act, Routine, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import SETTLE_DAMAGE
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.wound_terms import WoundAct

RULE = "Removed as a Casualty"
LOST = Note("models lost", Lasts.PHASE)
LOST_TO_REACTIONS = Note("models lost to Reactions", Lasts.PHASE)


def remove_casualties(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """Remove those of a unit's models that have no Wounds left, and apply the damage that its Vehicles have taken."""
    _wither(battle, unit)
    if any(is_armoured(battle, kind) for kind in battle.kinds(unit)) or battle.allows(unit, WoundAct.DIE_EXPLOSIVELY):
        yield from run_routines(battle, unit, [SETTLE_DAMAGE])
    fallen = [model.id for model in battle.models_of(unit) if not model.wounds]
    if fallen:
        remove(battle, unit, fallen, RULE)
        yield from run_routines(battle, unit, own_routines(battle, unit, Timing.AFTER_A_CASUALTY))


def remove_unless_lingering(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """The same, unless the unit has yet to answer the attack on it."""
    if not battle.allows(unit, Act.LINGER):
        yield from remove_casualties(battle, unit)


def destroy(battle: HeresyBattle, unit: Unit, *, rule: str, by: Unit | None = None) -> None:
    """Remove a whole unit, with no save of any kind."""
    remove(battle, unit, list(unit.models), rule, by)


def remove(battle: HeresyBattle, unit: Unit, models: list[int], rule: str, by: Unit | None = None) -> None:
    """Take some of a unit's models off the table as casualties."""
    for model in models:
        battle.slay(battle.models[model], rule=rule, by=by)
    battle.tally(unit, LOST, len(models))


def _wither(battle: HeresyBattle, unit: Unit) -> None:
    """A model whose Strength or Toughness has been modified to 0 loses all its Wounds."""
    for stat in (Stat.S, Stat.T):
        if any(battle.effects(kind).at(stat) for kind in battle.kinds(unit)):
            for model in battle.standing(unit):
                if battle.printed(model, stat) and not battle.stat(model, stat) and not is_armoured(battle, model):
                    battle.wound(battle.models[model], battle.models[model].wounds, rule="Zero-level Characteristics")


@routine(Routine.ABANDON_GUNS)
def _abandon_guns(battle: HeresyBattle, unit: Unit) -> None:
    if all(battle.forbids(model, Act.CREW) for model in battle.kinds(unit)):
        destroy(battle, unit, rule="Artillery without crew")
