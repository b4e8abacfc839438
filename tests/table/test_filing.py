import math

import pytest

from wartable.table.battlefield import Battlefield, Body
from wartable.table.bulkheads import door, wall
from wartable.table.coherency import Coherency
from wartable.table.footprints import Footprint
from wartable.table.freedom import Freedom
from wartable.table.marching import March
from wartable.table.measure import Position
from wartable.table.terrain import Table

WALLS = wall((0, 12), (10, 12)), wall((12, 12), (24, 12))


def march_to(goal, terrain, moves):
    """Ten models that stand in two ranks behind a wall make some legal moves, and stay together."""
    field = Battlefield(Table(36, 36, terrain), [Body(Footprint.round(1.26, 1.5), 0)] * 10)
    for model in range(10):
        field.place(model, Position(1 + 1.5 * (model % 5), 8 + 1.5 * (model // 5)), 0)
    freedom = Freedom(closed=tuple(range(len(terrain))))
    for _ in range(moves):
        march = March(field, range(10), dict.fromkeys(range(10), 7.0), freedom, Coherency(2, 6))
        steps = march.toward(goal)
        assert (march.legal_part(steps), march.groups_after(steps)) == (steps, 1)
        field = march.after(steps)
    return [field.position(model).point for model in range(10)]


def test_a_squad_files_through_a_doorway_and_gathers_beyond_it():
    ends = march_to((4, 17), WALLS, moves=4)

    assert (4, 17) in ends
    assert all(y > 13 and math.dist((x, y), (4, 17)) < 3 for x, y in ends)


def test_a_squad_goes_the_long_way_round_a_shut_door():
    ends = march_to((4, 17), (*WALLS, door((10, 12), (12, 12))), moves=3)

    assert min(x for x, _ in ends) > 19


def test_a_squad_that_a_door_shuts_in_goes_up_to_it():
    ends = march_to((4, 17), (*WALLS, door((10, 12), (12, 12)), wall((24, 12), (36, 12))), moves=2)

    assert max(ends, key=lambda end: end[1]) == pytest.approx((11, 11), abs=0.6)
