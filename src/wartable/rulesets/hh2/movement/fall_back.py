"""Fall Back Moves."""

from collections.abc import Sequence

from wartable.dice import Dice
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.morale_terms import BOLT
from wartable.rulesets.hh2.movement.corridor_flight import Bolt, Escape
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.flight import Flight
from wartable.rulesets.hh2.movement.jostling import jostle
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Quantity
from wartable.rulesets.hh2.wargear_terms import GearAct
from wartable.table.marching import Steps

RULE = "Fall Back"
FROM_COMBAT = "Falling Back from Close Combat"
TRAPPED = "Falling Back and Terrain"
FALL_BACK_DICE = 2
HALTS_SHORT = 1.0
_EXTENSIONS = tuple(halves / 2 for halves in range(49))
"""The extra inches tried, in turn, to get clear of the enemies in the combat that a unit leaves."""


def fall_back(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit] = ()) -> Procedure[None]:
    """A unit flees. It may pass through the enemies in the combat that it is leaving."""
    course = (Escape if FALLING_BACK.on(unit) else Bolt) if battle.allows(unit, BOLT) else Flight
    battle.lift(unit, PINNED, rule=RULE)
    battle.lift(unit, LOCKED, rule=RULE)
    battle.give(unit, FALLING_BACK, rule=RULE)
    in_order = battle.allows(unit, GearAct.FALL_BACK_IN_ORDER)
    dice = yield from _dice(battle, unit, in_order)
    rolled = yield from roll(battle, unit, Dice(dice), "fall back", rule=RULE)

    pursuers = [model for other in combat if battle.are_enemies(unit.player, other.player) for model in other.models]
    flight, far_enough = course(battle, unit, pursuers), None
    for extra in _EXTENSIONS if pursuers else (0.0,):
        inches: float = far_enough or rolled + extra
        if flight.reaches_the_edge(inches):
            if shelters := flight.haven.shelters:
                yield from _go_only(flight, flight.to_the_edge())
                if unit.models:
                    yield from shelters(battle, unit)
            elif in_order:
                battle.tell(Noted("halts at the edge of the battlefield", unit.id, rule=in_order))
                yield from _go_only(flight, flight.short_of_the_edge(inches, HALTS_SHORT))
            else:
                yield from _flee(flight, inches)
            return
        if (goals := flight.goals(inches)) is None:
            break
        if flight.is_too_short(goals):
            continue
        far_enough = inches
        if (steps := flight.steps(goals, inches, leeway=rolled + extra - inches)) is not None:
            yield from _go(flight, rolled, *_shortest(flight, rolled, extra, steps))
            return
    _trap(battle, unit)


def recoil(battle: HeresyBattle, unit: Unit, enemy: Unit, *, rule: str) -> Procedure[None]:
    """A unit Falls Back from an enemy on one die, halting short of any edge, and at once Regroups."""
    battle.give(unit, FALLING_BACK, rule=rule)
    rolled = yield from roll(battle, unit, Dice(1), "fall back", rule=rule)
    flight = Bolt(battle, unit, [], enemy)
    if (inches := flight.short_of_the_edge(rolled, HALTS_SHORT)) < rolled:
        battle.tell(Noted("halts at the edge of the battlefield", unit.id, rule=rule))
    yield from _go_only(flight, inches)
    battle.lift(unit, FALLING_BACK, rule=rule)


def _shortest(flight: Flight, rolled: int, extra: float, steps: Steps) -> tuple[float, Steps]:
    """A move that is lengthened and then swerves may not have needed the length. The least that does, with its move."""
    shorter = _EXTENSIONS[: _EXTENSIONS.index(extra)]
    for less in shorter if shorter and flight.overshoots(steps) else ():
        if plan := flight.cut_short(steps, rolled + less):
            return less, plan
    return extra, steps


def _go(flight: Flight, rolled: int, extra: float, steps: Steps) -> Procedure[None]:
    battle, unit = flight.battle, flight.unit
    if extra:
        battle.tell(Noted(f'goes {extra:g}" further, to get clear of the enemy', unit.id, rule=FROM_COMBAT))
    return _run(flight, steps, rolled + extra)


def _run(flight: Flight, steps: Steps, inches: float) -> Procedure[None]:
    yield from make_move(flight.battle, flight.unit, steps, rule=RULE, allowance=inches)
    yield from jostle(flight.battle, flight.unit, steps)


def _go_only(flight: Flight, inches: float) -> Procedure[None]:
    battle, unit = flight.battle, flight.unit
    goals = flight.goals(inches) if inches > 0 else None
    if goals and not flight.is_too_short(goals) and (steps := flight.steps(goals, inches)):
        yield from _run(flight, steps, inches)
    elif flight.pursuers:
        _trap(battle, unit)


def _flee(flight: Flight, inches: float) -> Procedure[None]:
    battle, unit, trails = flight.battle, flight.unit, flight.trails(inches)
    battle.tell(Noted("flees the battlefield", unit.id, rule=RULE))
    destroy(battle, unit, rule=RULE)
    return jostle(battle, unit, trails)


def _trap(battle: HeresyBattle, unit: Unit) -> None:
    battle.tell(Noted("is trapped, with no room to make its whole move", unit.id, rule=TRAPPED))
    destroy(battle, unit, rule=TRAPPED)


def _dice(battle: HeresyBattle, unit: Unit, in_order: str) -> Procedure[int]:
    """How many dice a unit Falls Back on. `in_order` is a rule that lets it choose to roll only one."""
    usual = min(battle.value(model, Quantity.FALL_BACK_DICE, FALL_BACK_DICE) for model in battle.kinds(unit))
    choices = [(Option(f'Fall Back {dice}D6"'), dice) for dice in ((1, usual) if in_order else (usual,))]
    return choose(choices, player=unit.player, rule=in_order, prompt="How far?", unit=unit.id, routine=True)
