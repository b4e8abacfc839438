"""The Fight sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: fight sub-phase")
def fight_a_combat(battle: Battle3e) -> None:
    """The Fight sub-phase."""
