"""The enemies that a unit could charge."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.prospects import LONGEST_CHARGE
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.field_of_fire import has_in_range
from wartable.rulesets.hh2.vehicles.terms import ZOOMING


def in_reach(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The enemies that a unit is near enough to charge. One that already touches a Vehicle fights it anyway."""
    return [
        enemy
        for enemy in battle.enemies_of(unit.player)
        if has_in_range(battle, unit, enemy, LONGEST_CHARGE) and _can_be_charged(battle, enemy)
        if not battle.in_contact(unit, enemy)
    ]


def _can_be_charged(battle: HeresyBattle, unit: Unit) -> bool:
    is_aloft = any(ZOOMING.on(marked) for marked in (unit, *battle.models_of(unit)))
    return not (is_aloft or battle.forbids(unit, AssaultAct.BE_CHARGED))
