import pytest

from tests.rulesets.hh2.mortalis.gallery import ARROW, BYSTANDER, HIT, MISSILE, block, bulkhead, stand, take_a_shot
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad
from wartable.engine import events
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh2.fixtures.standing import intact
from wartable.rulesets.hh2.mortalis import underworld
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import Phase, Timing
from wartable.table.bulkheads import opened, wall
from wartable.table.terrain import Kind

CANNON = gun("Heavy 1", s=8, ap=1, name="Cannon")
TANK = block(Kind.PROMETHIUM_TANK, 29, 19, 31, 21, height=2)
DOOR_MODEL = -1
doors = pytest.mark.rule("hh2.zone-mortalis.destroying-doors")
tanks = pytest.mark.rule("hh2.zone-mortalis.promethium-condenser-tanks")


def kind(scene):
    return scene.battle.table.terrain[0].kind


def hull_points(scene):
    return scene.battle.models[DOOR_MODEL].wounds


@doors
@pytest.mark.parametrize(
    ("penetration", "d3", "left"), [(1, [], 3), (2, [], 2), (3, [3], 1)], ids=["bounces", "glances", "penetrates"]
)
def test_a_door_has_armour_10_and_loses_d3_hull_points_to_a_penetrating_hit(scene, penetration, d3, left):
    stand(scene, squad(1, CANNON), (24, 20), BYSTANDER, (50, 20), terrain=bulkhead("locked"))
    scene.dice(hit=[3], penetration=[penetration], damage=d3)

    take_a_shot(scene, "Door at (30, 20)")

    assert (hull_points(scene), kind(scene)) == (left, Kind.DOOR)


@doors
def test_a_door_takes_no_cover_from_its_own_wall(scene):
    door, *_ = bulkhead("locked")
    jambs = wall((30, 0), (30, 19)), wall((30, 21), (30, 48))
    stand(scene, squad(1, CANNON), (26, 16), BYSTANDER, (50, 20), terrain=(door, *jambs))
    scene.dice(hit=[3], penetration=[2])

    take_a_shot(scene, "Door")

    assert hull_points(scene) == 2


@doors
def test_a_destroyed_door_leaves_a_gap_and_is_no_casualty(scene):
    _, enemy = stand(scene, squad(1, CANNON), (24, 20), BYSTANDER, (35, 20), terrain=bulkhead("locked"))
    scene.dice(hit=[3], penetration=[6], damage=[6])

    take_a_shot(scene, "Door")

    assert kind(scene) is Kind.DOORWAY
    assert not scene.events(events.Slain | events.Destroyed)
    assert scene.battle.enemies_of(0) == [enemy.unit]


@doors
def test_a_door_that_could_be_opened_is_a_target_only_on_asking(scene):
    door, *walls = bulkhead()
    stand(scene, squad(1, CANNON), (24, 20), BYSTANDER, (50, 40), terrain=(opened(door), *walls))
    scene.dice(hit=[3], penetration=[2])

    take_a_shot(scene, "other terrain", "Door")

    first = next(each for each in scene.asked if each.rule == "Choose a Target")
    assert [option.label for option in first.options] == ["Hold fire", "Shoot at other terrain"]
    assert hull_points(scene) == 2


@doors
def test_the_odds_of_a_shot_at_a_door_leave_it_as_terrain(scene):
    stand(scene, squad(1, CANNON), (24, 20), BYSTANDER, (50, 20), terrain=bulkhead("locked"))
    take_a_shot(scene, "Hold fire")
    (option,) = (each for each in scene.asked[-1].options if each.piece == 0)

    assert option.odds()
    assert option.chance == pytest.approx(2 / 3 * (1 / 6 + 4 / 6 * 2) / 3)
    assert not scene.battle.units[-1].models


@doors
@pytest.mark.parametrize(("x", "choice", "charge"), [(26, "Charge Door", [3, 3]), (29.3, "Strike Door", [])])
def test_a_door_is_fought_as_a_building_and_hit_without_a_roll(scene, x, choice, charge):
    attacks = 1 + bool(charge)
    stand(scene, squad(1, blade(s=8)), (x, 20), BYSTANDER, (50, 20), terrain=bulkhead("locked"))
    scene.dice(charge=charge, penetration=[2] * attacks).answer("Declare Charge", choice).enter(Phase.ASSAULT)

    scene.perform(declare_a_charge())
    scene.fight()
    scene.end_phase()

    assert hull_points(scene) == 3 - attacks
    assert not scene.battle.units[-1].models


