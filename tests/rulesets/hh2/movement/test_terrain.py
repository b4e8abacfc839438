import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    barricade,
    chasm,
    crater,
    minefield,
    needed,
    refused,
    ruin,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.table.measure import path_length


@pytest.mark.rule("hh2.terrain.difficult-terrain")
def test_a_unit_that_enters_difficult_terrain_moves_two_inches_less(scene):
    unit = alone(scene, squad(), terrain=[crater(22, 15, 23, 25)])

    with refused("Difficult Terrain"):
        scene.move(unit, by=(5.1, 0))
    scene.move(unit, by=(5, 0))

    assert xs(unit) == [25]


@pytest.mark.rule("hh2.terrain.difficult-terrain")
def test_a_unit_that_stays_out_of_difficult_terrain_is_not_slowed(scene):
    unit = alone(scene, squad(), terrain=[crater(22, 20.5, 30, 25)])

    scene.move(unit, by=(7, 0))

    assert xs(unit) == [27]


@pytest.mark.rule("hh2.terrain.difficult-terrain")
def test_one_model_in_difficult_terrain_slows_the_rest_even_if_it_stays_there(scene):
    unit = alone(scene, squad(2, M=4), terrain=[crater(15, 15, 20, 20.2)])

    with refused("Difficult Terrain"):
        scene.move(unit, paths=[None, [(22.1, 21.5)]])


@pytest.mark.rule("hh2.terrain.difficult-terrain", "hh2.movement.running")
def test_two_pieces_cost_no_more_than_one_and_a_run_is_added(scene):
    unit = alone(scene, squad(), terrain=[crater(15, 15, 21, 25), crater(24, 15, 26, 25)])

    with refused("Difficult Terrain"):
        scene.move(unit, by=(9.1, 0), run=True)
    scene.move(unit, by=(9, 0), run=True)

    assert xs(unit) == [29]


@pytest.mark.rule("hh2.terrain.dangerous-terrain")
def test_each_model_that_enters_dangerous_terrain_is_wounded_on_a_one_with_no_armour_or_mitigation(scene):
    unit = alone(scene, squad(3, rules=["Feel No Pain (4+)"]), terrain=[minefield(22, 15, 23, 22)])
    scene.dice(dangerous=[1, 2])

    scene.move(unit, by=(5, 0))

    assert unit.wounds == [0, 1, 1]


@pytest.mark.rule("hh2.terrain.dangerous-terrain")
def test_an_invulnerable_save_is_allowed_on_leaving_dangerous_terrain(scene):
    unit = alone(scene, squad(rules=["Refractor Field"]), terrain=[minefield(15, 15, 21, 25)])
    scene.dice(dangerous=[1], save=[5])

    scene.move(unit, by=(5, 0))

    assert (len(unit), needed(scene, "save")) == (1, [5])


@pytest.mark.rule("hh2.terrain.dangerous-terrain")
def test_dangerous_terrain_is_difficult_too(scene):
    unit = alone(scene, squad(), terrain=[minefield(22, 15, 23, 25)])

    with refused("Difficult Terrain"):
        scene.move(unit, by=(6, 0))


@pytest.mark.rule("hh2.terrain.dangerous-terrain")
def test_a_model_tests_once_a_phase_and_only_if_it_moves(scene):
    unit = alone(scene, squad(2), terrain=[minefield(5, 15, 30, 25)])
    scene.dice(dangerous=[4])
    scene.move(unit, paths=[[(21, 20)], None])
    scene.dice(fall_back=[1, 1], dangerous=[5])

    scene.run(fall_back(scene.battle, unit.unit))

    assert [roll.faces for roll in scene.events(events.Rolled, purpose="dangerous")] == [(4,), (5,)]


@pytest.mark.rule("hh2.terrain.impassable-terrain")
@pytest.mark.parametrize("inches", [2, 6], ids=["into", "across"])
def test_impassable_terrain_cannot_be_entered(scene, inches):
    unit = alone(scene, squad(), terrain=[chasm(22, 19, 24, 21)])

    with refused("Impassable Terrain"):
        scene.move(unit, by=(inches, 0))


@pytest.mark.rule("hh2.terrain.impassable-terrain")
def test_a_model_goes_round_impassable_terrain_unslowed(scene):
    unit = alone(scene, squad(), terrain=[chasm(22, 19, 24, 21)])
    scene.answer("Movement", lambda decision: decision.toward((25.5, 20)))

    scene.move(unit)

    (moved,) = scene.events(events.Moved)
    assert xs(unit) == [25.5]
    assert 6 < path_length(moved.steps[0].path) <= 7


@pytest.mark.rule("hh2.movement.moving-through-terrain")
def test_a_climb_is_added_to_the_distance_moved(scene):
    unit = alone(scene, squad(M=9), terrain=[ruin(23, 15, 30, 25)])

    with refused("Difficult Terrain"):
        scene.move(unit, paths=[[(24.1, 20), (24.1, 20, 3)]])
    scene.move(unit, paths=[[(24, 20), (24, 20, 3)]])

    assert unit.positions[0][:3] == (24, 20, 3)


@pytest.mark.rule("hh2.movement.moving-through-terrain")
def test_a_model_must_end_where_it_can_stand(scene):
    unit = alone(scene, squad())

    with refused("Moving through Terrain"):
        scene.move(unit, paths=[[(20, 20, 3)]])


@pytest.mark.rule("hh2.movement.moving-through-terrain", "hh2.terrain.barricades-walls-and-defence-lines")
def test_a_model_crosses_a_barricade_slowly_and_may_not_stop_in_it(scene):
    unit = alone(scene, squad(), terrain=[barricade(22, 15, 22.5, 25)])

    with refused("Moving through Terrain"):
        scene.move(unit, by=(2, 0))
    with refused("Difficult Terrain"):
        scene.move(unit, by=(6, 0))
    scene.move(unit, by=(5, 0))

    assert xs(unit) == [25]
