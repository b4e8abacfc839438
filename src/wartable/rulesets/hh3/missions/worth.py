"""What markers and units are worth in Victory Points."""

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Marker, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.terms import Worth

VALUE = Note("value of Objective", Lasts.BATTLE)
"""On the battle, about a marker's id."""
COUNTER_OFFENSIVE = Note("Counter Offensive", Lasts.BATTLE)
"""On a player whose points from markers are doubled."""


def value_of(battle: Battle3e, marker: Marker) -> int:
    """A marker's value."""
    return VALUE.about(marker.id).of(battle.state) or 0


def of_most_models(battle: Battle3e, unit: Unit, quantity: Worth) -> int:
    """The greatest value of a quantity that more than half of a unit's models reach."""
    values = sorted(battle.value(model, quantity, 0) for model in unit.models)
    return values[(len(values) - 1) // 2]


def for_holding(battle: Battle3e, unit: Unit, value: int) -> int:
    """What a unit scores for controlling a marker of some value."""
    if of_most_models(battle, unit, Worth.FOR_CLEARING):
        return 1
    points = value + of_most_models(battle, unit, Worth.FOR_HOLDING)
    return min(points, *(battle.value(model, Worth.MOST_FOR_HOLDING, points) for model in battle.kinds(unit)))


def for_destroying(battle: Battle3e, unit: Unit, points: int) -> int:
    """What is left of the points for destroying a unit, after the rules that all the models on its roster have."""
    models = [model for model, card in enumerate(battle.model_cards) if card.unit == unit.id]
    return max(1, *(battle.value(model, Worth.WHEN_DESTROYED, points) for model in models))


def doubling(battle: Battle3e, player: int) -> int:
    """What a player's points from markers are multiplied by."""
    return 2 if COUNTER_OFFENSIVE.on(battle.state.players[player]) else 1


def score_at(battle: Battle3e, marker: int, unit: Unit, points: int, *, rule: str) -> None:
    """A unit scores for holding a marker, or for clearing it."""
    score(battle, unit.player, points, rule=rule, markers=(marker,), units=(unit.id,))
    if COUNTER_OFFENSIVE.on(battle.state.players[unit.player]):
        score(battle, unit.player, points, rule=COUNTER_OFFENSIVE.name, markers=(marker,), units=(unit.id,))
