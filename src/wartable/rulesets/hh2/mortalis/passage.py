"""Where the walls, doors, barricades and ladders of a Zone Mortalis let a unit go."""

import math
from dataclasses import replace

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.vehicles.transports import bulk
from wartable.table.kernels.layout import IGNORED
from wartable.table.marching import March
from wartable.table.measure import TOLERANCE, Position
from wartable.table.pathfinding import path_to
from wartable.table.tolls import Toll

_MACHINES = "Dreadnought", "Automata"
_TOO_MANY_WOUNDS = 4
_TOO_BULKY = 4


def fits_standard_doors(battle: HeresyBattle, model: int) -> bool:
    """Whether a model is small enough to use a standard door."""
    is_a_machine = battle.profiles[model].unit_type in _MACHINES
    if is_a_machine and battle.printed(model, Stat.W) >= _TOO_MANY_WOUNDS:
        return False
    return bulk(battle, [model]) < _TOO_BULKY


def confined(battle: HeresyBattle, unit: Unit, move: March, opening: tuple[int, ...]) -> March:
    """A move as a Zone Mortalis limits it, were some of its Closed doors Open."""
    deck, solids = battle.deck, battle.field.scenery.solids_of
    bulkheads = tuple(piece for piece in deck.bulkheads if piece not in opening)
    closed, walled = (bulkheads, deck.obstacles) if deck.ceiling else ((), bulkheads + deck.obstacles)
    small = tuple(model for model in unit.models if fits_standard_doors(battle, model))
    tolls = deck.barricades
    if len(small) < len(unit.models):
        tolls += (Toll(deck.standard_doors, math.inf, exempt=small),)
        closed += () if small else tuple(piece for piece in deck.standard_doors if piece not in closed)
    move = move.with_freedom(
        closed=move.freedom.closed + closed,
        walls=tuple(row for piece in walled for row in solids[piece]),
        tolls=tolls,
        ladders=deck.ladders,
        opening=opening,
    )
    if not opening:
        return move
    return replace(move, field=move.field.without_solids(opening), coherency=move.coherency._replace(walls=bulkheads))


def has_a_way(move: March, model: int, to: Position) -> bool:
    """Whether the terrain would let a model get to a place within its allowance, were no other model in the way."""
    rehearsal = move.rehearse()
    rehearsal.passing[: len(move.field.bodies)] = rehearsal.stopping[: len(move.field.bodies)] = IGNORED
    return bool(path_to(rehearsal, model, np.array([to.point]), move.allowances[model] + TOLERANCE, level=to.z))
