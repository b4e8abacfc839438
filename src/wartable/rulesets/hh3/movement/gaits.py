"""The ordinary ways in which a unit moves in the Move sub-phase."""

from collections.abc import Callable
from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.driving import Drive
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.speed import movement, rush_distance
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.terms import MOVED, RUSHED
from wartable.rulesets.hh3.transports.embarking import boardings
from wartable.rulesets.hh3.transports.terms import UNLOADED

MOVEMENT = "Movement"
RUSH = "Rush"
_ATTACKS = Intent.SHOOT, Intent.CHARGE


def gaits(battle: Battle3e, unit: Unit) -> list[Action]:
    """A normal move, a Rush, and a way aboard each Transport that can be reached by either."""
    walk = normal_move(battle, unit)
    option = Option(f'Move up to {walk.furthest:g}"', Intent.MOVE, unit.id, inches=walk.furthest)
    actions: list[Action] = [(option, partial(_go, walk.make))]
    may_rush = rush_distance(battle, unit) and not UNLOADED.on(unit)
    if may_rush:
        rush = normal_move(battle, unit, rushing=True)
        option = Option(f'Rush up to {rush.furthest:g}"', Intent.RUN, unit.id, inches=rush.furthest, forgoes=_ATTACKS)
        actions.append((option, partial(_rush, battle, unit, rush.make)))
    return actions if battle.is_vehicle(unit) else actions + _embarkations(battle, unit, may_rush=bool(may_rush))


def normal_move(battle: Battle3e, unit: Unit, *, rushing: bool = False) -> FreeMove:
    """A unit's move by its Movement, or its Rush."""
    kind = Drive if battle.allows(unit, Going.DRIVE) else FreeMove
    allowances = movement(battle, unit, rushing=rushing)
    return kind(battle, unit, RUSH if rushing else MOVEMENT, allowances, slowed_by_terrain=True, must_close_ranks=True)


def _embarkations(battle: Battle3e, unit: Unit, *, may_rush: bool) -> list[Action]:
    found: dict[int, Action] = {}
    for rushing in (False, True) if may_rush else (False,):
        allowances = movement(battle, unit, rushing=rushing)
        for move in boardings(battle, unit, allowances, slowed_by_terrain=True, but=found):
            label = f"{'Rush and embark' if rushing else 'Embark'} on {battle.name(move.carrier)}"
            option = Option(label, Intent.EMBARK, unit.id, move.carrier.id, move.transport, forgoes=_ATTACKS)
            found[move.transport] = option, partial(_rush, battle, unit, move.go_aboard) if rushing else move.go_aboard
    return list(found.values())


def _go(make: Callable[[], Procedure[object]]) -> Procedure[None]:
    yield from make()


def _rush(battle: Battle3e, unit: Unit, make: Callable[[], Procedure[object]]) -> Procedure[None]:
    battle.give(unit, RUSHED)
    battle.note(unit, MOVED)
    yield from make()
