"""Rules of thumb for how likely a card is to be achieved, which is all that advice on discarding needs."""

from wartable.engine.state import Marker, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH, distances, holder, may_control
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.table.measure import Point

CERTAIN, LIKELY, POSSIBLE, UNLIKELY = 1.0, 0.8, 0.4, 0.1
_ADVANCE = 3.5
_AGAINST_A_GARRISON = 0.45


def stride(battle: Battle40k, unit: Unit) -> float:
    """How far a unit goes in a turn when it Advances."""
    move = battle.stat(unit.models[0], Stat.M)
    return move + _ADVANCE if move else 0.0


def chance_to_cover(battle: Battle40k, unit: Unit, inches: float) -> float:
    """That a unit gets somewhere soon enough."""
    step = stride(battle, unit)
    return CERTAIN if inches <= 0 else LIKELY if inches <= step else POSSIBLE if inches <= 2 * step else UNLIKELY


def chance_to_reach(battle: Battle40k, units: list[Unit], point: Point, reach: float) -> float:
    """That one of some units gets within reach of a point."""
    gaps = ((unit, float(distances(battle, point, unit.models).min()) - reach) for unit in units)
    return max((chance_to_cover(battle, unit, gap) for unit, gap in gaps), default=0.0)


def chance_to_control(claimant: Claimant, marker: Marker) -> float:
    """That a player takes or keeps a marker."""
    battle = claimant.battle
    able = [unit for unit in claimant.units if may_control(battle, unit)]
    is_theirs = holder(battle, marker) in battle.opponents(claimant.player)
    return chance_to_reach(battle, able, marker.point, CONTROL_REACH) * (_AGAINST_A_GARRISON if is_theirs else 1)
