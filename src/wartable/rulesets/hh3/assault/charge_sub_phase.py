"""The Charge sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: declare a charge")
def declare_a_charge(battle: Battle3e) -> None:
    """The Charge sub-phase."""
