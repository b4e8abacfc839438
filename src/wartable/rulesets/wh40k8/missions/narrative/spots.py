"""Setting a lone model up near a spot."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import ground_level
from wartable.rulesets.wh40k8.movement.placing import set_up
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, within
from wartable.table.templates import blast_outline


def set_up_near(
    battle: Battle40k,
    unit: Unit,
    spot: Point,
    inches: float,
    name: str,
    *,
    rule: str,
    near: Point | None = None,
    routine: bool = False,
) -> Procedure[bool]:
    """Any part of its base may be within the distance. False if there is no room."""
    where, level = f'within {inches:g}" of {name}', ground_level(battle.table, spot)
    area = blast_outline(spot, 2 * (inches + 2 * battle.profiles[unit.models[0]].footprint.radius))

    def strays(field: Battlefield) -> str:
        return "" if within(field.distances_to(spot, level, unit.models).max(), inches) else f"it must be {where}"

    return set_up(battle, unit, area, rule=rule, where=where, near=near, objection=strays, routine=routine)
