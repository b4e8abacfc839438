"""Abilities that are settled when a list is written. They do nothing in a battle: `army check` applies them."""

from wartable.effects.vocabulary import Effects
from wartable.rulesets.wh40k8.phrases.registry import phrase

COMBAT_SQUADS = "Combat Squads"
SEPARATE_MODELS = "Each model is a separate unit"
SEPARATE_DRONES = "Drones are a separate unit"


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
