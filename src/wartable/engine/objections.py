"""Why an umpire action cannot be carried out. It may break any rule, but must leave a battle that can go on."""

from collections.abc import Sequence
from typing import assert_never

from wartable.engine import bounds
from wartable.engine.battle import Battle
from wartable.engine.cards import ModelCard
from wartable.engine.interventions import (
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
from wartable.engine.marks import shown_statuses
from wartable.engine.state import Lasts, Model, Unit
from wartable.errors import BadInputError
from wartable.table.measure import TOLERANCE, Position, placed

MOST_POINTS = 100
HIGHEST = 36.0
_SAME_LEVEL = 1.0


def objection(battle: Battle, intervention: Intervention) -> str:
    """The reason against an umpire action; empty if there is none."""
    try:
        _check(battle, intervention)
    except BadInputError as error:
        return str(error)
    return ""


def returns_to(battle: Battle, model: int) -> Unit:
    """The unit to which a casualty is restored: its own, or the one that its comrades have joined."""
    own = battle.own_unit(model)
    comrades = (each for each in battle.models if not each.slain and battle.own_unit(each.id) is own)
    return next((battle.units[each.unit] for each in comrades), own)


def _check(battle: Battle, intervention: Intervention) -> None:
    match intervention:
        case SetWounds(model, wounds, part):
            _demand(not _model(battle, model).slain, "that model is a casualty: restore it first")
            _check_wounds(battle.model_cards[model], wounds, part)
        case SetShields(model, shields):
            _demand(not _model(battle, model).slain, "that model is a casualty: restore it first")
            _check_shields(battle.model_cards[model], shields)
        case MoveByHand(places):
            _demand(0 < len(places) == len(dict(places)), "name one or more models, each once")
            _demand(all(_model(battle, each).position for each, _ in places), "only models on the table can be moved")
            _check_room(battle, places)
        case RemoveModel(model):
            _demand(_model(battle, model).position is not None, "only a model on the table can be removed")
            _demand(not battle.passengers(model), "that model has passengers, who must get out first")
        case RestoreModel(model, position):
            _demand(_model(battle, model).slain, "that model is not a casualty")
            unit = returns_to(battle, model)
            _demand(battle.on_table(unit) or not unit.models, f"{battle.name(unit)} is not on the table")
            _check_room(battle, [(model, position)])
        case AddModifier(unit_id, modifier, lasts):
            _demand(lasts in list(Lasts), f"a modifier lasts for one of: {', '.join(Lasts)}")
            name = battle.modifier_named(modifier)
            _demand(name not in _unit(battle, unit_id).statuses, f"the unit already has {name}")
        case RemoveModifier(unit_id, modifier):
            unit = _unit(battle, unit_id)
            seen = (shown_statuses(each).values() for each in (unit, *battle.models_of(unit)))
            _demand(any(modifier in statuses for statuses in seen), f"{battle.name(unit)} is not {modifier}")
        case ChangeScore(player, by):
            _demand(player in range(len(battle.state.players)), f"there is no player {player}")
            _demand(0 < abs(by) <= MOST_POINTS, f"the score can change by 1 to {MOST_POINTS} points")
        case _:
            assert_never(intervention)


def _demand(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BadInputError(otherwise)


def _model(battle: Battle, model: int) -> Model:
    _demand(model in range(len(battle.models)), f"there is no model {model}")
    return battle.models[model]


def _unit(battle: Battle, unit: int) -> Unit:
    _demand(unit in range(len(battle.units)) and bool(battle.units[unit].models), "that unit has no models of its own")
    return battle.units[unit]


def _check_wounds(card: ModelCard, wounds: int, part: str) -> None:
    if parts := dict(card.parts):
        _demand(part in parts, f"name one of the parts of {card.name}: {', '.join(parts)}")
        _demand(0 <= wounds <= parts[part], f"its {part} can have from 0 to {parts[part]} {card.measure}s")
    else:
        _demand(not part, f"{card.name} has no parts")
        allowed = f"from 1 to {card.wounds} {card.measure}s" if card.wounds > 1 else f"only 1 {card.measure}"
        _demand(1 <= wounds <= card.wounds, f"{card.name} can have {allowed}")


def _check_shields(card: ModelCard, shields: int) -> None:
    _demand(card.shields > 0, f"{card.name} has no shields")
    _demand(0 <= shields <= card.shields, f"{card.name} can have from 0 to {card.shields} shields up")


def _check_room(battle: Battle, places: Sequence[tuple[int, Position]]) -> None:
    field = battle.field.copy()
    for model, position in places:
        card = battle.model_cards[model]
        is_sane = bounds.is_sane(position) and 0 <= position.z <= HIGHEST
        corners = placed(card.footprint.corners(TOLERANCE), position.point, position.facing) if is_sane else ()
        _demand(is_sane and all(map(field.contains, corners)), f"{card.name} would not be wholly on the table")
        field.place(model, position, battle.models[model].unit)
    for model, position in places:
        level = [int(each) for each in field.standing() if abs(field.position(each).z - position.z) < _SAME_LEVEL]
        others = [each for each in level if each != model]
        is_clear = not others or field.gaps([model], others).min() >= -TOLERANCE
        _demand(is_clear, f"{battle.model_cards[model].name} would stand on another model")
