"""What follows from the umpire's moving and removing models."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import release_survivors


@activation("hh2: tidy the table")
def tidy_the_table(battle: HeresyBattle) -> None:
    """Characters whose unit is gone are on their own, and a unit that touches no enemy is not locked in combat."""
    release_survivors(battle)
    release_locks(battle)
