"""Blind Panic."""

from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.morale_terms import BLIND_PANIC
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Act, Phase


@routine(BLIND_PANIC)
def _blind_panic(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """A unit that flees in its own Movement phase has had its move."""
    if FALLING_BACK.on(unit) or PINNED.on(unit) or LOCKED.on(unit) or is_vehicle(battle, unit):
        return
    if fearless := battle.allows(unit, Act.PASS_MORALE_CHECKS):
        battle.tell(NotApplied(f"it has {fearless}", unit.id, rule=BLIND_PANIC))
        return
    yield from hold_or_fall_back(battle, unit, why=BLIND_PANIC)
    if FALLING_BACK.on(unit) and (battle.state.phase, battle.state.active) == (Phase.MOVEMENT, unit.player):
        battle.note(unit, HAS_MOVED)
