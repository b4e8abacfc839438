import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    in_coherency,
    movement_phase,
    refused,
    ruin,
    was_asked,
)
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import RAN


def broken_up(scene, inches, **profile):
    """Two models with so many inches between their bases."""
    unit, enemy = scene.muster([squad(2, **profile)], [squad()])
    scene.place(unit, (20, 5), (20, 6 + inches))
    scene.place(enemy, (70, 20))
    return unit


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_models_end_a_move_within_two_inches_of_each_other(scene):
    unit = alone(scene, squad(2))

    with refused("Unit Coherency"):
        scene.move(unit, paths=[None, [(20, 23.1)]])
    scene.move(unit, paths=[None, [(20, 23)]])

    assert unit.positions[1].y == 23


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_two_clusters_are_not_one_unit(scene):
    unit = alone(scene, squad(4))

    with refused("Unit Coherency"):
        scene.move(unit, paths=[None, None, [(25, 23)], [(25, 24.5)]])


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_coherency_reaches_six_inches_upwards(scene):
    unit = alone(scene, squad(2, M=12), terrain=[ruin(18, 18, 24, 24, floor=6), ruin(18, 18, 24, 24, floor=7)])

    with refused("Unit Coherency"):
        scene.move(unit, paths=[None, [(20, 21.5, 7)]])
    scene.move(unit, paths=[None, [(20, 21.5, 6)]])

    assert unit.positions[1].z == 6


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_a_broken_up_unit_may_not_stand_still(scene):
    unit = broken_up(scene, 5)

    with refused("Unit Coherency"):
        scene.move(unit, paths=[None, None])


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_the_phase_cannot_end_until_a_broken_up_unit_has_closed_ranks(scene):
    unit = broken_up(scene, 5)

    movement_phase(scene)

    assert not was_asked(scene, "The Movement Phase")
    assert in_coherency(scene, unit)
    assert not unit.has(RAN)


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_a_unit_must_run_if_only_that_restores_coherency(scene):
    unit = broken_up(scene, 20)

    movement_phase(scene)

    assert unit.has(RAN)
    assert in_coherency(scene, unit)


@pytest.mark.rule("hh2.movement.unit-coherency")
def test_a_unit_that_cannot_restore_coherency_comes_as_near_as_it_can(scene):
    unit = broken_up(scene, 30, kind="Infantry (Heavy)")

    with refused("Unit Coherency"):
        scene.move(unit, by=(5, 0))
    scene.move(unit)

    assert [at.y for at in unit.positions] == pytest.approx([12, 29], abs=0.05)
