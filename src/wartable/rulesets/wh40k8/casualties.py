"""Removing models, with all that their abilities do as they go."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.routines import run_for_model
from wartable.rulesets.wh40k8.terms import FALLING, SLAIN_THIS_TURN, Timing


def slay(battle: Battle40k, model: int, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """A model is reduced to 0 Wounds, or slain outright. It may explode, and any passengers get out."""
    casualty = battle.models[model]
    if casualty.slain or FALLING.on(casualty):
        return
    battle.note(casualty, FALLING)
    battle.tally(battle.unit_of(model), SLAIN_THIS_TURN)
    if casualty.position:
        yield from run_for_model(battle, model, Timing.SLAIN)
    yield from remove(battle, model, rule=rule, by=by)


def remove(battle: Battle40k, model: int, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """A model leaves play for good. If that is all, as when it flees, it does not count as slain."""
    casualty = battle.models[model]
    yield from run_for_model(battle, model, Timing.REMOVED)
    casualty.notes.pop(FALLING.name, None)
    battle.slay(casualty, rule=rule, by=by)


def standing(battle: Battle40k, unit: Unit) -> list[int]:
    """A unit's models, but for any that is being removed."""
    return [model for model in unit.models if not FALLING.on(battle.models[model])]
