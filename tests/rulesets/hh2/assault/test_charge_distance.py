import pytest

from tests.rulesets.hh2.manoeuvres import (
    charge_distances,
    chasm,
    gap,
    minefield,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import LOCKED


@pytest.mark.rule("hh2.assault.roll-charge-distance")
@pytest.mark.parametrize(
    ("movement", "inches"), [(1, 6), (4, 6), (5, 7), (7, 7), (8, 8), (10, 8), (11, 9), (12, 9), (13, 10)]
)
def test_movement_modifies_the_roll(scene, movement, inches):
    unit, enemy = scene.face_off(squad(M=movement), squad(), inches=3)

    scene.dice(charge=[3, 4]).charge(unit, enemy)

    assert charge_distances(scene) == [inches]


@pytest.mark.rule("hh2.assault.roll-charge-distance")
def test_the_slowest_model_sets_the_modifier(scene):
    unit, enemy = scene.face_off(squad(2, M=12) + squad(M=4), squad(), inches=3)

    scene.dice(charge=[3, 4]).charge(unit, enemy)

    assert charge_distances(scene) == [6]


@pytest.mark.rule("hh2.assault.roll-charge-distance")
@pytest.mark.parametrize(("movement", "dice", "inches"), [(4, [1, 1], 2), (14, [6, 5], 12)])
def test_the_distance_is_from_two_to_twelve(scene, movement, dice, inches):
    unit, enemy = scene.face_off(squad(M=movement), squad(), inches=2)

    scene.dice(charge=dice).charge(unit, enemy)

    assert charge_distances(scene) == [inches]


@pytest.mark.rule("hh2.assault.roll-charge-distance")
@pytest.mark.parametrize(("inches", "succeeds"), [(7, True), (7.1, False)])
def test_the_roll_must_reach_base_contact(scene, inches, succeeds):
    unit, enemy = scene.face_off(squad(), squad(), inches=inches)

    scene.dice(charge=[3, 4]).charge(unit, enemy)

    assert (unit.has(LOCKED), enemy.has(LOCKED)) == (succeeds, succeeds)


@pytest.mark.rule("hh2.assault.surge-move")
def test_a_failed_charge_surges_half_the_modified_roll_rounded_up(scene):
    unit, enemy = scene.face_off(squad(3, M=12), squad(3), inches=10)

    scene.dice(charge=[2, 3]).charge(unit, enemy)

    assert xs(unit) == [24] * 3


@pytest.mark.rule("hh2.assault.surge-move")
def test_a_surge_stops_an_inch_short_of_impassable_terrain(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=11, terrain=[chasm(24, 19, 25, 21)])

    scene.dice(charge=[5, 5]).charge(unit, enemy)

    assert unit.positions[0].point == pytest.approx((22.5, 20), abs=0.1)


@pytest.mark.rule("hh2.assault.surge-move")
def test_a_surge_stops_an_inch_short_of_any_enemy(scene):
    unit, target, screen = scene.muster([squad()], [squad(), squad()])
    for piece, x in ((unit, 20), (target, 32), (screen, 24)):
        scene.line_up(piece, x)

    scene.dice(charge=[4, 4]).charge(unit, target)

    assert unit.positions[0].point == pytest.approx((22, 20), abs=0.1)
    assert gap(scene, unit, screen) >= 0.995


@pytest.mark.rule("hh2.assault.surge-move", "hh2.terrain.dangerous-terrain")
def test_a_surge_tests_for_dangerous_terrain(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=11, terrain=[minefield(21, 15, 23, 25)])

    scene.dice(charge=[4, 4], dangerous=[1]).charge(unit, enemy)

    assert len(unit) == 0
