import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    movement_phase,
    needed,
    refused,
    was_asked,
    xs,
)
from tests.rulesets.hh2.troops import gun, squad


@pytest.mark.rule("hh2.movement.movement-distance")
@pytest.mark.parametrize("inches", [4, 7, 10])
def test_a_model_moves_up_to_its_movement(scene, inches):
    unit = alone(scene, squad(2, M=inches))

    with refused("Movement Distance"):
        scene.move(unit, by=(inches + 0.1, 0))
    scene.move(unit, by=(inches, 0))

    assert xs(unit) == [20 + inches] * 2


@pytest.mark.rule("hh2.movement.movement-distance")
def test_a_bent_path_is_measured_along_its_legs(scene):
    unit = alone(scene, squad())

    with refused("Movement Distance"):
        scene.move(unit, paths=[[(24, 20), (24, 24)]])


@pytest.mark.rule("hh2.movement.movement-distance")
def test_each_model_of_a_mixed_unit_has_its_own_distance(scene):
    unit = alone(scene, squad(M=7) + squad(M=6))

    with refused("Movement Distance"):
        scene.move(unit, by=(7, 0))
    scene.move(unit, paths=[[(27, 20)], [(26, 21.5)]])

    assert xs(unit) == [27, 26]


@pytest.mark.rule("hh2.movement.movement-distance")
def test_no_part_of_a_base_may_leave_the_table(scene):
    unit = alone(scene, squad(M=20))

    with refused("Movement Distance"):
        scene.move(unit, paths=[[(0.4, 20)]])
    scene.move(unit, paths=[[(0.5, 20)]])

    assert xs(unit) == [0.5]


@pytest.mark.rule("hh2.movement.movement-distance")
def test_each_unit_moves_once_in_a_phase(scene):
    first, second, enemy = scene.muster([squad(name="First"), squad(name="Second")], [squad()])
    for piece, x in ((first, 10), (second, 20), (enemy, 60)):
        scene.line_up(piece, x)

    movement_phase(scene)

    assert [decision.unit for decision in scene.asked if decision.rule == "Movement"] == [first.id, second.id]


@pytest.mark.rule("hh2.movement.which-models-are-moving")
def test_a_model_left_stationary_aims_its_heavy_weapon_while_the_rest_move(scene):
    firers, enemy = scene.face_off(squad(2, gun("Heavy 1")), squad(), inches=20)
    scene.move(firers, paths=[None, [(21, 21.5)]])
    scene.dice(hit=[1, 1])

    scene.shoot(firers, enemy)

    assert sorted(needed(scene, "hit")) == [3, 6]


@pytest.mark.rule("hh2.movement.which-models-are-moving")
def test_a_model_that_only_pivots_is_stationary_and_provokes_no_reaction(scene):
    firer, enemy = scene.face_off(squad(1, gun("Heavy 1")), squad(), inches=10)
    scene.move(firer, paths=[[(20, 20, 0, 90)]])
    assert not was_asked(scene, "Reactions")
    scene.dice(hit=[1])

    scene.shoot(firer, enemy)

    assert (firer.positions[0].facing, needed(scene, "hit")) == (90, [3])
