"""The Challenge sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: challenge sub-phase")
def declare_a_challenge(battle: Battle3e) -> None:
    """The Challenge sub-phase."""
