"""What follows when a unit is set down from Reserves."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import with_passengers
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.terms import CAME_FROM_AFAR, IN_RESERVES
from wartable.rulesets.hh3.movement.dangerous_terrain import brave_terrain
from wartable.rulesets.hh3.movement.limits import meeting_terrain
from wartable.rulesets.hh3.movement.terms import HAS_MOVED
from wartable.rulesets.hh3.reactions.intercept import intercept
from wartable.rulesets.hh3.terms import MOVED
from wartable.table.marching import Steps


def set_down(battle: Battle3e, unit: Unit, steps: Steps, *, rule: str) -> None:
    """A unit leaves Reserves. That is its move for the turn."""
    del unit.notes[IN_RESERVES.name]
    battle.deploy(unit, steps, rule=rule)
    battle.note(unit, HAS_MOVED)
    battle.note(unit, MOVED)


def arrive(battle: Battle3e, unit: Unit, steps: Steps, *, rule: str) -> Procedure[None]:
    """A unit is set down, braves the ground that it stands on, and may be Intercepted."""
    set_down(battle, unit, steps, rule=rule)
    yield from brave_terrain(battle, unit, meeting_terrain(battle, unit, steps, battle.ground.dangerous))
    if unit.models:
        yield from intercept(battle, unit)


def bar_from_charging(battle: Battle3e, unit: Unit) -> None:
    """Neither a unit nor its passengers may charge in this turn."""
    for each in with_passengers(battle, unit):
        battle.give(each, CAME_FROM_AFAR)
