import math

import pytest

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    COHERENCY,
    INCH,
    MARINE,
    TANK,
    WHOLE_TABLE,
    any_unit,
    club_table,
    impassable,
    in_random_scenes,
    near,
    star,
)
from wartable.table.battlefield import Battlefield, Body
from wartable.table.footprints import Footprint
from wartable.table.freedom import Freedom
from wartable.table.measure import Position, centre_of, rectangle
from wartable.table.placement import set_down
from wartable.table.rehearsal import Rehearsal


def place(table, unit, zone, spot, facing=0.0):
    """Where a unit is set down, with an enemy in the table's centre, checked for legality; None if it does not fit."""
    models, freedom = range(len(unit)), Freedom(3.0, closed=impassable(table))
    field = Battlefield(table, [*(Body(each, 0) for each in unit), Body(INCH, 1)])
    field.place(len(unit), Position(36.0, 24.0), 1)
    steps = set_down(field, 0, models, near=spot, facing=facing, zone=zone, freedom=freedom, coherency=COHERENCY)
    if steps is None:
        return None
    rehearsal = Rehearsal(field, 0, freedom)
    for model, (position,) in steps:
        assert not oracle.faults(rehearsal.field, model, (position, position), freedom)
        rehearsal.set_down(model, position, 0)
        assert rehearsal.obstruction(model) is None
        assert oracle.wholly_inside(oracle.base(rehearsal.field, model), zone)
    assert oracle.in_coherency(rehearsal.field, models, COHERENCY)
    assert field.standing().tolist() == [len(unit)]
    return [rehearsal.field.position(model).point for model in models]


@in_random_scenes(50)
def test_a_unit_is_set_down_in_coherency_wholly_inside_a_concave_zone(random):
    zone = star(near(random, (36, 24), 6), [random.uniform(*span) for span in [(14, 18), (7, 10)] * 5])
    unit = any_unit(random)

    assert len(place(club_table(random), unit, zone, near(random, (36, 24), 30), random.uniform(0, 360))) == len(unit)


def test_with_room_to_spare_a_unit_forms_up_round_the_point_wider_than_deep():
    spots = place(BARE, [MARINE] * 20, WHOLE_TABLE, (15, 15))
    xs, ys = zip(*spots, strict=True)

    assert math.dist(centre_of(spots), (15, 15)) < 0.5
    assert max(ys) - min(ys) > max(xs) - min(xs)


def test_a_unit_of_very_different_bases_stays_in_coherency():
    assert place(BARE, [Footprint.round(5.0, 4.0), INCH, INCH, INCH], WHOLE_TABLE, (15, 15))


def test_a_unit_is_strung_out_along_a_narrow_zone():
    assert place(BARE, [MARINE] * 10, rectangle(0, 0, 72, 2.5), (30, 1), facing=20)


def test_a_zone_is_found_from_the_far_corner_of_the_table():
    assert place(BARE, [MARINE] * 2, rectangle(66, 42, 72, 48), (0, 0))


def test_no_model_is_set_down_in_the_part_of_a_zone_that_is_off_the_table():
    assert place(BARE, [MARINE] * 5, rectangle(-9, -9, 9, 9), (0, 0))


@pytest.mark.parametrize(("unit", "side"), [([MARINE] * 20, 4), ([TANK], 2)])
def test_a_unit_that_does_not_fit_is_not_set_down(unit, side):
    assert place(BARE, unit, rectangle(10, 10, 10 + side, 10 + side), (11, 11)) is None
