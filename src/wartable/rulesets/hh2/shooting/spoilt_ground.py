"""The dangerous ground that some blasts leave."""

from wartable.engine.added_terrain import add_terrain, remove_terrain
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.markers import BlastAim, around
from wartable.rulesets.hh2.shooting.terms import (
    FOR_GOOD,
    HARMLESS_TO_VEHICLES,
    SPOILT_GROUND,
    FiringAct,
    FiringQuantity,
    FiringRoutine,
)
from wartable.table.measure import Point
from wartable.table.terrain import Kind, Terrain

_CLEARS_AFTER = Note("ground clears after the Game Turn", Lasts.BATTLE)
"""About the number of a piece of added terrain."""


def spoil_ground(aim: BlastAim, centre: Point) -> None:
    """Leave a marker on the table as Difficult and Dangerous Terrain, if its weapon does that."""
    battle = aim.battle
    rules = battle.in_force(aim.model, FiringQuantity.GROUND_SPOILT, weapon=aim.weapon)
    if rules and battle.field.contains(centre):
        turns, rule = battle.value(aim.model, FiringQuantity.GROUND_SPOILT, 0, weapon=aim.weapon), rules[-1].rule
        ground = Terrain(Kind.ROUGH, tuple(around(centre, aim.diameter / 2)), rule, dangerous=True)
        number = add_terrain(battle, ground, rule=rule)
        if battle.allows(aim.model, FiringAct.SPARE_VEHICLES, weapon=aim.weapon):
            battle.note(battle.state, HARMLESS_TO_VEHICLES.about(rule))
        if turns != FOR_GOOD:
            battle.note(battle.state, _CLEARS_AFTER.about(number), battle.state.round + turns - 1)
            battle.give(battle.state, SPOILT_GROUND)


@routine(FiringRoutine.CLEAR_THE_GROUND)
def _clear_the_ground(battle: HeresyBattle, _: Unit) -> None:
    state = battle.state
    if state.active == state.order[-1]:
        for number, ground in list(state.added_terrain.items()):
            if _CLEARS_AFTER.about(number).of(state) == state.round:
                del state.notes[_CLEARS_AFTER.about(number).name]
                remove_terrain(battle, number, rule=ground.name)
