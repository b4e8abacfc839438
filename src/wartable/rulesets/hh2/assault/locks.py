"""Which units are locked in combat."""

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import LOCKED


def release_locks(battle: HeresyBattle) -> None:
    """A unit with no model in base contact with an enemy is no longer locked."""
    for unit in [unit for unit in battle.units if LOCKED.on(unit)]:
        if not any(battle.in_contact(unit, enemy) for enemy in battle.enemies_of(unit.player) if LOCKED.on(enemy)):
            battle.lift(unit, LOCKED, rule=LOCKED.name)
