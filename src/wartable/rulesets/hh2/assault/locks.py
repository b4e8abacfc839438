"""Which units are locked in combat."""

from wartable.rulesets.hh2.assault.challenges import end_challenges
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import LOCKED


def release_locks(battle: HeresyBattle) -> None:
    """A unit with no model in base contact with an enemy is no longer locked, nor in a challenge."""
    for unit in [unit for unit in battle.units if LOCKED.on(unit)]:
        if not any(battle.in_contact(unit, enemy) for enemy in battle.enemies_of(unit.player) if LOCKED.on(enemy)):
            battle.lift(unit, LOCKED, rule=LOCKED.name)
    end_challenges(battle)
