import pytest

from tests.rulesets.hh2.mortalis.airlock import DOOR, OPEN, WALLS, stand
from tests.rulesets.hh2.motor_pool import SPEED, activate, drive, parked
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.events import Moved, Rolled
from wartable.rulesets.hh2.missions.vanguard import redeploy_a_scout
from wartable.rulesets.hh2.mortalis.terms import CHARGED_THROUGH_DEBRIS
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.free_move import move_by_initiative
from wartable.rulesets.hh2.movement.limits import is_scattered
from wartable.rulesets.hh2.movement.normal_move import normal_move
from wartable.rulesets.hh2.movement.straight_move import surge
from wartable.rulesets.hh2.reactions.moving import reaction_move
from wartable.rulesets.hh2.terms import LOCKED, Quantity
from wartable.rulesets.hh2.vehicles.terms import FLAT_OUT
from wartable.table.bulkheads import wall
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

walls = pytest.mark.rule("hh2.zone-mortalis.walls")
ceilings = pytest.mark.rule("hh2.zone-mortalis.ceilings")
barricades = pytest.mark.rule("hh2.zone-mortalis.barricades")
debris = pytest.mark.rule("hh2.zone-mortalis.debris")
hazardous = pytest.mark.rule("hh2.zone-mortalis.hazardous-debris")
ladders = pytest.mark.rule("hh2.zone-mortalis.ladders-stairways-and-hatches")

WALL = wall((20, 0), (20, 48), 0.5)
LOW = rectangle(19.8, 0, 20.2, 48)
BARRICADE = Terrain(Kind.BARRICADE, LOW, solids=(Solid(LOW, 1.0),))
HEAP = Terrain(Kind.DEBRIS, rectangle(19, 10, 21, 20))
HAZARDS = [Terrain(Kind.DEBRIS, rectangle(x, 10, x + 1, 30), dangerous=True) for x in (18, 20)]
GANTRY = Terrain(Kind.MACHINERY, rectangle(18, 15, 24, 25), floors=(Floor(rectangle(18, 15, 24, 25), 3.0),))
LADDER = Terrain(Kind.LADDER, rectangle(18, 21, 19, 22))
ALONE = [(17, 20)]


@walls
@pytest.mark.parametrize("ceiling", [True, False])
def test_no_model_walks_through_a_wall(scene, ceiling):
    scene.ceiling = ceiling
    ours, _ = stand(scene, WALL)

    with pytest.raises(IllegalAnswerError, match=r"would run into a wall \(Walls\)"):
        scene.move(ours, by=(7, 0))


@walls
@pytest.mark.parametrize("terrain", [[WALL], [DOOR, *WALLS]])
def test_no_consolidation_passes_a_wall_or_a_closed_door(scene, terrain):
    ours, _ = stand(scene, *terrain, at=[(18, 20)])
    scene.answer("Consolidation", scene.steps(ours, [[(22, 20)]]))

    with pytest.raises(IllegalAnswerError, match="would run into a"):
        scene.run(move_by_initiative(scene.battle, ours.unit, "Consolidation"))


@walls
def test_a_charge_is_measured_round_a_wall(scene):
    ours, theirs = stand(scene, wall((20, 10), (20, 22), 0.5), at=[(18, 20)], enemy=[(22, 20)])
    scene.dice(charge=[4, 4])

    scene.charge(ours, theirs)

    (charge,) = scene.events(Moved)
    assert ours.has(LOCKED)
    assert max(at.y for at in charge.steps[0].path) > 22


@walls
def test_a_scout_does_not_redeploy_through_a_wall(scene):
    ours, _ = stand(scene, WALL, at=ALONE, rules=["Scout"])
    scene.perform(redeploy_a_scout(0))
    ((model, (start, end)),) = scene.steps(ours, [[(21, 20)]]).steps

    faults = scene.asked[-1].check(((model, (end,)),))

    assert start.x < 20
    assert "has no way there" in faults[0].reason


@walls
@pytest.mark.parametrize(("terrain", "apart"), [([WALL], True), ([DOOR, *WALLS], True), ([OPEN, *WALLS], False)])
def test_coherency_does_not_reach_through_a_wall_or_a_closed_door(scene, terrain, apart):
    ours, _ = stand(scene, *terrain, at=[(19, 20), (21, 20)])

    assert is_scattered(scene.battle, ours.unit) == apart


@ceilings
@pytest.mark.parametrize("ceiling", [True, False])
@pytest.mark.parametrize("pack", ["Jump Pack", "Jet Pack"])
def test_packs_can_be_used_only_where_there_is_no_ceiling(scene, pack, ceiling):
    scene.ceiling = ceiling
    ours, _ = stand(scene, rules=[pack])

    scene.move(ours)

    assert any("packs" in label for label in scene.offered("Running")) != ceiling
    assert reaction_move(scene.battle, ours.unit) == (10 if pack == "Jet Pack" and not ceiling else 4)


@ceilings
@pytest.mark.parametrize("ceiling", [True, False])
def test_antigrav_passes_over_a_wall_only_where_there_is_no_ceiling(scene, ceiling):
    scene.ceiling = ceiling
    ours, _ = stand(scene, WALL, at=ALONE, kind="Cavalry (Antigrav)")

    faults = normal_move(scene.battle, ours.unit).faults(scene.steps(ours, [[(23, 20)]]).steps)

    assert [fault.rule for fault in faults] == ["Walls"] * ceiling


