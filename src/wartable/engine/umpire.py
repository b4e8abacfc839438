"""Carries out what players agree to outside the rules."""

import math
from typing import assert_never

from wartable.engine import events, turns
from wartable.engine.added_terrain import remove_terrain
from wartable.engine.battle import Battle
from wartable.engine.interventions import (
    UMPIRE,
    AddModifier,
    ChangeScore,
    Intervention,
    MoveByHand,
    RemoveModel,
    RemoveModifier,
    RestoreModel,
    SetShields,
    SetWounds,
)
from wartable.engine.marks import Status, shown_statuses
from wartable.engine.objections import objection, returns_to
from wartable.engine.state import Lasts, Model, Unit
from wartable.table.marching import Step
from wartable.table.measure import Position, centre_of, within

_SAME_SPOT = 0.1


def carry_out_agreements(battle: Battle) -> None:
    """Between two activations, do what has been agreed, or say why it can no longer be done."""
    agreed, battle.state.agreed = battle.state.agreed, []
    for agreement in agreed:
        if reason := objection(battle, agreement.intervention):
            battle.tell(events.NotApplied(reason, rule=UMPIRE))
        else:
            battle.tell(events.Intervened(agreement.by, agreement.why, rule=UMPIRE))
            _carry_out(battle, agreement.intervention)
    battle.schedule(*battle.tidying)


def _carry_out(battle: Battle, intervention: Intervention) -> None:
    match intervention:
        case SetWounds(model, wounds, part):
            _set_wounds(battle, battle.models[model], wounds, part)
        case SetShields(model, shields):
            battle.change_shields(battle.models[model], shields - battle.shields_up(battle.models[model]), rule=UMPIRE)
        case MoveByHand(places):
            steps = tuple(Step(model, (_put(battle, battle.models[model], position),)) for model, position in places)
            battle.tell(events.Rearranged(steps, rule=UMPIRE))
        case RemoveModel(model):
            _remove(battle, battle.models[model])
        case RestoreModel(model, position):
            _clear_wreck(battle, battle.models[model])
            battle.restore(battle.models[model], returns_to(battle, model), position, rule=UMPIRE)
        case AddModifier(unit, modifier, lasts):
            status = Status(battle.modifier_named(modifier), Lasts(lasts), shown=True)
            battle.give(battle.units[unit], status, rule=UMPIRE)
        case RemoveModifier(unit, modifier):
            _lift(battle, battle.units[unit], modifier)
        case ChangeScore(player, by):
            turns.score(battle, player, by, rule=UMPIRE)
        case _:
            assert_never(intervention)


def _set_wounds(battle: Battle, model: Model, wounds: int, part: str) -> None:
    left = battle.parts_left(model)[part] if part else model.wounds
    if wounds < left:
        battle.wound(model, left - wounds, rule=UMPIRE, part=part)
    else:
        battle.heal(model, wounds - left, rule=UMPIRE, part=part)


def _lift(battle: Battle, unit: Unit, modifier: str) -> None:
    for marked in (unit, *battle.models_of(unit)):
        for name in [name for name, seen in shown_statuses(marked).items() if seen == modifier]:
            battle.lift(marked, Status(name, Lasts.BATTLE), rule=UMPIRE)


def _remove(battle: Battle, model: Model) -> None:
    for part in battle.parts_left(model) or [""]:
        _set_wounds(battle, model, 0, part)
    battle.slay(model, rule=UMPIRE)


def _put(battle: Battle, model: Model, position: Position) -> Position:
    model.position = position = position.rounded()
    battle.field.place(model.id, position, model.unit)
    return position


def _clear_wreck(battle: Battle, model: Model) -> None:
    """Remove the terrain that a casualty left where it fell."""
    for number, piece in list(battle.state.added_terrain.items()):
        if model.fell_at and within(math.dist(centre_of(piece.outline), model.fell_at.point), _SAME_SPOT):
            remove_terrain(battle, number, rule=UMPIRE)
