"""The Resolution sub-phase."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.battle import Battle3e


@activation("hh3: resolution sub-phase")
def resolve_a_combat(battle: Battle3e) -> None:
    """The Resolution sub-phase."""
