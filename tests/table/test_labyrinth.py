import math

import pytest

from wartable.table.bulkheads import door, wall
from wartable.table.labyrinth import labyrinth
from wartable.table.terrain import Table

BULKHEAD = Table(24, 24, (wall((0, 12), (10, 12)), door((10, 12), (12, 12)), wall((12, 12), (20, 12))))
WALLS, ALL = (0, 2), (0, 1, 2)


def test_a_free_line_is_the_shortest_way():
    ways = labyrinth(BULKHEAD, WALLS)
    assert ways.route((11, 2), (11, 20)) == ((11, 2), (11, 20))
    assert ways.distances([(11, 2)], [(11, 20), (14, 6)]).tolist() == [[18, 5]]


def test_the_way_turns_at_the_corners_of_a_doorway():
    ways = labyrinth(BULKHEAD, WALLS)
    assert [(round(x), round(y)) for x, y in ways.route((6, 8), (6, 16))] == [(6, 8), (10, 11), (10, 13), (6, 16)]
    assert ways.distances([(6, 8)], [(6, 16)])[0, 0] == pytest.approx(12, abs=0.01)


def test_no_way_slips_between_barriers_that_touch_or_along_the_edge():
    inches = labyrinth(BULKHEAD, ALL).distances([(10, 8), (0, 8)], [(10, 16), (0, 16)]).diagonal()
    assert inches == pytest.approx([2 + 2 * math.hypot(10, 3), 2 + 2 * math.hypot(20, 3)], abs=0.02)


@pytest.mark.parametrize(("clearance", "turns_at"), [(0.7, 10.7), (1.2, 21.2)])
def test_a_base_keeps_off_corners_and_goes_round_a_gap_that_is_too_narrow(clearance, turns_at):
    route = labyrinth(BULKHEAD, WALLS, clearance).route((6, 8), (6, 16))
    assert max(x for x, _ in route) == pytest.approx(turns_at, abs=0.01)


def test_there_is_no_way_across_a_table_that_is_walled_in_two():
    ways = labyrinth(Table(24, 24, (wall((0, 12), (24, 12)),)), (0,))
    assert ways.route((6, 8), (6, 16)) == ()
    assert ways.distances([(6, 8)], [(6, 16)])[0, 0] == math.inf
