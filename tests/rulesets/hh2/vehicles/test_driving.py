import pytest

from tests.rulesets.hh2.manoeuvres import chasm, crater, in_coherency, movement_phase, refused, ruin
from tests.rulesets.hh2.motor_pool import SPEED, activate, drive, head_for, pace, parked
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine import events
from wartable.engine.answers import Arranged
from wartable.rulesets.hh2.missions.control import is_denial_unit, is_scoring_unit
from wartable.rulesets.hh2.terms import Act, Fact
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED, IMMOBILISED, MOVED_LAST_TURN
from wartable.table.marching import Step

COMBAT, CRUISING = {Fact.MOVED}, {Fact.MOVED, Fact.MOVED_OVER_HALF}


@pytest.mark.rule("hh2.vehicle.movement")
@pytest.mark.parametrize(("end", "facts"), [((20, 20, 0, 90), set()), ((27, 20), COMBAT), ((27.1, 20), CRUISING)])
def test_speed_goes_by_the_distance_moved_and_a_pivot_is_free(scene, end, facts):
    tank = parked(scene)
    drive(scene, tank, "Cruising", end)
    assert scene.offered(SPEED) == ['Combat Speed, up to 7"', 'Cruising Speed, up to 14"']
    assert pace(scene, tank) == facts


@pytest.mark.rule("hh2.vehicle.movement")
def test_combat_speed_is_half_a_move(scene):
    with refused("Movement Distance"):
        drive(scene, parked(scene), "Combat", (27.1, 20))


@pytest.mark.rule("hh2.vehicle.movement")
def test_a_vehicle_cannot_climb(scene):
    tank = parked(scene, terrain=[ruin(22, 14, 34, 26)])
    with refused("Moving through Terrain"):
        drive(scene, tank, "Cruising", (28, 20), (28, 20, 3))


@pytest.mark.rule("hh2.vehicle.movement")
def test_a_vehicle_needs_room_to_pivot(scene):
    tank = parked(scene, terrain=[chasm(10, 21.6, 30, 25)])
    with refused("Impassable Terrain"):
        drive(scene, tank, "Combat", (20, 20, 0, 180))


def test_a_vehicle_lines_up_with_a_gap_that_it_could_not_turn_in(scene):
    tank = parked(scene, at=(19, 16), terrain=[chasm(24, 0, 27, 18.2), chasm(24, 21.8, 27, 48)])
    head_for(scene, tank, "Cruising", (40, 20))
    assert tank.positions[0].x > 28


def test_a_vehicle_that_backs_off_keeps_its_front_to_the_enemy(scene):
    tank = parked(scene)
    head_for(scene, tank, "Combat", (5, 20))
    assert tank.positions[0] == pytest.approx((13, 20, 0, 0), abs=0.01)


def test_a_vehicle_finds_its_way_round_a_crater(scene):
    tank = parked(scene, terrain=[crater(25, 19, 27, 21)])
    head_for(scene, tank, "Cruising", (40, 20))
    assert tank.positions[0].x > 31
    assert not scene.events(events.Rolled)


@pytest.mark.rule("hh2.vehicle.movement")
@pytest.mark.parametrize(("face", "hull_points"), [(1, 2), (2, 3)])
def test_difficult_terrain_does_not_slow_a_vehicle_but_may_immobilise_it(scene, face, hull_points):
    tank = parked(scene, terrain=[crater(24, 15, 28, 25)])
    drive(scene.dice(dangerous=[face]), tank, "Cruising", (34, 20))
    assert tank.wounds == [hull_points]
    assert IMMOBILISED.on(scene.battle.models[tank.models[0]]) == (face == 1)


@pytest.mark.rule("hh2.wargear.dozer-blade")
@pytest.mark.parametrize("gear", ["Dozer Blade", "Galvanic Traction Drive"])
def test_a_dozer_blade_re_rolls_a_failed_test(scene, gear):
    tank = parked(scene, vehicle(rules=[gear]), terrain=[crater(24, 15, 28, 25)])
    drive(scene.dice(dangerous=[1, 2]), tank, "Cruising", (34, 20))
    assert tank.wounds == [3]


@pytest.mark.parametrize("status", [CREW_STUNNED, IMMOBILISED])
def test_a_stopped_vehicle_has_no_move(scene, status):
    tank = parked(scene)
    scene.battle.give(scene.battle.models[tank.models[0]], status)
    movement_phase(scene)
    assert not scene.asked


@pytest.mark.parametrize("status", [CREW_STUNNED, IMMOBILISED])
def test_a_stopped_member_of_a_squadron_cannot_even_pivot(scene, status):
    tanks = parked(scene, vehicle(count=2))
    scene.battle.give(scene.battle.models[tanks.models[0]], status)
    with refused(status.name):
        drive(scene, tanks, "Combat", (20, 20, 0, 10))


@pytest.mark.parametrize(("status", "together"), [(CREW_STUNNED, True), (IMMOBILISED, False)])
def test_a_squadron_waits_for_a_stunned_vehicle_and_leaves_an_immobilised_one(scene, status, together):
    tanks = parked(scene, vehicle(count=2))
    scene.battle.give(scene.battle.models[tanks.models[0]], status)
    head_for(scene, tanks, "Cruising", (60, 25))
    assert tanks.positions[0] == (20, 20, 0, 0)
    assert tanks.positions[1].x > 23
    assert in_coherency(scene, tanks) == together


