"""One unit's charge, from its declaration until it is locked in combat."""

from collections.abc import Sequence

from wartable.dice.expression import halved
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Declared, NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault import charge_move, charge_roll
from wartable.rulesets.hh2.assault.charge_move import ChargeMove
from wartable.rulesets.hh2.assault.charge_roll import ChargeRoll, is_behind_a_wall, roll_charge_distance
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.extra_attacks import impact_hits
from wartable.rulesets.hh2.assault.quarry import in_reach
from wartable.rulesets.hh2.assault.terms import (
    CHARGED_THE_SHAKEN,
    IMPACT,
    MADE_A_CHARGE,
    MET_A_CHARGE,
    NEWLY_ENGAGED,
    WAS_CHARGED,
    AssaultAct,
)
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.morale import regroups
from wartable.rulesets.hh2.mortalis.terms import CHARGED_THROUGH_DEBRIS
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import meeting_terrain
from wartable.rulesets.hh2.movement.straight_move import surge
from wartable.rulesets.hh2.reactions.charged import HOLD_THE_LINE, HOLDING, react_to_charge, react_to_declaration
from wartable.rulesets.hh2.routines import own_routines, run_routines
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.terms import CHARGED, CHARGED_THROUGH_TERRAIN, FALLING_BACK, LOCKED, PINNED, Act, Timing
from wartable.rulesets.hh2.veils import range_to
from wartable.table.marching import Steps
from wartable.table.measure import within

HAS_CHARGED = Note("has declared a charge", Lasts.PHASE)
OVERRUN = Note("failed to Regroup when charged", Lasts.PHASE)


def charge(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit]) -> Procedure[None]:
    """Resolve a declared charge. The first of the targets is the Primary Target."""
    battle.note(unit, HAS_CHARGED)
    declare(battle, unit, targets)
    yield from run_routines(battle, unit, own_routines(battle, unit, Timing.BEFORE_CHARGING))
    if not unit.models:
        return
    answered = yield from react_to_declaration(battle, unit, targets)
    if not targets[0].models:
        battle.tell(Noted("has nothing left to charge, and does not move", unit.id, rule=charge_roll.RULE))
        return
    left = [each for each in targets if each.models]
    yield from _press(battle, unit, left, (yield from roll_charge_distance(battle, unit, left)), answered=answered)


def declare(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], *, rule: str = "Declare Charge") -> None:
    """Name the targets of a charge."""
    apart = round(battle.distance(unit, targets[0]), 3)
    battle.tell(Declared("charge", unit.id, tuple(each.id for each in targets), apart, rule=rule))


def _press(
    battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], roll: ChargeRoll, *, answered: bool = False
) -> Procedure[None]:
    """All that follows the Charge roll. A charge that has been `answered` draws no second Reaction."""
    primary = targets[0]
    was_fleeing = FALLING_BACK.on(primary)
    yield from _catch_if_fleeing(battle, unit, primary, roll.inches)
    if not answered:
        yield from react_to_charge(battle, unit, targets)
    if not unit.models:
        return
    if bar := battle.forbids(unit, Act.CHARGE):
        battle.tell(Noted("fails its charge, and does not move", unit.id, rule=bar))
    elif not primary.models:
        battle.tell(Noted("has nothing left to charge, and does not move", unit.id, rule=charge_roll.RULE))
    elif other := (yield from _redirect(battle, unit, primary)):
        yield from _press(battle, unit, [other], roll)
    else:
        yield from _catch_if_fleeing(battle, unit, primary, roll.inches)  # a Reaction may have put it to flight
        was_shaken = was_fleeing or PINNED.on(primary)
        yield from charge_home(battle, unit, targets, roll)
        if was_shaken and MADE_A_CHARGE.on(unit):
            battle.note(unit, CHARGED_THE_SHAKEN)


def _redirect(battle: HeresyBattle, unit: Unit, target: Unit) -> Procedure[Unit | None]:
    """The enemy that a unit chooses to charge instead, if its target has got away by a rule that lets it."""
    rule = battle.allows(target, AssaultAct.DIVERT_A_CHARGE)
    others = in_reach(battle, unit) if rule else []
    if target in others:
        return None
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Charge {battle.name(other)} instead", unit=unit.id, target=other.id), other)
        for other in sorted(others, key=lambda other: range_to(battle, unit, other))
    ]
    choices.append((Option("Keep to the charge", Intent.PASS), None))
    other = yield from choose(choices, player=unit.player, rule=rule, prompt="Redirect the charge?", unit=unit.id)
    if other:
        declare(battle, unit, [other], rule=rule)
    return other


def _catch_if_fleeing(battle: HeresyBattle, charger: Unit, target: Unit, inches: float) -> Procedure[None]:
    """A unit that is Falling Back, and is found to be in reach, Regroups at once or is doomed."""
    caught = _is_still_fleeing(target) and within(range_to(battle, charger, target), inches)
    if caught and not (yield from regroups(battle, target)):
        battle.note(target, OVERRUN)


def _is_still_fleeing(unit: Unit) -> bool:
    return FALLING_BACK.on(unit) and not OVERRUN.on(unit)


