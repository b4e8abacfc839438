"""The moves that are offered to a Titan in the Move sub-phase, and making them."""

from dataclasses import replace
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, Shares, ask
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.terms import MOVED, RUSHED, Act
from wartable.rulesets.hh3.titans import sabotage
from wartable.rulesets.hh3.titans.bearings import best_pivot, fire_forgone_by_moving
from wartable.rulesets.hh3.titans.footfall import crossed
from wartable.rulesets.hh3.titans.stride import Stride, inches_in, may_rush
from wartable.rulesets.hh3.titans.trampling import trample_soon
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE, offset

MOVE = "Movement"
RUSH = "Rush"
_BACK_FIRST = 180, 135, 225, 90, 270, 45, 315, 0


def manoeuvres(battle: Battle3e, titan: Unit) -> list[Action]:
    """A move, a Rush, and a move that ends by bringing more guns to bear. Any move but a Rush may include Pivots."""
    if battle.forbids(titan, Act.MOVE):
        return []
    walk, option = Stride(battle, titan), partial(Option, unit=titan.id)
    label = f'Move up to {walk.reach:g}"' if walk.reach else "Pivot"
    forgoes = (Intent.SHOOT,) if fire_forgone_by_moving(battle, titan) else ()
    actions: list[Action] = [(option(label, Intent.MOVE, inches=walk.reach, forgoes=forgoes), partial(_go, walk, MOVE))]
    if may_rush(battle, titan):
        rush = Stride(battle, titan, rushing=True, no_pivot="a Titan that Rushes may not")
        label = f'Rush up to {rush.reach:g}"'
        actions.append(
            (option(label, Intent.RUN, inches=rush.reach, forgoes=(Intent.SHOOT,)), partial(_go, rush, RUSH))
        )
    if pivot := best_pivot(battle, titan):
        turn = Stride(battle, titan, facing=pivot.towards)
        label = f"Pivot to face {battle.name(pivot.enemy)}" + (f', moving up to {turn.reach:g}"' if turn.reach else "")
        inches, gain = 0.0 if forgoes else turn.reach, partial(Forecast, pivot.gain)
        if turn.toward(battle.field.position(titan.models[0]).point):
            shares = partial(Shares, ((pivot.enemy.id, pivot.gain),))
            turning = option(label, Intent.SUPPORT, inches=inches, forecast=gain, shares=shares)
            actions.append((turning, partial(_go, turn, MOVE)))
    return actions


def _go(stride: Stride, rule: str) -> Procedure[None]:
    battle, titan = stride.battle, stride.titan
    if stride.rushing:
        battle.give(titan, RUSHED, rule=rule)
    if (yield from sabotage.is_led_astray(battle, titan)):
        stride = replace(stride, facing=None, no_pivot="its enemy chooses only the direction and the distance")
        battle.tell(Noted("is moved by its enemy", titan.id, rule=sabotage.FOUL_THE_AUSPEX))
        enemy, spite = battle.opponents(titan.player)[0], partial(_most_spiteful, stride)
        decision = replace(stride.decision(sabotage.FOUL_THE_AUSPEX), player=enemy, routine=True, default=spite)
    else:
        decision = stride.decision(rule)
    steps = (yield from ask(decision)).steps
    battle.move(titan, steps, rule=rule, allowance=stride.allowance())
    for _, path in steps:
        trample_soon(battle, titan, path)
        if inches_in(path) > TOLERANCE:
            battle.note(titan, MOVED)


def _most_spiteful(stride: Stride) -> Steps:
    """Over as many of the Titan's friends as can be, and otherwise backwards."""
    battle, titan = stride.battle, stride.titan
    at = battle.field.position(titan.models[0])

    def harm(steps: Steps) -> int:
        units = (unit for _, path in steps for unit in crossed(battle, titan, path))
        return sum(-1 if battle.are_enemies(titan.player, unit.player) else 1 for unit in units)

    goals = (offset(at.point, at.facing + turn, stride.reach) for turn in _BACK_FIRST)
    return max((stride.toward(goal, sparing_friends=False) for goal in goals), key=harm)
