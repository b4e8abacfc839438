"""Who may charge whom, and how far a charge goes."""

from bisect import bisect_left
from functools import cache

from wartable.effects.attack import FACES
from wartable.engine.answers import Fault
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.speed import haste, is_mobile
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.sight import can_see
from wartable.rulesets.hh3.terms import Act
from wartable.table.measure import within

RULE = "Declare Charge"
LONGEST_CHARGE = 12
SET_UP_BANDS = 6, 9, 11, 13, 19
"""The greatest total of Initiative and Movement that gives a Set-up Move of 1", of 2", and so on."""
HAS_CHARGED = Note("has declared a charge", Lasts.PHASE)


def why_it_stays(battle: Battle3e, unit: Unit) -> Fault | None:
    """What keeps a unit from charging anything now."""
    if not battle.on_table(unit):
        return Fault(RULE, "it is not on the table")
    if HAS_CHARGED.on(unit):
        return Fault(RULE, "it has already declared a charge")
    if rule := battle.forbids(unit, Act.CHARGE):
        return Fault(rule, "it may not charge")
    return None if is_mobile(battle, unit) else Fault(RULE, "it cannot move")


def why_out_of_reach(battle: Battle3e, unit: Unit, other: Unit) -> Fault | None:
    """What keeps a unit on the table from charging another."""
    if not (battle.on_table(other) and battle.are_enemies(unit.player, other.player)):
        return Fault(RULE, "the target must be an enemy on the table")
    if rule := battle.forbids(other, AssaultAct.BE_CHARGED):
        return Fault(rule, "the target cannot be charged")
    if not within(inches := battle.distance(unit, other), LONGEST_CHARGE):
        return Fault(RULE, f'the target is {inches:.1f}" away, and must be within {LONGEST_CHARGE}"')
    if battle.in_contact(unit, other):
        return Fault(RULE, "it is already in base contact with the target")
    if not can_see(battle, unit, other, LONGEST_CHARGE):
        return Fault(RULE, f'no model within {LONGEST_CHARGE}" can see the target')
    return None


def may_charge(battle: Battle3e, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit could declare a charge at another as they stand."""
    return not (why_it_stays(battle, unit) or why_out_of_reach(battle, unit, enemy))


def charge_targets(battle: Battle3e, unit: Unit) -> list[Unit]:
    """All that a unit may charge."""
    near = () if why_it_stays(battle, unit) else battle.field.units_near(unit.models, LONGEST_CHARGE)
    enemies = (enemy for enemy in battle.enemies_of(unit.player) if enemy.id in near) if near else ()
    return [enemy for enemy in enemies if not why_out_of_reach(battle, unit, enemy)]


def set_up_move(battle: Battle3e, model: int) -> int:
    """The inches of a model's Set-up Move."""
    initiative = 0 if battle.forbids(model, AssaultAct.SET_UP_BRISKLY) else battle.stat(model, Stat.I)
    inches = 1 + bisect_left(SET_UP_BANDS, initiative + battle.stat(model, Stat.M))
    return min(1 + len(SET_UP_BANDS), battle.value(model, AssaultQuantity.SET_UP_MOVE, inches))


def head_start(battle: Battle3e, unit: Unit) -> int:
    """The Set-up Move of a unit's slowest model; 0 if its charge would be Disordered."""
    if battle.forbids(unit, Act.CHARGE_IN_ORDER):
        return 0
    return min(set_up_move(battle, model) for model in battle.kinds(unit))


def charge_modifier(battle: Battle3e, unit: Unit, target: Unit | None = None) -> int:
    """What is added to a unit's Charge Roll."""
    own = min(battle.value(each, AssaultQuantity.CHARGE_ROLL, LONGEST_CHARGE) for each in battle.kinds(unit))
    return haste(battle, unit) + own - LONGEST_CHARGE - (hindrance(battle, target) if target else 0)


def hindrance(battle: Battle3e, target: Unit) -> int:
    """The inches that most of a unit's models take off a charge against it."""
    if not battle.concerned(target, AssaultQuantity.HINDRANCE):
        return 0
    values = sorted(battle.value(model, AssaultQuantity.HINDRANCE, 0) for model in target.models)
    return values[(len(values) - 1) // 2]


def charge_distance(highest: int, modifier: int) -> int:
    """The inches of a Charge Move, from the higher of its two dice."""
    return max(1, highest + modifier)


def roll_chance(inches: float, modifier: int) -> float:
    """The probability that a Charge Roll covers a gap."""
    short = sum(not within(inches, charge_distance(face, modifier)) for face in FACES)
    return 1 - (short / len(FACES)) ** 2


def charge_chances(battle: Battle3e, unit: Unit) -> tuple[float, ...]:
    """The probability of crossing each whole number of inches of open ground, from 0; empty if it never charges."""
    if not unit.models or battle.is_vehicle(unit) or not is_mobile(battle, unit):
        return ()
    return _chances(head_start(battle, unit), charge_modifier(battle, unit))


@cache
def _chances(start: int, modifier: int) -> tuple[float, ...]:
    return tuple(roll_chance(inches - start, modifier) for inches in range(LONGEST_CHARGE + 1))
