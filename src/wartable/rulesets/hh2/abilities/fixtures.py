"""The end of a door, and of a Promethium Condenser Tank."""

from msgspec.structs import replace

from wartable.dice import D6
from wartable.engine.added_terrain import alter_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.automatic_hits import hazard
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.blasts import worth_of_a_blast
from wartable.rulesets.hh2.fixtures.sorts import DOOR, TANK
from wartable.rulesets.hh2.fixtures.standing import (
    Behaviour,
    model_of,
    piece_of,
    register,
    sized_up,
    stand_down,
    terrain_of,
)
from wartable.rulesets.hh2.fixtures.terms import DOOR_TERRAIN, FixtureRoutine
from wartable.rulesets.hh2.mortalis import doors
from wartable.rulesets.hh2.mortalis.fire_terms import LEAKING, TankRoutine
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.damage_wrecks import RADIUS, burst, engulf
from wartable.table import bulkheads
from wartable.table.terrain import Kind, Terrain

VOLATILE = "Volatile Container"
RUPTURES_UP_TO, BURNS_UP_TO = 2, 4
FIREBALL, EXPLOSION = hazard("Fireball", 4), hazard("Explosion", 8)
RUPTURED = Note("is ruptured", Lasts.BATTLE)
_ROLLED = Note("has rolled on the Volatile Container table", Lasts.PHASE)

routine(FixtureRoutine.STAND_DOWN)(stand_down)


def _break_down(battle: HeresyBattle, door: Unit) -> None:
    _alter(battle, door, bulkheads.destroyed(terrain_of(battle, door)), "door is destroyed", DOOR_TERRAIN)


def _worth_of_a_door(battle: HeresyBattle, unit: Unit, door: Unit) -> float | None:
    """The only reason to attack one is that it cannot be opened. What that is worth depends on where it leads."""
    piece = piece_of(battle, door)
    return None if doors.is_open(battle, piece) or doors.has_access(battle, unit.player, piece) else 0.0


def _burst(battle: HeresyBattle, tank: Unit) -> Procedure[None]:
    """Roll on the Volatile Container table, with +1 for a tank that has already ruptured."""
    terrain, is_leaking = terrain_of(battle, tank), RUPTURED.on(tank)
    battle.note(tank, _ROLLED)
    result = yield from roll(battle, tank, replace(D6, plus=int(is_leaking)), "volatile container", rule=VOLATILE)
    if result <= RUPTURES_UP_TO:
        if not is_leaking:
            battle.note(tank, RUPTURED)
            battle.give(battle.state, LEAKING)
            ruptured = replace(terrain, kind=Kind.MACHINERY, name="Ruptured tank")
            _alter(battle, tank, ruptured, "tank ruptures, and leaks", VOLATILE)
        return
    tank.notes.pop(RUPTURED.name, None)
    hits = FIREBALL if result <= BURNS_UP_TO else EXPLOSION
    inches = yield from roll(battle, tank, D6, RADIUS, rule=hits.name)
    with sized_up(battle, tank, battle.state.active):
        blast = burst(battle, model_of(battle, tank), hits, inches)
    _alter(battle, tank, Terrain(Kind.DEBRIS, terrain.outline, "Burst tank"), "tank is left as debris", VOLATILE)
    yield from engulf(battle, None, blast._replace(pins=False))


def _worth_of_a_tank(battle: HeresyBattle, unit: Unit, tank: Unit) -> float | None:
    """The only reason to attack one is that its blast may do more harm to enemies than to friends."""
    return gain if (gain := worth_of_a_blast(battle, unit, tank)) > 0 else None


@routine(TankRoutine.LEAK)
def _leak(battle: HeresyBattle, _: Unit) -> Procedure[None]:
    for tank in (battle.units[unit] for unit in battle.fixtures if battle.state.phase == Phase.SHOOTING):
        if RUPTURED.on(tank) and not _ROLLED.on(tank):
            yield from _burst(battle, tank)


def _alter(battle: HeresyBattle, fixture: Unit, terrain: Terrain, change: str, rule: str) -> None:
    alter_terrain(battle, piece_of(battle, fixture), terrain, change, rule=rule)


register(DOOR, Behaviour(_break_down, _worth_of_a_door))
register(TANK, Behaviour(_burst, _worth_of_a_tank))
