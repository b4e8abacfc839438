"""What Grav-mines, Dropship Hulks and Sunken Bastions do in the course of a turn."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.apex import bastions
from wartable.rulesets.hh2.apex.grav_mines import explode_touched_mines, set_off_mines, touched_mines
from wartable.rulesets.hh2.apex.hulks import sheltering
from wartable.rulesets.hh2.apex.terms import FRESH_MUNITIONS, ApexRoutine, in_the_hulk
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import numbered_fact
from wartable.rulesets.hh2.fixtures.sorts import BASTION
from wartable.rulesets.hh2.fixtures.standing import register
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Phase

register(BASTION, bastions.BEHAVIOUR)


@routine(ApexRoutine.TREAD_ON_A_MINE)
def _tread_on_a_mine(battle: HeresyBattle, unit: Unit) -> None:
    """The mine goes off once the unit's action is over. In the Assault phase it waits until the combats are."""
    if battle.state.phase != Phase.ASSAULT and touched_mines(battle, unit.models):
        battle.schedule(set_off_mines())


@routine(ApexRoutine.STAND_ON_A_MINE)
def _stand_on_a_mine(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if touched_mines(battle, unit.models):
        yield from explode_touched_mines(battle)


@routine(ApexRoutine.SPEND_MUNITIONS)
def _spend_munitions(battle: HeresyBattle, unit: Unit) -> None:
    for marked in (unit, *battle.models_of(unit)):
        battle.lift(marked, FRESH_MUNITIONS, rule=FRESH_MUNITIONS.name)


@numbered_fact(in_the_hulk)
def _is_in_the_hulk(battle: HeresyBattle, model: int, hulk: int) -> bool:
    return bool(sheltering(battle, hulk, [model]))
