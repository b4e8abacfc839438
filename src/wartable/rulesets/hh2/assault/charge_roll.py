"""The Charge roll, and whether Difficult Terrain or Debris shortens it."""

from typing import NamedTuple

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Rolled
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.charge_move import ChargeMove
from wartable.rulesets.hh2.assault.prospects import CHARGE_ROLL, LONGEST_CHARGE, charge_distance, charge_modifier
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import DIFFICULT_TERRAIN_PENALTY, meeting_terrain, rough_going
from wartable.rulesets.hh2.terms import Act
from wartable.table.marching import Step
from wartable.table.measure import Position, towards

RULE = "Roll Charge Distance"
_NUDGE = 0.01
"""The shortest line that still counts as a move."""


class ChargeRoll(NamedTuple):
    """A Charge roll with its modifiers, but for terrain."""

    rolled: int
    slowed: bool

    @property
    def inches(self) -> int:
        """The Charge Distance."""
        return charge_distance(self.rolled - DIFFICULT_TERRAIN_PENALTY * self.slowed)

    def move(self, battle: HeresyBattle, unit: Unit, targets: list[Unit]) -> ChargeMove:
        """The Charge Move that it allows. One that has not been slowed keeps out of what would slow it."""
        return ChargeMove(battle, unit, targets, self.inches, () if self.slowed else _slowing(battle, unit))


def roll_charge_distance(battle: HeresyBattle, unit: Unit, targets: list[Unit]) -> Procedure[ChargeRoll]:
    """Roll for a charge, and settle whether it goes through Difficult Terrain."""
    modifier = charge_modifier(battle, unit) or 0
    faces = yield from throw(battle, unit.player, "charge", CHARGE_ROLL.thrown)
    roll = yield from _choose_route(battle, unit, targets, sum(faces) + modifier)
    battle.tell(
        Rolled(
            "charge",
            unit.player,
            tuple(faces),
            unit.id,
            modifier=modifier - DIFFICULT_TERRAIN_PENALTY * roll.slowed,
            total=roll.inches,
            because=("Movement",) * bool(modifier) + (rough_going(battle),) * roll.slowed,
            rule=RULE,
        )
    )
    return roll


def likely_charge_modifier(battle: HeresyBattle, unit: Unit, target: Unit) -> int:
    """What will be added to a Charge roll if every model heads straight for the target."""
    slowed = _slowing(battle, unit) and (is_behind_a_wall(battle, unit, target) or _lies_between(battle, unit, target))
    return (charge_modifier(battle, unit) or 0) - DIFFICULT_TERRAIN_PENALTY * bool(slowed)


def is_behind_a_wall(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    """Whether a barricade stands between the closest models of two units, where one is Difficult Terrain."""
    if battle.in_a_zone_mortalis:
        return False
    field = battle.field
    row, column = divmod(int(field.gaps(unit.models, target.models).argmin()), len(target.models))
    ends = field.position(unit.models[row]).point, field.position(target.models[column]).point
    return field.crosses(*ends, battle.ground.contact.walls)


def _choose_route(battle: HeresyBattle, unit: Unit, targets: list[Unit], rolled: int) -> Procedure[ChargeRoll]:
    """The initial charger must take the shortest route. The rest may go round terrain, if as many then get there."""
    clear, slowed = ChargeRoll(rolled, slowed=False), ChargeRoll(rolled, slowed=True)
    if not _slowing(battle, unit):
        return clear
    if _must_cross(battle, unit, targets[0]):
        return slowed
    if not _lies_between(battle, unit, targets[0]):
        return clear
    going_round = clear.move(battle, unit, targets)
    if not going_round.is_as_good_as(slowed.move(battle, unit, targets)):
        return slowed
    choices = [
        (Option(f'Go round it, up to {clear.inches}"', inches=clear.inches), clear),
        (Option(f'Go through it, up to {slowed.inches}"', inches=slowed.inches), slowed),
    ]
    rule, prompt = f"Charging through {rough_going(battle)}", f"{rough_going(battle)} is in the way of some models"
    return (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True))


def _slowing(battle: HeresyBattle, unit: Unit) -> tuple[int, ...]:
    difficult = () if battle.allows(unit, Act.IGNORE_DIFFICULT_TERRAIN) else battle.ground.difficult
    return difficult + battle.ground.debris


def _must_cross(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    difficult = _slowing(battle, unit)
    if is_behind_a_wall(battle, unit, target) or battle.field.in_terrain(unit.models, difficult).any():
        return True
    shortest = ChargeMove(battle, unit, [target], LONGEST_CHARGE).initial_charger
    return shortest is not None and bool(meeting_terrain(battle, unit, (shortest,), difficult))


def _lies_between(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    """Whether Difficult Terrain is on any model's straight line to the nearest model of the target."""
    field, lines = battle.field, []
    for model, gaps in zip(unit.models, field.gaps(unit.models, target.models), strict=True):
        start = field.position(model)
        end = towards(start.point, field.position(target.models[gaps.argmin()]).point, max(gaps.min(), _NUDGE))
        lines.append(Step(model, (start, Position(*end, start.z, start.facing))))
    return bool(meeting_terrain(battle, unit, tuple(lines), _slowing(battle, unit)))
