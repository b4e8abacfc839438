"""Which model is lost: not the one that keeps its unit in reach of an objective, if another like it will do."""

from wartable.engine.answers import Picked
from wartable.engine.decisions import Pick
from wartable.engine.missions.stakes import Holding
from wartable.engine.views import SeenUnit, View
from wartable.table.measure import TOLERANCE

_TO_SPARE = 3
"""A unit with more models than this in reach can afford to lose one."""


def choose_a_casualty(view: View, decision: Pick, unit: SeenUnit, seed: int) -> Picked:
    """The suggested model, or the next of its sort if that one is needed where it stands."""
    field, cards = view.battlefield(), view.model_cards
    needed: set[int] = set()
    for stake in view.stakes(unit.player, seed):
        if isinstance(stake, Holding):
            for place in stake.places:
                distances = zip(unit.models, field.distances_to(place, 0.0, unit.models), strict=True)
                in_reach = [model for model, inches in distances if inches <= stake.reach + TOLERANCE]
                needed.update(in_reach if len(in_reach) <= _TO_SPARE else ())
    models = [option.model for option in decision.options if option.model is not None]
    suggested = models[decision.default[0]]
    spare = (each for each in (suggested, *models) if each not in needed and cards[each].name == cards[suggested].name)
    return Picked((models.index(next(spare, suggested)),))
