"""Tactical Displacement: an assassin who is shot at moves before any dice are rolled."""

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh2.wargear_terms import DISPLACING, GearRoutine

RULE = "Tactical Displacement"
_ESCAPES = 0.5
"""A guess at how often the move takes it out of range or out of sight."""


@advanced_reaction(GearRoutine.DISPLACE)
def _offer(battle: HeresyBattle, unit: Unit, firer: Unit) -> list[Reaction]:
    inches = 2.0 * battle.majority(unit.models, Stat.I)

    def displace() -> Procedure[None]:
        battle.give(unit, DISPLACING)
        yield from FreeMove(battle, unit, RULE, dict.fromkeys(unit.models, inches)).make()
        battle.lift(unit, DISPLACING)

    def forecast() -> Forecast:
        return Forecast(suffered=-_ESCAPES * aimed_fire(battle, firer, unit))

    return [Reaction(RULE, Option(RULE, Intent.RETREAT, unit.id, firer.id, inches=inches, forecast=forecast), displace)]
