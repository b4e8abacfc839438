"""A unit's normal move, and what is remembered of it."""

from collections.abc import Mapping

from wartable.engine.decisions import Intent, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.doors import is_open, may_operate
from wartable.rulesets.hh2.mortalis.walk import Walk
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.moved import count_as_moved, note_move
from wartable.rulesets.hh2.movement.terms import JETTING, JUMPING
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import RAN
from wartable.table.measure import path_length

MOVEMENT = "Movement"
FORGONE_BY_RUNNING = Intent.SHOOT, Intent.CHARGE


def movement(battle: HeresyBattle, unit: Unit, extra: int = 0) -> dict[int, float]:
    """How far each of a unit's models may go, with any extra for those that can move at all."""
    inches = {model: battle.stat(model, Stat.M) for model in unit.models}
    return {model: float(each and each + extra) for model, each in inches.items()}


def normal_move(battle: HeresyBattle, unit: Unit, allowances: Mapping[int, float] | None = None) -> FreeMove:
    """A unit's normal move: by its Movement, unless some of that is spent. On foot, it may work doors."""
    allowances = allowances or movement(battle, unit)
    if battle.ground.doors and not (JUMPING.on(unit) or JETTING.on(unit)):
        usable = (door for door in battle.ground.doors if may_operate(battle, unit.player, door))
        opening = tuple(door for door in usable if not is_open(battle, door))
        return Walk(battle, unit, MOVEMENT, allowances, slowed_by_terrain=True, must_close_ranks=True, opening=opening)
    return FreeMove(battle, unit, MOVEMENT, allowances, slowed_by_terrain=True, must_close_ranks=True)


def take(move: FreeMove) -> Procedure[None]:
    """Make a move of the Movement phase, and remember it for the unit's shooting."""
    battle, unit, runs = move.battle, move.unit, move.rule == RAN.name
    if runs:
        battle.give(unit, RAN)
    full = {model: battle.stat(model, Stat.M) for model in unit.models}
    for model, path in (yield from move.make()):
        note_move(battle, model, path_length(path), full[model])
    if runs:
        count_as_moved(battle, unit)
