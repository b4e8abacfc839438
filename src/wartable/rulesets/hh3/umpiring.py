"""What follows from the umpire's moving and removing models."""

from wartable.engine.agenda import activation
from wartable.rulesets.hh3.assault.combats import release_locks
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.titans.stock import set_right


@activation("hh3: tidy the table")
def tidy_the_table(battle: Battle3e) -> None:
    """A unit that touches no enemy is not locked in combat, and a Titan's statuses follow its Hull Points."""
    release_locks(battle)
    for unit in battle.units:
        if unit.models and battle.is_titan(unit):
            set_right(battle, unit)
