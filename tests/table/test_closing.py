import pytest

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    COHERENCY,
    INCH,
    MARINE,
    RUIN,
    any_unit,
    assert_legal,
    block,
    club_table,
    deployed,
    impassable,
    in_random_scenes,
    near,
    stand,
    table_of,
)
from wartable.table import walls
from wartable.table.closing import Closing, Contact
from wartable.table.freedom import Freedom
from wartable.table.marching import March
from wartable.table.measure import path_length, rectangle
from wartable.table.terrain import Kind, Terrain


def closing_of(field, models, targets, allowance):
    freedom = Freedom(1.0, may_touch=tuple(targets), closed=impassable(field.table))
    barricades = tuple(index for index, piece in enumerate(field.table.terrain) if piece.kind is Kind.BARRICADE)
    march = March(field, models, dict.fromkeys(models, allowance), freedom, COHERENCY)
    return Closing(march, targets, Contact(barricades, 2.0))


def charge(closing):
    """The battlefield after a charge that reaches, checked for legality and coherency."""
    models = closing.march.models
    steps = closing.close_in(models, closing.first_contact())
    field = assert_legal(closing.march, steps)
    assert closing.in_contact_after(steps) >= 1
    assert oracle.in_coherency(field, models, COHERENCY)
    return field


def engaged(closing, field):
    return closing.contact.between(field, closing.march.models, closing.targets).any(axis=1)


@in_random_scenes(60)
def test_a_charge_and_the_pile_in_that_answers_it_are_legal_and_end_in_coherency(random):
    table, middle = club_table(random), near(random, (36, 24), 30)
    spots = [near(random, middle, 8) for _ in range(2)]
    field, (models, targets) = deployed(random, table, [any_unit(random), any_unit(random)], spots)
    apart = field.distance(models, targets)
    closing = closing_of(field, models, targets, apart + random.uniform(0.01, 6))
    if closing.first_contact() is None:
        closing = closing_of(field, models, targets, apart + 12)

    field = charge(closing)

    pile_in = closing_of(field, targets, models, 3.0)
    movers = [model for model, fighting in zip(targets, engaged(pile_in, field), strict=True) if not fighting]
    after = assert_legal(pile_in.march, pile_in.close_in(movers))
    assert oracle.in_coherency(after, targets, COHERENCY)
    assert engaged(pile_in, after).sum() >= engaged(pile_in, field).sum()


@in_random_scenes(40)
def test_in_the_open_the_first_contact_needs_just_the_distance_between_the_units(random):
    spots = [near(random, (24, 24), 4), near(random, (42, 24), 4)]
    field, (models, targets) = deployed(random, BARE, [any_unit(random), any_unit(random)], spots)
    apart = min(oracle.gap(oracle.base(field, one), oracle.base(field, other)) for one in models for other in targets)

    first = closing_of(field, models, targets, field.distance(models, targets)).first_contact()

    assert path_length(first.path) == pytest.approx(apart, abs=2 * oracle.ROUGHLY)
    assert closing_of(field, models, targets, apart - 0.05).first_contact() is None


def test_a_line_that_charges_a_line_all_gets_into_contact():
    lines = [(MARINE, (10 + 5 * unit, 10 + 2 * file), unit) for unit in (0, 1) for file in range(5)]
    closing = closing_of(stand(BARE, *lines), range(5), range(5, 10), 5.0)

    assert engaged(closing, charge(closing)).all()


def test_a_charge_must_go_round_a_rock():
    field = stand(table_of(block(rectangle(12, 7, 13, 13))), (INCH, (10, 10)), (INCH, (15, 10)))

    assert closing_of(field, [0], [1], 7.0).first_contact() is None
    assert 8 < path_length(closing_of(field, [0], [1], 9.0).first_contact().path) < 9


def test_a_charger_that_is_cut_off_keeps_as_near_its_unit_as_it_can_and_does_not_stray_towards_the_enemy():
    rock, enemies = block(rectangle(5, 11, 30, 15)), [(INCH, at, 1) for at in ((20, 10), (24, 16))]
    field = stand(table_of(rock), (INCH, (16, 10), 0), (INCH, (19, 15.5), 0), *enemies)
    closing = closing_of(field, [0, 1], [2, 3], 3.0)

    after = assert_legal(closing.march, closing.close_in([0, 1], closing.first_contact()))

    assert after.distance([0], [1]) == pytest.approx(4.5, abs=0.01)


def test_a_charge_upstairs_pays_for_the_climb():
    field = stand(table_of(RUIN), (INCH, (18, 24)), (INCH, (23, 24, 3)))

    assert closing_of(field, [0], [1], 6.9).first_contact() is None
    assert charge(closing_of(field, [0], [1], 7.0)).position(0).z == 3


def test_a_charge_from_upstairs_comes_down():
    field = stand(table_of(RUIN), (INCH, (21, 24, 3)), (INCH, (17, 24)))

    assert charge(closing_of(field, [0], [1], 6.0)).position(0).z == 0


def test_a_model_that_holds_a_barricade_is_fought_across_it():
    table = table_of(block(rectangle(14, 0, 14.4, 20), 0.9, kind=Kind.BARRICADE))
    closing = closing_of(stand(table, (INCH, (10, 10)), (INCH, (14.9, 10))), [0], [1], 3.5)

    field = charge(closing)

    assert field.distance([0], [1]) == pytest.approx(0.4, abs=0.005)
    assert not Contact().between(field, [0], [1]).any()


def test_models_that_touch_two_sections_of_one_barricade_are_in_contact():
    line = (10, 10), (15, 10), (20, 10)
    table = table_of(Terrain(Kind.BARRICADE, walls.footing(line), solids=walls.sections(line, 0.9)))
    field = stand(table, (INCH, (14.2, 9.3)), (INCH, (15.8, 10.7)), (INCH, (18, 10.7)), (INCH, (14.2, 10.8)))

    assert Contact((0,), 2.0).between(field, [0], [1, 2, 3]).tolist() == [[True, False, False]]
