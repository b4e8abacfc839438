"""Barrages, whose shells fall together."""

import math
from typing import NamedTuple

from wartable.dice import D6, Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.rolling import roll
from wartable.rulesets.hh2.shooting.markers import BlastAim, Landing, around
from wartable.table.measure import Point, within
from wartable.table.templates import clover

MULTIPLE = "Multiple Barrages"
APOCALYPTIC = "Apocalyptic Barrage"
_CLOVER_TURNS = range(0, 90, 15)
_CIRCLES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 0, 6: 0}
"""The circle of the clover that each face of a die strikes. The first is the middle one."""


class Salvo(NamedTuple):
    """Markers that have fallen together, in order, and the point from which cover against them is judged."""

    origin: Point
    landings: list[Landing]


def multiple_barrage(aims: list[BlastAim]) -> Procedure[Salvo]:
    """The first marker scatters, and each of the others falls beside it, or on a Hit touching any before it."""
    first = yield from aims[0].fire()
    landings = [first]
    for aim in aims[1:]:
        centre = yield from aim.scatter(first.centre, Dice(plus=aim.diameter))
        if centre == first.centre:
            centre = yield from _walk(aim, [each.centre for each in landings])
        landings.append(aim.land(centre, rule=MULTIPLE))
    return Salvo(first.centre, landings)


def apocalyptic_barrage(aim: BlastAim, strikes: int) -> Procedure[Salvo]:
    """The clover is turned to cover most enemies and scattered, and then a die picks the circle of each strike."""
    aimed_at = yield from aim.place()
    degrees = max(_CLOVER_TURNS, key=lambda turn: sum(map(aim.balance, clover(aimed_at, turn))))
    centre = yield from aim.stray(aimed_at)
    landings = []
    for _ in range(strikes if aim.battle.field.contains(centre) else 0):
        face = yield from roll(aim.battle, aim.unit, D6, "strike", rule=APOCALYPTIC)
        x, y = clover(centre, degrees)[_CIRCLES[face]]
        landings.append(aim.land((round(x, 3), round(y, 3)), rule=APOCALYPTIC))
    return Salvo(centre, landings)


def _walk(aim: BlastAim, placed: list[Point]) -> Procedure[Point]:
    def faults(point: Point) -> list[Fault]:
        touched = [centre for centre in placed if within(math.dist(point, centre), aim.diameter)]
        if not touched:
            return [Fault(MULTIPLE, "the marker must touch one that has already been placed")]
        is_clear = any(aim.flown(centre, point) == point for centre in touched)
        return [] if is_clear else [Fault(MULTIPLE, "the marker may not be put across a wall or a Closed door")]

    nearby = [point for centre in placed for point in (centre, *around(centre, aim.diameter))]
    legal = [point for point in (*aim.points(), *nearby) if not faults(point)]
    return aim.ask_where(MULTIPLE, faults, sorted(legal, key=lambda point: -aim.balance(point)))
