"""Work that a unit does at a token instead of shooting, under house rules."""

from collections.abc import Mapping

from wartable.engine.decisions import Forecast, Intent, Option
from wartable.engine.marks import Note
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.missions.markers import is_within
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED
from wartable.table.measure import Point

TRIED = Note("has been tried", Lasts.TURN)


def within_grasp(battle: HeresyBattle, unit: Unit, sites: Mapping[str, Point], reach: float) -> list[str]:
    """The sites that a unit is free to work at: near it, clear of the enemy, and not yet tried in this turn."""
    if not battle.on_table(unit) or any(status.on(unit) for status in (PINNED, FALLING_BACK, LOCKED)):
        return []
    return [
        name
        for name, point in sites.items()
        if not TRIED.about(name).on(battle.state) and is_within(battle, unit, reach, point)
        if not any(is_within(battle, enemy, reach, point) for enemy in battle.enemies_of(unit.player))
    ]


def attempt(unit: Unit, deed: str, chance: float, points: float, risk: float = 0.0) -> Option:
    """The option of trying, for what is worth so many Victory points. A failure costs `risk` in models' points."""
    forecast = Forecast(chance * points * POINTS_A_VP, (1 - chance) * risk)
    return Option(f"{deed}: {chance:.0%}", Intent.SUPPORT, unit.id, forecast=lambda: forecast)
