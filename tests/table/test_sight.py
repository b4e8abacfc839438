import math
from collections import Counter

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    BIKE,
    DREADNOUGHT,
    INCH,
    MARINE,
    RUIN,
    TANK,
    any_unit,
    block,
    club_table,
    concave_outlines,
    deployed,
    examples,
    in_random_scenes,
    inches,
    near,
    positions,
    stand,
    table_of,
)
from wartable.table.kernels.sight import EYE, FIGURE, rays_blocked
from wartable.table.measure import bearing, offset, rectangle
from wartable.table.scenery import FLOOR_THICKNESS
from wartable.table.sight import NOTHING, can_see, look
from wartable.table.terrain import Kind, Solid, Terrain

in_space = st.tuples(inches(8, 28), inches(8, 28), inches(0, 6))


def view(table, *models):
    """How the first model sees the second."""
    sight = look(stand(table, *models), [0], [1])
    return type(sight)(*(each[0, 0] for each in sight))


def prisms(piece):
    solids = [(shapely.Polygon(solid.outline), solid.bottom, solid.top) for solid in piece.solids]
    return solids + [
        (shapely.Polygon(each.outline), each.height - FLOOR_THICKNESS, each.height) for each in piece.floors
    ]


@examples(200)
@given(concave_outlines(), inches(0, 3), inches(0.1, 3), in_space, in_space)
def test_a_ray_is_blocked_when_it_passes_through_a_prism(outline, bottom, tall, start, end):
    field, prism, top = stand(table_of(block(outline, bottom + tall, bottom))), shapely.Polygon(outline), bottom + tall
    from_outside = not (prism.intersects(shapely.Point(start[:2])) and bottom <= start[2] <= top)

    if rays_blocked(field.shapes, field.points, 1, start, *end[:2], (0.0, 9.0, end[2], 1.0)) & 0b100:
        assert oracle.blocked(start, end, prism.buffer(1e-6), bottom - 1e-6, top + 1e-6)
    elif from_outside:
        assert not oracle.blocked(start, end, prism.buffer(-1e-6), bottom + 1e-6, top - 1e-6)


@in_random_scenes(100)
def test_the_share_obscured_is_that_of_rays_to_the_target(random):
    table = club_table(random)
    middle = random.choice([piece for piece in table.terrain if piece.solids]).outline[0]
    field, _ = deployed(random, table, [[MARINE], [DREADNOUGHT]], [near(random, middle, 12), near(random, middle, 4)])
    field.place(0, field.position(0)._replace(z=random.choice((0.0, 0.0, 6.0))))
    viewer, target = field.position(0), field.position(1)
    eye, sideways = (*viewer.point, viewer.z + EYE * MARINE.height), bearing(viewer.point, target.point) + 90
    samples = [
        (*offset(target.point, sideways, across / 3 * FIGURE * DREADNOUGHT.radius), up / 8 * DREADNOUGHT.height)
        for across in (-2, 0, 2)
        for up in (1, 3, 5, 7)
    ]
    corridor = shapely.LineString([viewer.point, target.point]).buffer(2)
    hidden = {
        (index, sample)
        for index, piece in enumerate(table.terrain)
        if corridor.intersects(shapely.Polygon(piece.outline))
        for prism in prisms(piece)
        for sample in samples
        if oracle.blocked(eye, sample, *prism)
    }
    by_piece = Counter(index for index, _ in hidden)

    sight = look(field, [0], [1])

    assert sight.obscured[0, 0] == len({sample for _, sample in hidden}) / len(samples)
    assert by_piece[sight.behind[0, 0]] == max(by_piece.values(), default=0)
    assert sight.seen[0, 0] or sight.obscured[0, 0] == 1


@in_random_scenes(30)
def test_can_see_agrees_with_look(random):
    table = club_table(random)
    spots = [near(random, table.terrain[2].outline[0], 12) for _ in range(3)]
    field, (viewers, targets, _) = deployed(random, table, [any_unit(random) for _ in spots], spots)
    sight = look(field, viewers, targets)

    for limit in (3, 8, math.inf):
        assert can_see(field, viewers, targets, limit) == (sight.seen & (sight.distances <= limit + 0.005)).any()


