import pytest

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    BIKE,
    INCH,
    MARINE,
    RUIN,
    TANK,
    any_unit,
    block,
    club_table,
    deployed,
    impassable,
    in_random_scenes,
    near,
    stand,
    table_of,
)
from wartable.table.freedom import Freedom
from wartable.table.measure import Position, rectangle
from wartable.table.rehearsal import Obstruction, Rehearsal, Snag
from wartable.table.terrain import Floor, Kind, Terrain

FAULTS = {
    Snag.OFF_THE_TABLE: {"edge"},
    Snag.UNSUPPORTED: {"air"},
    Snag.MODEL: {"model"},
    Snag.ENEMY_TOO_NEAR: {"enemy", "model"},
    Snag.CLOSED_TERRAIN: {"closed", "crossed"},
    Snag.SOLID: {"solid"},
}
WARY = Freedom(keep_away=1.0)


def verdict(field, *stops, freedom=WARY):
    path = field.position(0), *(Position(*map(float, stop)) for stop in stops)
    return Rehearsal(field, 0, freedom).follow(0, path)


@in_random_scenes(200)
def test_verdicts_on_random_paths_are_the_oracles(random):
    table = club_table(random)
    middle = random.choice(table.terrain).outline[0]
    units = [[random.choice((MARINE, BIKE, TANK)), MARINE], any_unit(random)]
    field, (_, enemies) = deployed(random, table, units, [near(random, middle, 5), near(random, middle, 12)])
    barred = {random.choice(("closed", "crossed")): impassable(table)}
    freedom = Freedom(1.0, may_touch=tuple(enemies[::3]), through=tuple(enemies[1::3]), **barred)
    path = [field.position(0)]
    for _ in range(random.randint(1, 3)):
        x, y = near(random, path[-1].point, 4)
        path.append(path[-1]._replace(x=x, y=y).rounded())
    if random.random() < 0.2:
        path.append(path[-1]._replace(z=3.0))

    found = Rehearsal(field, 0, freedom).follow(0, tuple(path))

    if found is None:
        assert not oracle.faults(field, 0, path, freedom)
    else:
        assert FAULTS[found.snag] & oracle.faults(field, 0, path, freedom, depth=-oracle.ROUGHLY)


def test_a_model_may_pass_an_enemy_at_exactly_the_gap_and_no_nearer():
    field = stand(BARE, (INCH, (5, 5)), (INCH, (8, 7)))

    assert verdict(field, (11, 5)) is None
    assert verdict(field, (11, 5.1)) == Obstruction(Snag.ENEMY_TOO_NEAR, 1)
    assert verdict(field, (8, 6), freedom=Freedom(1.0, may_touch=(1,))) is None


def test_a_model_that_starts_too_near_may_leave_but_not_stay_or_come_nearer():
    field = stand(BARE, (INCH, (5, 5)), (INCH, (6.3, 5)))

    assert verdict(field, (2, 5)) is None
    assert verdict(field, (5, 6), (7, 6.6), (10, 6.6)) is None
    assert verdict(field, (4.9, 5)) == Obstruction(Snag.ENEMY_TOO_NEAR, 1)
    assert verdict(field, (5.2, 5), (2, 5)) == Obstruction(Snag.ENEMY_TOO_NEAR, 1)


def test_a_model_may_pass_through_those_that_it_is_allowed_to_and_never_stop_on_them():
    field, ghostly = stand(BARE, (INCH, (5, 5), 0), (INCH, (7, 5), 0)), Freedom(through=(1,))

    assert verdict(field, (9, 5)) == Obstruction(Snag.MODEL, 1)
    assert verdict(field, (9, 5), freedom=ghostly) is None
    assert verdict(field, (7.5, 5), freedom=ghostly) == Obstruction(Snag.MODEL, 1)


def test_a_wall_may_be_crossed_unless_its_piece_is_closed_and_never_stood_in():
    field = stand(table_of(RUIN, block(rectangle(7, 0, 7.4, 10))), (INCH, (5, 5)))

    assert verdict(field, (9, 5)) is None
    assert verdict(field, (7, 5)) == Obstruction(Snag.SOLID, 1)
    assert verdict(field, (9, 5), freedom=Freedom(closed=(1,))) == Obstruction(Snag.CLOSED_TERRAIN, 1)


@pytest.mark.parametrize(
    ("stops", "snag"),
    [
        ([(21, 24), (21, 24, 3), (29, 24, 3)], None),
        ([(21, 24, 3)], Snag.UNSUPPORTED),
        ([(19, 24, 3), (21, 24, 3)], Snag.UNSUPPORTED),
        ([(21, 24), (21, 24, 2)], Snag.UNSUPPORTED),
        ([(21, 24), (21, 24, 3), (31, 24, 3), (31, 24)], Snag.UNSUPPORTED),
        ([(0.4, 24), (5, 24)], Snag.OFF_THE_TABLE),
        ([(0.497, 24)], None),
    ],
)
def test_a_model_keeps_to_the_table_and_to_floors(stops, snag):
    assert verdict(stand(table_of(RUIN), (INCH, (19, 24))), *stops) == (snag and Obstruction(snag))


def test_a_model_cannot_walk_over_a_narrow_gap_between_floors():
    floors = Floor(rectangle(10, 10, 16, 14), 3.0), Floor(rectangle(16.7, 10, 30, 14), 3.0)
    field = stand(table_of(Terrain(Kind.RUINS, rectangle(10, 10, 30, 14), floors=floors)), (INCH, (11, 12, 3)))

    assert verdict(field, (22, 12, 3)) == Obstruction(Snag.UNSUPPORTED)


def test_a_hull_cannot_swing_through_a_model_or_off_the_table():
    beside_a_model = stand(BARE, (TANK, (10, 10), 0), (INCH, (12.1, 12.1), 0))

    assert verdict(beside_a_model, (10, 10, 0, 90)) == Obstruction(Snag.MODEL, 1)
    assert verdict(stand(BARE, (TANK, (10, 2.4))), (10, 2.4, 0, 90)) == Obstruction(Snag.OFF_THE_TABLE)
    assert verdict(stand(BARE, (TANK, (10, 3))), (10, 3, 0, 90)) is None


def test_each_path_is_judged_with_the_earlier_ones_taken_and_the_battlefield_is_untouched():
    field = stand(BARE, (INCH, (5, 5), 0), (INCH, (5, 8), 0))
    rehearsal = Rehearsal(field, 0, WARY)

    assert rehearsal.follow(0, (field.position(0), Position(9.0, 5.0))) is None
    assert rehearsal.follow(1, (field.position(1), Position(9.0, 5.5))) == Obstruction(Snag.MODEL, 0)
    assert field.position(0) == (5, 5, 0, 0)
