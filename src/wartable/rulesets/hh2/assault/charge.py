"""One unit's charge, from the roll to the move."""

from collections.abc import Sequence

from wartable.dice.expression import halved
from wartable.engine.decisions import Procedure
from wartable.engine.events import Declared, NotApplied, Noted, Rolled
from wartable.engine.marks import Note
from wartable.engine.rolling import throw
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault.closing_in import ask_to_close, closing
from wartable.rulesets.hh2.assault.prospects import CHARGE_ROLL, charge_distance, charge_modifier
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.morale import regroups
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.free_move import DIFFICULT_TERRAIN_PENALTY
from wartable.rulesets.hh2.movement.limits import meeting_terrain, path_faults
from wartable.rulesets.hh2.movement.straight_move import move_straight
from wartable.rulesets.hh2.reactions.charged import HOLD_THE_LINE, HOLDING, react_to_charge
from wartable.rulesets.hh2.terms import CHARGED, CHARGED_THROUGH_TERRAIN, FALLING_BACK, LOCKED, PINNED, Act
from wartable.table.marching import Step, Steps
from wartable.table.measure import Position, towards, within

RULE = "Charge Move"
HAS_CHARGED = Note("has declared a charge", Lasts.PHASE)
OVERRUN = Note("failed to Regroup when charged", Lasts.PHASE)


def charge(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit]) -> Procedure[None]:
    """Resolve a declared charge. The first of the targets is the Primary Target."""
    primary = targets[0]
    battle.note(unit, HAS_CHARGED)
    apart = round(battle.distance(unit, primary), 3)
    battle.tell(Declared("charge", unit.id, tuple(each.id for each in targets), apart, rule="Declare Charge"))
    inches = yield from _roll_charge_distance(battle, unit, primary)

    yield from _catch_if_fleeing(battle, unit, primary, inches)
    yield from react_to_charge(battle, unit, targets)
    if not (unit.models and primary.models):
        return
    if bar := battle.forbids(unit, Act.CHARGE):
        battle.tell(Noted("fails its charge, and does not move", unit.id, rule=bar))
        return
    yield from _catch_if_fleeing(battle, unit, primary, inches)

    steps = yield from _charge_move(battle, unit, [each for each in targets if each.models], inches)
    if steps is None:
        yield from _fall_short(battle, unit, targets, inches)
        return
    through_terrain = bool(meeting_terrain(battle, unit, steps, battle.ground.difficult)) or _behind_a_wall(
        battle, unit, primary
    )
    yield from make_move(battle, unit, steps, rule=RULE, allowance=inches, target=primary)
    yield from _engage(battle, unit, targets, through_terrain=through_terrain)


def total_charge_modifier(battle: HeresyBattle, unit: Unit, target: Unit) -> tuple[int, tuple[str, ...]]:
    """All that is added to a unit's Charge roll against a target, and the reasons."""
    modifier = charge_modifier(battle, unit) or 0
    reasons = ("Movement",) if modifier else ()
    if not battle.allows(unit, Act.IGNORE_DIFFICULT_TERRAIN) and _is_difficult(battle, unit, target):
        return modifier - DIFFICULT_TERRAIN_PENALTY, (*reasons, "Difficult Terrain")
    return modifier, reasons


def _roll_charge_distance(battle: HeresyBattle, unit: Unit, target: Unit) -> Procedure[int]:
    modifier, reasons = total_charge_modifier(battle, unit, target)
    faces = yield from throw(battle, unit.player, "charge", CHARGE_ROLL.thrown)
    inches = charge_distance(sum(faces) + modifier)
    battle.tell(
        Rolled(
            "charge",
            unit.player,
            tuple(faces),
            unit.id,
            modifier=modifier,
            total=inches,
            because=reasons,
            rule="Roll Charge Distance",
        )
    )
    return inches


def _is_difficult(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    """Whether any model's direct way to the nearest enemy of the target meets Difficult Terrain."""
    field, direct = battle.field, []
    for model, gaps in zip(unit.models, field.gaps(unit.models, target.models), strict=True):
        start = field.position(model)
        x, y = towards(start.point, field.position(target.models[gaps.argmin()]).point, max(gaps.min(), 0.01))
        direct.append(Step(model, (start, Position(x, y, start.z, start.facing))))
    return bool(meeting_terrain(battle, unit, tuple(direct), battle.ground.difficult)) or _behind_a_wall(
        battle, unit, target
    )


def _behind_a_wall(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    """Whether a barricade stands between the closest models of two units."""
    field = battle.field
    row, column = divmod(int(field.gaps(unit.models, target.models).argmin()), len(target.models))
    line = field.position(unit.models[row]), field.position(target.models[column])
    return field.crosses(line[0].point, line[1].point, battle.ground.contact.walls)


def _catch_if_fleeing(battle: HeresyBattle, charger: Unit, target: Unit, inches: float) -> Procedure[None]:
    """A unit that is Falling Back, and is found to be in reach, Regroups at once or is doomed."""
    caught = FALLING_BACK.on(target) and not OVERRUN.on(target) and within(battle.distance(charger, target), inches)
    if caught and not (yield from regroups(battle, target)):
        battle.note(target, OVERRUN)


def _charge_move(battle: HeresyBattle, unit: Unit, targets: list[Unit], inches: int) -> Procedure[Steps | None]:
    """The Charge Move that the player chooses; None if no model can reach the Primary Target."""
    initial_charger = closing(battle, unit, targets[:1], inches).first_contact()
    if initial_charger is None:
        return None
    move = closing(battle, unit, targets, inches)
    best = move.close_in(unit.models, initial_charger)
    if path_faults(battle, move.march, best, distance_rule=RULE):
        best = (initial_charger,)
    return (yield from ask_to_close(battle, unit, move, best, rule=RULE, movers=unit.models, primary=targets[0]))


def _fall_short(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], inches: int) -> Procedure[None]:
    """A failed charge Surges, unless it was declared against several units."""
    if len(targets) > 1:
        battle.tell(Noted("fails its charge, and does not move", unit.id, rule="Multiple Combats"))
    else:
        battle.tell(Noted("fails its charge", unit.id, rule="Roll Charge Distance"))
        yield from move_straight(battle, unit, targets[0], halved(inches), rule="Surge Move")


def _engage(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], *, through_terrain: bool) -> Procedure[None]:
    """Lock a unit in combat with those that it has reached, and settle its bonuses and penalties."""
    reached = [each for each in targets if each.models and unit.models and battle.in_contact(unit, each)]
    for each in reached:
        yield from _catch_if_fleeing(battle, unit, each, 0)
    if not reached:
        return
    if disorder := _disorder(targets):
        battle.tell(NotApplied(f"the charge is Disordered by {disorder}", unit.id, rule=CHARGED.name))
    else:
        battle.give(unit, CHARGED)
    if through_terrain and not all(PINNED.on(each) or _locked_earlier(battle, each) for each in reached):
        battle.give(unit, CHARGED_THROUGH_TERRAIN)
    for each in (unit, *reached):
        battle.lift(each, PINNED, rule="Charging Units that are Pinned")
        if not LOCKED.on(each):
            battle.give(each, LOCKED, rule=RULE)
        if HOLDING.of(each) == unit.id:
            del each.notes[HOLDING.name]


def _disorder(targets: Sequence[Unit]) -> str:
    if len(targets) > 1:
        return "its having several targets"
    return HOLD_THE_LINE if HOLDING.on(targets[0]) else ""


def _locked_earlier(battle: HeresyBattle, unit: Unit) -> bool:
    return LOCKED.on(unit) and unit.statuses[LOCKED.name].since < battle.state.turn
