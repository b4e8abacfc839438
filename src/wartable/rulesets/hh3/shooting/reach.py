"""A unit's facings, and the arcs and ranges of its weapons, as they are drawn on the table."""

from wartable.engine.picture import Overlay
from wartable.engine.state import Unit
from wartable.rulesets.heresy.drawing import facing_overlays, reach_overlays
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.shooting.guns import arc_of, guns_of


def arcs(battle: Battle3e, unit: Unit) -> list[Overlay]:
    """For any unit but a Titan: its Armour Values, and how far each line of each weapon reaches."""
    found: list[Overlay] = []
    for model in unit.models if battle.on_table(unit) else ():
        if battle.is_vehicle(unit):
            front, side, rear = (battle.stat(model, facing) for facing in (Stat.FRONT, Stat.SIDE, Stat.REAR))
            found += facing_overlays(battle.field, model, front, side, rear)
        for gun in guns_of(battle, model):
            for mode in gun.weapon.ranged_modes:
                found += reach_overlays(battle.field, model, mode.name, mode.max_range, arc_of(battle, gun))
    return found
