"""The blast of a Grav-mine or of a Dropship Hulk's reactor."""

from wartable.engine.decisions import Procedure
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.automatic_hits import hazard
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST, remove_casualties
from wartable.rulesets.hh2.missions.company import release_survivors
from wartable.rulesets.hh2.vehicles.damage_wrecks import Blast, engulf
from wartable.table.measure import Point

STRENGTH, AP = 8, 4


def explode(battle: HeresyBattle, centre: Point, caught: list[int], *, rule: str) -> Procedure[None]:
    """Each of some models takes one hit. The casualties count towards no Morale check."""
    lost = [LOST.of(unit) or 0 for unit in battle.units]
    yield from engulf(battle, None, Blast(hazard(rule, STRENGTH, AP), centre, caught, pins=False))
    for unit in battle.units:
        yield from remove_casualties(battle, unit)
    for unit, before in zip(battle.units, lost, strict=True):
        if LOST.on(unit):
            battle.note(unit, LOST, before)
    release_survivors(battle)
    release_locks(battle)
