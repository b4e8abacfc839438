"""The Reserves sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: reserves sub-phase")
def bring_on_reserves(battle: Battle3e) -> None:
    """The Reserves sub-phase."""
