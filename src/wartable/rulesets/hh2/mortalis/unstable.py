"""The Unstable Environment: what a heavy blast does to the roof and the floor."""

from wartable.dice import D6
from wartable.effects.attack import build_check
from wartable.engine.added_terrain import add_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove
from wartable.rulesets.hh2.mortalis.fire_terms import MAW_PIT, SHAKE_THE_ROOF, TREMORS, UNSTABLE
from wartable.rulesets.hh2.movement.limits import meeting_terrain
from wartable.rulesets.hh2.routines import own_routines, run_routines
from wartable.rulesets.hh2.shooting.markers import BlastAim, around
from wartable.rulesets.hh2.terms import Routine, Timing
from wartable.table.marching import Steps
from wartable.table.measure import Point
from wartable.table.terrain import Kind, Terrain

LEAST_STRENGTH = 6
COLLAPSE = "Ceiling Collapse"
COLLAPSES_UP_TO, TREMBLES_UP_TO = 2, 4
CLEARS_A_PIT_ON = 2


def shake_the_roof(aim: BlastAim, centre: Point) -> Procedure[None]:
    """Roll for a marker that has been resolved, if its weapon is strong enough to matter."""
    battle, unit = aim.battle, aim.unit
    is_heavy = (aim.weapon.strength.fixed or 0) >= LEAST_STRENGTH
    if not (is_heavy and battle.allows(aim.model, SHAKE_THE_ROOF) and battle.field.contains(centre)):
        return
    face = yield from roll(battle, unit, D6, "unstable environment", rule=UNSTABLE.name)
    beneath = [model for model in aim.beneath(centre) if not battle.is_neutral(battle.unit_of(model))]
    units = [battle.units[each] for each in sorted({battle.models[model].unit for model in beneath})]
    if face <= COLLAPSES_UP_TO:
        battle.tell(Noted("brings down part of the roof", unit.id, rule=COLLAPSE))
        for each in units:
            yield from run_routines(battle, each, [Routine.PINNING_TEST])
    elif face <= TREMBLES_UP_TO:
        battle.tell(Noted(f"shakes the floor; models thrown off their aim: {len(beneath)}", unit.id, rule=TREMORS.name))
        for model in beneath:
            battle.give(battle.models[model], TREMORS, rule=TREMORS.name)
    else:
        add_terrain(battle, Terrain(Kind.ROUGH, tuple(around(centre, aim.diameter / 2)), MAW_PIT), rule=MAW_PIT)


def over_a_pit(battle: HeresyBattle, unit: Unit, steps: Steps) -> list[int]:
    """The models whose paths start in, end in or cross a Maw Pit: each once for every pit."""
    if not UNSTABLE.on(battle.state):
        return []
    pits = (index for index, piece in enumerate(battle.table.terrain) if piece.name == MAW_PIT)
    return [model for pit in pits for model in meeting_terrain(battle, unit, steps, (pit,))]


def risk_the_fall(battle: HeresyBattle, unit: Unit, models: list[int]) -> Procedure[None]:
    """Each of those is lost on a 1, whatever its Wounds and saves."""
    if not (models := [model for model in models if not battle.models[model].slain]):
        return
    dice = yield from roll_check(battle, unit, build_check("maw pit", MAW_PIT, CLEARS_A_PIT_ON, (), bool), models)
    if fallen := list(dict.fromkeys(die.bearer for die in dice if not die.outcome)):
        for model in fallen:
            battle.wound(battle.models[model], battle.models[model].wounds, rule=MAW_PIT)
        remove(battle, unit, fallen, MAW_PIT)
        yield from run_routines(battle, unit, own_routines(battle, unit, Timing.AFTER_A_CASUALTY))