@barricades
@pytest.mark.parametrize(
    ("to", "fault"), [(22, None), (22.1, 'counting 2" for the terrain'), (20, "would stop inside")]
)
def test_a_barricade_costs_its_height_twice_and_is_no_place_to_stop(scene, to, fault):
    ours, _ = stand(scene, BARRICADE, at=ALONE)

    faults = normal_move(scene.battle, ours.unit).faults(scene.steps(ours, [[(to, 20)]]).steps)

    assert [fault in each.reason for each in faults] == [True] * bool(fault)


@barricades
def test_the_leader_of_a_surge_pays_for_a_barricade(scene):
    ours, theirs = stand(scene, BARRICADE, at=[(18.5, 20), (18.4, 21.1)], enemy=[(40, 20)])

    scene.run(surge(scene.battle, ours.unit, theirs.unit, 7))

    assert ours.positions[0].x == pytest.approx(18.5 + 7 - 2, abs=0.11)
    assert not is_scattered(scene.battle, ours.unit)


@pytest.mark.parametrize(("piece", "y", "furthest"), [(BARRICADE, 20, 22), (HEAP, 15, 22), (HEAP, 19.9, 23.8)])
def test_a_suggested_move_pays_for_terrain_or_goes_round_it(scene, piece, y, furthest):
    ours, _ = stand(scene, piece, at=[(17, y)])

    ((_, path),) = normal_move(scene.battle, ours.unit).toward((30, y), 0.0)

    assert path[-1].x == pytest.approx(furthest, abs=0.5)


@debris
@pytest.mark.parametrize("x", [17, 20], ids=["entering", "starting in"])
def test_debris_takes_two_inches_from_each_model_that_meets_it_whatever_its_rules(scene, x):
    ours, _ = stand(scene, HEAP, at=[(x, 19.5), (x, 21)], rules=["Move Through Cover"])
    walk = normal_move(scene.battle, ours.unit)

    def faults(wading):
        return walk.faults(scene.steps(ours, [[(x + wading, 19.5)], [(x + 7, 21)]]).steps)

    assert faults(5) == []
    assert '#0 would move 7.10", counting 2"' in faults(5.1)[0].reason


@debris
@pytest.mark.parametrize(
    ("speed", "rule", "inches"), [("Combat", "Movement", 5), ("Cruising", "Movement", 10), ("Flat", FLAT_OUT.name, 20)]
)
def test_debris_takes_two_inches_from_the_movement_of_a_vehicle_at_any_speed(scene, speed, rule, inches):
    tank = parked(
        scene, vehicle(kind="Vehicle (Fast)" if speed == "Flat" else "Vehicle", M=12), at=(20, 15), terrain=[HEAP]
    )

    with pytest.raises(IllegalAnswerError, match="counting"):
        drive(scene, tank, speed, (20.1 + inches, 15), rule=rule)

    assert scene.asked[-1].faults(scene.steps(tank, [[(20 + inches, 15)]])) == []


@debris
@pytest.mark.parametrize(("inches", "rams"), [(10, True), (10.1, False)])
def test_debris_shortens_a_ram(scene, inches, rams):
    tank, troops = scene.muster([vehicle(M=12)], [squad(1)], terrain=[HEAP])
    scene.place(tank, (20, 15))
    scene.place(troops, (22.5 + inches, 15))

    activate(scene, tank)

    assert any("Ram" in label for label in scene.offered(SPEED)) == rams


@debris
def test_a_charge_through_debris_is_shorter_and_strikes_last_even_with_grenades(scene):
    ours, theirs = stand(scene, HEAP, at=[(17, 15)], enemy=[(23, 15)], rules=["Move Through Cover", "Frag Grenades"])
    scene.dice(charge=[4, 3])

    scene.charge(ours, theirs)

    assert [(each.total, each.because) for each in scene.events(Rolled)] == [(5, ("Debris",))]
    assert ours.has(CHARGED_THROUGH_DEBRIS)
    assert scene.battle.value(ours.models[0], Quantity.INITIATIVE_STEP, 4) == 1


@hazardous
def test_each_area_of_hazardous_debris_is_tested_for_once_a_phase_and_a_one_wounds(scene):
    ours, _ = stand(scene, *HAZARDS, at=ALONE, W=3, rules=["Move Through Cover", "Feel No Pain (2+)"])
    scene.dice(hazardous_debris=[2, 1])

    scene.move(ours, by=(5, 0))
    scene.run(make_move(scene.battle, ours.unit, scene.steps(ours, [[(17, 20)]]).steps, rule="Back", allowance=5))

    assert ours.wounds == [2]


@hazardous
def test_an_invulnerable_save_may_stop_that_wound(scene):
    ours, _ = stand(scene, HAZARDS[0], at=ALONE, rules=["Refractor Field"])
    scene.dice(hazardous_debris=[1], save=[5])

    scene.move(ours, by=(2, 0))

    assert ours.wounds == [1]


@ladders
@pytest.mark.parametrize(("y", "rules"), [(21, []), (19, ["Ladders, Stairways & Hatches"])])
def test_a_model_climbs_only_in_contact_with_a_ladder(scene, y, rules):
    ours, _ = stand(scene, GANTRY, LADDER, at=ALONE)

    faults = normal_move(scene.battle, ours.unit).faults(scene.steps(ours, [[(19, y), (19, y, 3)]]).steps)

    assert [fault.rule for fault in faults] == rules


def test_a_suggested_move_finds_the_ladder_up_and_down(scene):
    ours, _ = stand(scene, GANTRY, LADDER, at=ALONE)

    for goal, level in (((20, 21), 3.0), ((17, 21), 0.0)):
        walk = normal_move(scene.battle, ours.unit)
        scene.run(walk.take(walk.toward(goal, level)))

        assert ours.positions[0][:3] == pytest.approx((*goal, level), abs=0.3)
