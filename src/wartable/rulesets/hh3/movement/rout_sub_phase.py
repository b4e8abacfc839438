"""The Rout sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: rout sub-phase")
def rout_a_unit(battle: Battle3e) -> None:
    """The Rout sub-phase."""
