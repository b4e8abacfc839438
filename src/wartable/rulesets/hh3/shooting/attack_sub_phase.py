"""The Attack sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: shoot with a unit")
def shoot_with_a_unit(battle: Battle3e) -> None:
    """The Attack sub-phase."""