@examples(60)
@given(st.sampled_from([MARINE, BIKE, TANK]), positions, st.integers(0, 359), inches(10, 60))
def test_nothing_is_seen_through_a_tall_wall_however_close_it_stands(footprint, viewer, facing, x):
    top = max(y for _, y in footprint.outline(viewer._replace(y=0.0, facing=facing)))
    table = table_of(block(rectangle(0, 30, 72, 30.2)))
    field = stand(table, (MARINE, viewer), (footprint, (x, 30.25 + top, 0, facing)))

    assert not can_see(field, [0], [1])
    assert not can_see(field, [1], [0])
    assert look(field, [0], [1]).obscured[0, 0] == 1


def test_a_model_in_the_open_is_in_plain_view():
    assert view(table_of(Terrain(Kind.WOODS, rectangle(8, 0, 12, 9))), (INCH, (5, 5)), (INCH, (15, 5))) == (
        (True, 0, NOTHING, False, 9)
    )


def test_a_barricade_half_hides_the_model_behind_it_and_does_not_hinder_its_aim():
    table = table_of(RUIN, block(rectangle(14, 0, 14.4, 10), 0.9, kind=Kind.BARRICADE))
    attacker, defender = (INCH, (2, 5)), (INCH, (14.9, 5))

    assert view(table, attacker, defender)[:3] == (True, 0.5, 1)
    assert view(table, defender, attacker)[:3] == (True, 0, NOTHING)


def test_a_target_is_behind_the_piece_that_hides_most_of_it_whichever_comes_first():
    tall, low = block(rectangle(10, 0, 11, 10), 1.2), block(rectangle(14, 0, 14.4, 10), 0.9)

    assert view(table_of(tall, low), (INCH, (2, 5)), (INCH, (14.9, 5))).behind == 0
    assert view(table_of(low, tall), (INCH, (2, 5)), (INCH, (14.9, 5))).behind == 1


def test_a_firer_upstairs_sees_over_a_wall_that_hides_the_target_from_the_ground():
    table, target = table_of(RUIN, block(rectangle(34, 10, 35, 40), 2.0)), (INCH, (50, 24))

    assert not view(table, (INCH, (29.5, 24)), target).seen
    assert view(table, (INCH, (29.5, 24, 3)), target)[:2] == (True, 0)


def test_a_floor_hides_those_above_and_below_from_each_other():
    above, below = (INCH, (25, 24, 3)), (INCH, (24, 24))

    assert view(table_of(RUIN), above, below)[:3] == view(table_of(RUIN), below, above)[:3] == (False, 1, 0)


def test_a_model_is_seen_through_a_window():
    wall = rectangle(10, 0, 10.4, 10)
    ruin = Terrain(Kind.RUINS, wall, solids=(Solid(wall, 0.8), Solid(wall, 4, 1.6)))

    assert view(table_of(ruin), (INCH, (2, 5)), (INCH, (11, 5)))[:3] == (True, 0.5, 0)


def test_a_shoulder_showing_round_a_corner_is_seen():
    table = table_of(block(rectangle(10, 0, 12, 5.25)))

    assert view(table, (INCH, (2, 5)), (INCH, (13, 5)))[:2] == (True, 1)


@pytest.mark.parametrize(("unit", "in_the_way"), [(0, False), (1, False), (2, True)])
def test_only_models_of_a_third_unit_block_sight(unit, in_the_way):
    sight = view(BARE, (INCH, (2, 5), 0), (INCH, (20, 5), 1), (TANK, (10, 5), unit))

    assert (sight.seen, sight.screened, sight.obscured) == (not in_the_way, in_the_way, 0)


def test_a_shot_between_two_models_of_a_unit_is_screened_unless_it_passes_over_their_heads():
    target, left, right = (INCH, (50, 24), 1), (INCH, (35, 23), 2), (INCH, (35, 25), 2)
    bystander = INCH, (40, 26), 3

    assert view(table_of(RUIN), (INCH, (29.5, 24), 0), target, left, bystander, right).screened
    assert not view(table_of(RUIN), (INCH, (29.5, 24), 0), target, left, bystander).screened
    assert not view(table_of(RUIN), (INCH, (29.5, 24, 3), 0), target, left, right).screened
