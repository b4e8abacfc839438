import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    gap,
    refused,
    xs,
)
from tests.rulesets.hh2.troops import squad


@pytest.mark.rule("hh2.movement.models-in-the-way")
def test_a_model_stops_an_inch_from_the_enemy(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=5)

    with refused("Models in the Way"):
        scene.move(unit, by=(4.1, 0))
    scene.move(unit, by=(4, 0))

    assert gap(scene, unit, enemy) == pytest.approx(1)


@pytest.mark.rule("hh2.movement.models-in-the-way")
def test_a_model_may_not_pass_within_an_inch_of_the_enemy(scene):
    unit, _ = scene.face_off(squad(M=12), squad(), inches=2)

    with refused("Models in the Way"):
        scene.move(unit, paths=[[(20, 21.5), (27, 21.5)]])


@pytest.mark.rule("hh2.movement.models-in-the-way")
def test_a_model_goes_round_a_friend_and_not_through_it(scene):
    unit, friend, enemy = scene.muster([squad(), squad()], [squad()])
    for piece, x in ((unit, 20), (friend, 23), (enemy, 60)):
        scene.line_up(piece, x)

    with refused("Models in the Way"):
        scene.move(unit, by=(6, 0))
    scene.move(unit, paths=[[(23, 21.2), (26, 20)]])

    assert xs(unit) == [26]


@pytest.mark.rule("hh2.movement.models-in-the-way")
def test_a_model_may_not_stop_on_one_of_its_own_unit(scene):
    unit = alone(scene, squad(2))

    with refused("Models in the Way"):
        scene.move(unit, paths=[[(24, 20)], [(24, 20.9)]])