def charge_home(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], roll: ChargeRoll) -> Procedure[None]:
    """Make the Charge Move. Another unit that flees from its touch is destroyed, and the move is made without it."""
    while (move := _possible_move(battle, unit, targets, roll)) is not None:
        steps = yield from move.ask()
        reached = move.reached_by(steps)
        for each in filter(_is_still_fleeing, reached):
            if not (yield from regroups(battle, each)):
                destroy(battle, each, rule="Falling Back and Multiple Assaults", by=unit)
        if not targets[0].models:
            battle.tell(Noted("has nothing left to charge, and does not move", unit.id, rule=charge_roll.RULE))
            return
        if all(each.models for each in reached):
            yield from _strike_home(battle, unit, targets, move, steps)
            return
    if within(range_to(battle, unit, targets[0]), roll.inches):
        text = f'has no route of {roll.inches}" or less to a place in base contact'
        battle.tell(Noted(text, unit.id, rule=charge_move.RULE))
    if len(targets) > 1:
        battle.tell(Noted("fails its charge, and does not move", unit.id, rule="Multiple Combats"))
    else:
        battle.tell(Noted("fails its charge", unit.id, rule=charge_roll.RULE))
        yield from surge(battle, unit, targets[0], halved(roll.inches))


def _possible_move(battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], roll: ChargeRoll) -> ChargeMove | None:
    """A Reaction may have left only a slower way, through Difficult Terrain, or none at all."""
    present = [each for each in targets if each.models]
    move = roll.move(battle, unit, present)
    if not move.best and move.avoiding:
        move = roll._replace(slowed=True).move(battle, unit, present)
    return move if move.best else None


def _strike_home(
    battle: HeresyBattle, unit: Unit, targets: Sequence[Unit], move: ChargeMove, steps: Steps
) -> Procedure[None]:
    """Move the models, lock them in combat with those that they reach, and settle their bonuses and penalties."""
    primary, touched = targets[0], move.reached_by(steps)
    hindered = is_behind_a_wall(battle, unit, primary) or meeting_terrain(battle, unit, steps, battle.ground.difficult)
    floundered = meeting_terrain(battle, unit, steps, battle.ground.debris)
    yield from make_move(battle, unit, steps, rule=charge_move.RULE, allowance=move.inches, target=primary)
    if not unit.models:
        return
    reached = [each for each in touched if battle.in_contact(unit, each)]
    if not reached:
        battle.tell(Noted("fails its charge: no model is left in base contact", unit.id, rule=charge_move.RULE))
        return
    if disorder := _disorder(battle, targets, reached):
        battle.tell(NotApplied(f"the charge is Disordered by {disorder}", unit.id, rule=CHARGED.name))
    else:
        battle.give(unit, CHARGED)
    if hindered and (excuse := _keeps_its_initiative(battle, unit, reached)):
        battle.tell(NotApplied(f"{excuse}, so it keeps its Initiative", unit.id, rule=CHARGED_THROUGH_TERRAIN.name))
    elif hindered or floundered:
        penalty = CHARGED_THROUGH_TERRAIN if hindered else CHARGED_THROUGH_DEBRIS
        battle.give(unit, penalty)
        battle.tell(Noted("will strike at Initiative step 1", unit.id, rule=penalty.name))
    _note_the_charge(battle, unit, reached)
    _lock(battle, unit, reached)


def _note_the_charge(battle: HeresyBattle, unit: Unit, reached: Sequence[Unit]) -> None:
    """Remember what special rules ask about a charge, before it locks anyone."""
    battle.note(unit, MADE_A_CHARGE)
    for each in (unit, *reached):
        if not LOCKED.on(each):
            battle.note(each, NEWLY_ENGAGED)
    for each in reached:
        battle.note(each, WAS_CHARGED)
        if not (LOCKED.on(each) or HOLDING.on(each)):
            battle.note(each, MET_A_CHARGE)
        if HOLDING.of(each) == unit.id:
            del each.notes[HOLDING.name]
    enemies = [model for each in reached for model in each.models]
    for model in unit.models:
        if impact_hits(battle, model) and (touched := battle.ground.contact.touching(battle.field, enemies, [model])):
            battle.note(battle.models[model], IMPACT, touched[0])


def _lock(battle: HeresyBattle, unit: Unit, reached: Sequence[Unit]) -> None:
    """A Vehicle is never locked in combat, and locks no one."""
    held = [] if is_vehicle(battle, unit) else [each for each in reached if not is_vehicle(battle, each)]
    for each in (unit, *reached):
        battle.lift(each, PINNED, rule="Charging Units that are Pinned")
        if held and each in (unit, *held) and not LOCKED.on(each):
            battle.give(each, LOCKED, rule=charge_move.RULE)


def _disorder(battle: HeresyBattle, targets: Sequence[Unit], reached: Sequence[Unit]) -> str:
    """What makes a charge Disordered; empty if nothing does."""
    if len(targets) > 1:
        return "its having several targets"
    if len(reached) > 1:
        return "its touching several units"
    if HOLDING.on(targets[0]):
        return HOLD_THE_LINE
    guns = (gun for model in battle.kinds(targets[0]) for gun in guns_of(battle, model))
    rules = (battle.allows(gun.model, AssaultAct.DISORDER_A_CHARGE, weapon=mode) for gun in guns for mode in gun.modes)
    return max(rules, default="")


def _keeps_its_initiative(battle: HeresyBattle, unit: Unit, reached: Sequence[Unit]) -> str:
    """Why a unit that has charged through Difficult Terrain does not strike last; empty if it does."""
    if all(PINNED.on(each) for each in reached):
        return "its enemy is Pinned"
    if all(LOCKED.on(each) and each.statuses[LOCKED.name].since < battle.state.turn for each in reached):
        return "its enemy has been locked in combat since an earlier turn"
    for model in battle.kinds(unit):
        if effects := battle.in_force(model, Act.KEEP_INITIATIVE):
            return f"it has {effects[0].rule}"
    return ""
