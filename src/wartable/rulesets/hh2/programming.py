"""Programmed Behaviour: a unit that must shoot and charge if it can, and at the closest enemy."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.special_rules.cybernetica import FOLLOW_ITS_PROGRAMME, TAKE_ORDERS
from wartable.table.measure import within


def is_programmed(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit has no say in whom it attacks."""
    return bool(battle.allows(unit, FOLLOW_ITS_PROGRAMME)) and not battle.allows(unit, TAKE_ORDERS)


def permitted(battle: HeresyBattle, unit: Unit, targets: list[Unit]) -> list[Unit]:
    """Those of a unit's possible targets that its player may choose between."""
    return closest(battle, unit, targets) if is_programmed(battle, unit) else targets


def closest(battle: HeresyBattle, unit: Unit, targets: list[Unit]) -> list[Unit]:
    """Those of some targets that are equally the nearest to a unit."""
    least = min((battle.distance(unit, target) for target in targets), default=0.0)
    return [target for target in targets if within(battle.distance(unit, target), least)]
