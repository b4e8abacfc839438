"""Removing models, with all that their abilities do as they go."""

from collections.abc import Sequence

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import COHERENCY, Battle40k
from wartable.rulesets.wh40k8.routines import run_for_model
from wartable.rulesets.wh40k8.terms import FALLING, SLAIN_THIS_TURN, Timing

SACRIFICE = "Choose a Model to Lose"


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
    if casualty.slain:
        return
    battle.note(casualty, FALLING)
    yield from run_for_model(battle, model, Timing.REMOVED)
    casualty.notes.pop(FALLING.name, None)
    battle.slay(casualty, rule=rule, by=by)


def standing(battle: Battle40k, unit: Unit) -> list[int]:
    """A unit's models, but for any that is being removed."""
    return [model for model in unit.models if not FALLING.on(battle.models[model])]


def sacrifice(battle: Battle40k, unit: Unit, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """A model of its player's choice is slain, if a unit has any left."""
    models = least_missed(battle, unit, standing(battle, unit))
    if choices := [(Option(battle.model_cards[model].name, unit=unit.id, model=model), model) for model in models]:
        prompt = f"{rule}: choose a model of {battle.name(unit)} to be slain"
        model = yield from choose(
            choices, player=unit.player, rule=SACRIFICE, prompt=prompt, unit=unit.id, routine=True
        )
        yield from slay(battle, model, rule=rule, by=by)


def least_missed(battle: Battle40k, unit: Unit, models: Sequence[int]) -> list[int]:
    """Some of a unit's models, first to go first: not one with a status, nor a linchpin; the hurt; the commonest."""
    profiles = battle.datasheets[unit.id].models
    linchpins = COHERENCY.linchpins(battle.field, models) if models and battle.on_table(unit) else ()

    def cost(model: int) -> tuple[int, ...]:
        state, profile = battle.models[model], battle.profiles[model]
        is_unhurt = state.wounds == profile.wounds
        return bool(state.statuses), model in linchpins, is_unhurt, -profiles.count(profile), -model

    return sorted(models, key=cost)
