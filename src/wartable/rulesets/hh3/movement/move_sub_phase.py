"""The Move sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: move a unit")
def move_a_unit(battle: Battle3e) -> None:
    """The Move sub-phase."""
