"""What models are worth to a bot, in points."""

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k


def points_a_wound(battle: Battle40k, unit: Unit) -> float:
    """A unit's points, spread evenly over the Wounds that it began with."""
    return battle.datasheets[unit.id].points_a_wound


def wounds_left(battle: Battle40k, unit: Unit) -> int:
    """The Wounds that a unit's models have between them."""
    return sum([battle.models[model].wounds for model in unit.models])


def worth(battle: Battle40k, unit: Unit) -> float:
    """The points' worth of what is left of a unit."""
    return wounds_left(battle, unit) * points_a_wound(battle, unit)