def test_a_squadron_keeps_within_four_inches(scene):
    tanks = parked(scene, vehicle(count=2))
    with refused("Unit Coherency"):
        drive(scene, tanks, "Combat", (20, 17.9))


@pytest.mark.parametrize(("end", "moved"), [((21, 20), 1), ((20, 20, 0, 45), 0)])
def test_whether_it_moved_is_remembered_through_the_enemy_turn(scene, end, moved):
    tank = parked(scene)
    drive(scene, tank, "Combat", end)
    scene.next_turn()
    scene.enter("movement")
    scene.end_phase()
    assert MOVED_LAST_TURN.of(scene.battle.models[tank.models[0]]) == moved


@pytest.mark.parametrize(("kind", "counts"), [("Vehicle", False), ("Vehicle (Line)", True)])
def test_only_a_vehicle_of_the_line_scores_or_denies(scene, kind, counts):
    tank = parked(scene, vehicle(kind=kind))
    assert is_scoring_unit(scene.battle, tank.unit) == is_denial_unit(scene.battle, tank.unit) == counts


@pytest.mark.rule("hh2.vehicle.fast")
def test_a_fast_vehicle_makes_a_whole_move_at_combat_speed(scene):
    tank = parked(scene, vehicle(kind="Vehicle (Fast)"))
    drive(scene, tank, "Combat", (34, 20))
    assert pace(scene, tank) == COMBAT


@pytest.mark.rule("hh2.vehicle.fast")
@pytest.mark.parametrize(("face", "hull_points"), [(1, 2), (2, 3)])
def test_flat_out_doubles_a_move_and_strains_the_engine(scene, face, hull_points):
    tank = parked(scene, vehicle(kind="Vehicle (Fast)"))
    scene.script.add("flat-out", [face])
    drive(scene, tank, "Flat-out", (48, 20), rule="Flat-out")
    assert scene.battle.forbids(tank.unit, Act.AIM)
    assert tank.wounds == [hull_points]
    assert CREW_STUNNED.on(scene.battle.models[tank.models[0]]) == (face == 1)


@pytest.mark.rule("hh2.vehicle.slow")
@pytest.mark.parametrize(("end", "facts"), [((20, 20, 0, 90), set()), ((21, 20), CRUISING), ((34, 20), CRUISING)])
def test_any_move_of_a_slow_vehicle_is_at_cruising_speed(scene, end, facts):
    tank = parked(scene, vehicle(kind="Vehicle (Slow)"))
    scene.move(tank, paths=[[end]])
    assert pace(scene, tank) == facts


@pytest.mark.rule("hh2.vehicle.skimmer")
def test_a_skimmer_passes_over_terrain_and_models_without_a_test(scene):
    skimmer, enemy = scene.muster(
        [vehicle(kind="Vehicle (Skimmer)")], [squad()], terrain=[crater(23, 10, 24, 30), chasm(25, 10, 26, 30)]
    )
    scene.place(skimmer, (20, 20))
    scene.place(enemy, (28, 20))
    drive(scene, skimmer, "Cruising", (34, 20))
    assert skimmer.positions[0].x == 34


@pytest.mark.rule("hh2.vehicle.skimmer")
@pytest.mark.parametrize("ground", [crater, chasm])
def test_a_skimmer_tests_where_it_stops(scene, ground):
    skimmer = parked(scene, vehicle(kind="Vehicle (Skimmer)"), terrain=[ground(25, 10, 30, 30)])
    drive(scene.dice(dangerous=[1]), skimmer, "Combat", (27, 20))
    assert skimmer.wounds == [2]


def provoked(scene, facing):
    troops, tank = scene.muster([squad()], [vehicle()])
    scene.place(troops, (19, 20))
    scene.place(tank, (32, 20, 0, facing))
    return troops, tank


@pytest.mark.parametrize(
    ("reaction", "facing", "end"),
    [("Advance", 135, (26, 20, 0, 180)), ("Withdraw", 135, (38, 20, 0, 180)), ("Advance", 45, (27.76, 24.24, 0, 135))],
)
def test_a_vehicle_reacts_with_a_quarter_turn_and_six_inches(scene, reaction, facing, end):
    troops, tank = provoked(scene, facing)
    scene.move(troops, by=(1, 0), reaction=reaction)
    assert tank.positions[0] == pytest.approx(end, abs=0.01)


@pytest.mark.parametrize("end", [(32, 25, 0, 180), (36, 20, 0, 180), (36, 20, 0, 0)])
def test_an_advance_is_not_sideways_backwards_or_after_a_half_turn(scene, end):
    troops, tank = provoked(scene, 180)
    start = tank.positions[0]
    scene.answer("Advance", Arranged((Step(tank.models[0], (start, type(start)(*end))),)))
    with refused("Advance"):
        scene.move(troops, by=(1, 0), reaction="Advance")


def test_a_pivot_alone_provokes_no_reaction(scene):
    tank, troops = scene.muster([vehicle()], [squad()])
    scene.place(tank, (20, 20))
    scene.place(troops, (28, 20))
    scene.answer("Movement", scene.steps(tank, [[(20, 20, 0, 30)]]))
    activate(scene, tank)
    assert not scene.offered("Reactions")
