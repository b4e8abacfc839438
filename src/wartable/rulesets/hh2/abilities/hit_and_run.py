"""Hit & Run: leaving a combat at the end of an Assault phase."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.rolling import roll, roll_off
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.leadership import characteristic_test
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.free_move import move_by_initiative
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import LOCKED, Phase
from wartable.table.marching import Step
from wartable.table.measure import Point, Position, bearing, offset, within

RULE = "Hit & Run"
OFFERED = Note("Hit & Run has been offered", Lasts.PHASE)
_DICE = 2
_USUAL_ROLL = 7
_SWERVES = tuple(sorted(range(-165, 181, 15), key=abs))


@routine(AssaultAct.HIT_AND_RUN)
def _offer(battle: HeresyBattle, _: Unit) -> Procedure[None]:
    """Every unit that may leave says if it will. If both players' will, they roll off and take turns."""
    if battle.state.phase != Phase.ASSAULT or OFFERED.on(battle.state):
        return
    battle.note(battle.state, OFFERED)
    release_locks(battle)
    leaving: dict[int, list[Unit]] = {}
    for unit in sorted(battle.units, key=lambda unit: unit.player != battle.state.active):
        if LOCKED.on(unit) and battle.allows(unit, AssaultAct.HIT_AND_RUN) and (yield from _will_leave(battle, unit)):
            leaving.setdefault(unit.player, []).append(unit)
    first = (yield from roll_off(battle, RULE)) if len(leaving) > 1 else None
    for turn in zip_longest(*(leaving[player] for player in sorted(leaving, key=lambda player: player != first))):
        for unit in filter(None, turn):
            if LOCKED.on(unit) and (yield from characteristic_test(battle, unit, Stat.I)):
                yield from _break_away(battle, unit)


def _will_leave(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """The suggestion is to leave in the enemy's turn, so as not to be shot at before charging again."""
    choices = [(Option("Leave the combat", unit=unit.id), True), (Option("Stay and fight", unit=unit.id), False)]
    if unit.player == battle.state.active:
        choices.reverse()
    return choose(choices, player=unit.player, rule=RULE, prompt=f"{RULE} with {battle.name(unit)}?", unit=unit.id)


def _break_away(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    combat = [battle.units[each] for each in battle.combat_of(unit)]
    enemies = [model for enemy in foes(battle, unit, combat) for model in enemy.models]
    speed = min(battle.stat(model, Stat.M) for model in battle.kinds(unit))
    heading = yield from _choose_heading(battle, unit, enemies, speed + _USUAL_ROLL)
    inches = yield from roll(battle, unit, Dice(_DICE, plus=speed), "hit and run", rule=RULE)
    move = march(battle, unit, inches, through=enemies)
    goals = {model: offset(battle.field.position(model).point, heading, inches) for model in unit.models}
    steps = move.legal_part(move.to_goals(goals) or move.in_turn(goals, None, together=True))
    straight = tuple(Step(model, (Position(*goal),)) for model, goal in goals.items())
    is_clear = all(within(KEEP_AWAY, move.after(each).distance(unit.models, enemies)) for each in (straight, steps))
    if not is_clear or move.groups_after(steps) > move.groups_after(()):
        battle.tell(NotApplied("that move would not take the whole unit clear of the enemy", unit.id, rule=RULE))
        return
    battle.lift(unit, LOCKED, rule=RULE)
    yield from make_move(battle, unit, steps, rule=RULE, allowance=inches)
    release_locks(battle)
    for other in combat:
        if other is not unit and other.models and not LOCKED.on(other):
            yield from move_by_initiative(battle, other, "Consolidation")


def _choose_heading(battle: HeresyBattle, unit: Unit, enemies: Sequence[int], inches: float) -> Procedure[float]:
    """The suggestion is the way that leads most directly from the enemy without leaving the table."""
    own, theirs = (battle.field.middle_of(side) for side in (unit.models, enemies))
    points = [offset(own, bearing(theirs, own) + swerve, inches) for swerve in _SWERVES]
    points.sort(key=lambda point: not (0 < point[0] < battle.table.width and 0 < point[1] < battle.table.depth))

    def faults(point: Point) -> list[Fault]:
        return [Fault(RULE, "the middle of the unit gives no direction")] if within(math.dist(point, own), 0) else []

    prompt = f"Point the way for {battle.name(unit)}"
    decision = PlacePoint(player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, check=faults, candidates=points)
    return bearing(own, (yield from ask(decision)).point)
