"""Abilities that are settled when a list is written. They do nothing in a battle: `army check` applies them."""

from wartable.effects.vocabulary import Effects
from wartable.rulesets.wh40k8.phrases.registry import phrase

COMBAT_SQUADS = "Combat Squads"
SEPARATE_MODELS = "Each model is a separate unit"
SEPARATE_DRONES = "Drones are a separate unit"
KNIGHT_LANCE = "Knight Lance"
EXTRA_COMMAND_POINTS = "Warlord's Command Points"


@phrase(COMBAT_SQUADS)
def combat_squads() -> Effects:
    """The unit may be fielded as two of equal size, with `split = 2` in its army file."""
    return []


@phrase(SEPARATE_MODELS)
def separate_models() -> Effects:
    """The models of a squadron or a brood fill one slot, and are listed as a unit each."""
    return []


@phrase(SEPARATE_DRONES)
def separate_drones() -> Effects:
    """The Drones that are bought with a unit are listed as a unit of their own."""
    return []


@phrase(KNIGHT_LANCE)
def knight_lance() -> Effects:
    """Its Super-heavy Detachment gives no Command Points with no TITANIC unit, and 6 with three."""
    return []


@phrase(EXTRA_COMMAND_POINTS)
def extra_command_points(_points: int) -> Effects:
    """A Battle-forged army has so many more if this model is its Warlord."""
    return []