@pytest.mark.rule("hh2.zone-mortalis.destroying-doors", "hh2.zone-mortalis.firestorm-and-shrapnel")
def test_a_blast_that_scatters_into_a_door_hits_it_and_no_one_behind_it(scene):
    launcher = squad(1, gun("Heavy 1, Large Blast", s=8), BS=1)
    firer, target = stand(scene, launcher, (15, 20), squad(2), (28, 20), (31, 20), terrain=bulkhead())
    scene.dice(scatter=[ARROW], direction=[360], distance=[6, 6], wound=[1], penetration=[2])

    scene.shoot(firer, target)

    (marker,) = scene.events(events.AreaCovered)
    assert marker.centre == pytest.approx((29.8, 20), abs=0.02)
    assert (marker.models, hull_points(scene)) == ((target.models[0],), 2)


@doors
def test_a_blast_aimed_at_a_door_bursts_on_the_near_side(scene):
    stand(scene, squad(1, MISSILE), (20, 20), BYSTANDER, (31, 20), terrain=bulkhead("locked"))
    scene.dice(scatter=[HIT], penetration=[6])

    take_a_shot(scene, "Door")

    assert hull_points(scene) == 2


def burst_a_tank(scene, **dice):
    _, enemy = stand(scene, squad(1, gun("Heavy 2", s=4)), (20, 20), squad(2), (33, 20), (36, 20), terrain=[TANK])
    scene.dice(hit=[3, 3], penetration=[4, 5], **dice)
    take_a_shot(scene, "Promethium")
    return enemy


@tanks
@pytest.mark.parametrize(("result", "wound", "left"), [(3, 3, 2), (4, 4, 1), (5, 2, 1)])
def test_a_tank_of_armour_8_and_two_hull_points_burns_at_strength_4_or_explodes_at_8(scene, result, wound, left):
    enemy = burst_a_tank(scene, volatile_container=[result], explosion=[3], wound=[wound], save=[1] * (2 - left))

    assert (len(enemy), kind(scene)) == (left, Kind.DEBRIS)


@tanks
def test_a_ruptured_tank_rolls_again_at_plus_one_in_every_shooting_phase(scene):
    burst_a_tank(scene, volatile_container=[2])
    kinds = [kind(scene)]
    for dice in ({"volatile_container": [1]}, {"volatile_container": [2], "explosion": [1]}, {}):
        scene.next_turn()
        scene.dice(**dice).enter(Phase.SHOOTING)
        scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))
        kinds.append(kind(scene))

    assert kinds == [Kind.MACHINERY, Kind.MACHINERY, Kind.DEBRIS, Kind.DEBRIS]


@tanks
def test_machinery_can_be_attacked_only_once_it_is_designated_a_tank(scene):
    silo = block(Kind.MACHINERY, 29, 19, 31, 21)
    stand(scene, squad(1, BOLTER), (20, 20), BYSTANDER, (70, 40), terrain=[silo])
    assert not intact(scene.battle, 0)

    underworld.designate_tank(scene.battle, *underworld.tank_sites(scene.battle))

    assert (list(intact(scene.battle, 0)), underworld.tank_sites(scene.battle)) == ([0], [])


@pytest.mark.rule("hh2.zone-mortalis.watch-your-fire")
@pytest.mark.parametrize(("y", "strays"), [(23.4, [4]), (23.7, [])])
def test_hit_rolls_of_one_hit_a_tank_within_two_inches_of_the_target(scene, y, strays):
    firer, target = stand(scene, squad(1, gun("Heavy 3")), (30, 35), BYSTANDER, (30, y), terrain=[TANK])
    scene.dice(hit=[1, 2, 3], wound=[1], penetration=strays)

    scene.shoot(firer, target)

    assert hull_points(scene) == 2 - len(strays)
