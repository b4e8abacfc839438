import math
from dataclasses import replace

import pytest

from tests.bots.playing import centre, play_a_turn
from tests.rulesets.hh2.buildings.works import siege
from tests.rulesets.hh2.missions.companies import transport
from tests.rulesets.hh2.troops import gun, squad, tactical_squad, vehicle
from wartable.engine.events import WeaponUsed
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.hh2.vehicles.transports import board
from wartable.table.measure import bearing, rectangle
from wartable.table.steering import turn_between
from wartable.table.terrain import Kind, Terrain

LASCANNON = gun("Heavy 1", inches=48, s=9, ap=2, name="Lascannon")


def convoy(scene, objective, **options):
    """A Scoring unit and its Transport at (10, 24), an Objective so far along the table, and a distant enemy."""
    rhino, riders, enemy = scene.muster([transport(), tactical_squad(5)], [squad(1)], **options)
    scene.place(rhino, (10, 24))
    scene.place(enemy, (70, 46))
    put_marker(scene.battle, 0, (objective, 24.0), rule="")
    return rhino, riders


def test_a_transport_hurries_its_passengers_towards_a_distant_objective(scene):
    rhino, riders = convoy(scene, 50.0)
    board(scene.battle, riders.unit, rhino.models[0])

    play_a_turn(scene)

    assert riders.unit.inside == rhino.models[0]
    assert centre(rhino)[0] > 23


def test_a_transport_keeps_to_a_pace_at_which_its_passengers_can_get_out_and_take_an_objective(scene):
    rhino, riders = convoy(scene, 25.0)
    board(scene.battle, riders.unit, rhino.models[0])

    play_a_turn(scene)

    assert 10 < centre(rhino)[0] <= 17.01
    assert scene.battle.state.players[0].vp == 1


@pytest.mark.parametrize(("objective", "boards"), [(50.0, True), (18.0, False)])
def test_a_unit_boards_only_if_it_has_far_to_go(scene, objective, boards):
    _, riders = convoy(scene, objective)
    scene.line_up(riders, 6, 21)

    play_a_turn(scene)

    assert (riders.unit.inside is not None) == boards


def test_a_vehicle_goes_round_what_stands_between_it_and_its_objective(scene):
    rhino, riders = convoy(scene, 50.0, terrain=[Terrain(Kind.IMPASSABLE, rectangle(15, 21, 19, 27))])
    board(scene.battle, riders.unit, rhino.models[0])

    play_a_turn(scene)

    assert math.dist(centre(rhino), (50, 24)) < 32


def test_anti_tank_guns_shoot_a_tank_rather_than_nearer_infantry(scene):
    cannon, tank, levy = scene.muster([squad(3, LASCANNON)], [replace(vehicle(), points=120), squad(10)])
    scene.line_up(cannon, 10)
    scene.place(tank, (45, 30))
    scene.line_up(levy, 35, 2)

    play_a_turn(scene)

    assert {used.target for used in scene.events(WeaponUsed)} == {tank.id}


def test_a_tank_turns_its_front_to_the_guns_that_can_hurt_it_and_not_to_the_nearest_enemy(scene):
    predator = replace(vehicle(gun("Heavy 2", inches=48, s=7), Front=14, Side=11), points=120)
    tank, cannon, levy = scene.muster([predator], [squad(5, LASCANNON), squad(1)])
    scene.place(tank, (36, 6))
    scene.place(cannon, *((33 + 1.5 * file, 42) for file in range(5)))
    scene.place(levy, (62, 4))

    play_a_turn(scene)

    (at,) = tank.positions
    assert abs(turn_between(at.facing, bearing(at.point, centre(cannon)))) < 30


@pytest.mark.parametrize(("objective", "stays"), [((24.0, 20.0), True), ((10.0, 34.0), False)])
def test_a_garrison_leaves_its_building_only_for_an_objective_that_it_cannot_hold_from_there(scene, objective, stays):
    _, garrison, _ = siege(scene, tactical_squad(5), squad(1), at=70)
    put_marker(scene.battle, 0, objective, rule="")

    play_a_turn(scene)

    assert (garrison.unit.inside is not None) == stays
