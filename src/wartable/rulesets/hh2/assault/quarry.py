"""The enemies that a unit could charge."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.prospects import LONGEST_CHARGE
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.field_of_fire import has_in_range
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.rulesets.hh2.veils import range_to
from wartable.table.measure import within


def in_reach(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The enemies that a unit is near enough to charge. One that already touches a Vehicle fights it anyway."""
    near = battle.field.units_near(unit.models, LONGEST_CHARGE)
    return [enemy for enemy in battle.enemies_of(unit.player) if enemy.id in near and is_in_reach(battle, unit, enemy)]


def is_in_reach(battle: HeresyBattle, unit: Unit, enemy: Unit) -> bool:
    """Whether an enemy on the table is one of those."""
    in_range = has_in_range(battle, unit, enemy, LONGEST_CHARGE)
    return in_range and _can_be_charged(battle, enemy) and not battle.in_contact(unit, enemy)


def why_out_of_reach(battle: HeresyBattle, unit: Unit, other: Unit) -> str:
    """What keeps another unit from being one of those."""
    if other not in battle.enemies_of(unit.player):
        return "the target must be an enemy on the table"
    if not _can_be_charged(battle, other):
        return "the target cannot be charged"
    if battle.in_contact(unit, other):
        return "it is already in base contact with the target"
    if not within(inches := range_to(battle, unit, other), LONGEST_CHARGE):
        return f'the target is {inches:.1f}" away, and no charge goes further than {LONGEST_CHARGE}"'
    return f'no model within {LONGEST_CHARGE}" can see the target'


def _can_be_charged(battle: HeresyBattle, unit: Unit) -> bool:
    is_aloft = any(ZOOMING.on(marked) for marked in (unit, *battle.models_of(unit)))
    return not (is_aloft or battle.forbids(unit, AssaultAct.BE_CHARGED))
