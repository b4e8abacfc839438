"""The Morale sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: morale sub-phase")
def check_morale(battle: Battle3e) -> None:
    """The Morale sub-phase."""
