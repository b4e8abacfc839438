"""Who fits in a transport."""

from wartable.effects.conditions import holds
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.transports.terms import Capacity, Carriage


def capacity(battle: Battle40k, model: int) -> Capacity | None:
    """What a model carries; None if it is not a transport."""
    effects = (each.effect for each in battle.in_force(model, Capacity.at))
    return next((effect for effect in effects if isinstance(effect, Capacity)), None)


def has_room(battle: Battle40k, transport: int, unit: Unit) -> bool:
    """Whether a model carries all the models of a unit, and has places left for them."""
    hold = capacity(battle, transport)
    if hold is None or transport in unit.models:
        return False
    if not all(holds(hold.carries, battle.profiles[model].as_bearer.__contains__) for model in battle.kinds(unit)):
        return False
    aboard = (unit, *(other for other in battle.passengers(transport) if other is not unit))
    return sum(_places(battle, hold, model) for each in aboard for model in each.models) <= hold.places


def is_abandoned(battle: Battle40k, carrier: Unit) -> bool:
    """Whether a unit stands empty, and goes to any enemy who gets into it."""
    return bool(battle.allows(carrier, Carriage.CHANGE_HANDS)) and not any(map(battle.passengers, carrier.models))


def _places(battle: Battle40k, hold: Capacity, model: int) -> int:
    has = battle.profiles[model].as_bearer.__contains__
    return max((places for keywords, places in hold.bulky if holds(keywords, has)), default=1)
