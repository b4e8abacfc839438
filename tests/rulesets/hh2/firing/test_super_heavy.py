import pytest

from tests.rulesets.hh2.tank_range import CRUISING_SPEED, HOWITZER, LANCE, deploy, fired_at, has_driven, shots
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine.answers import Picked
from wartable.rulesets.hh2.vehicles.damage_terms import DAMAGE_TABLE, PENETRATION
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED

KIND = "Vehicle (Super-heavy)"


def test_a_super_heavy_fires_as_if_stationary_and_each_weapon_at_its_own_target(scene):
    tank, first, second = deploy(scene, vehicle(HOWITZER, HOWITZER, kind=KIND), (40, 20), (20, 40))
    has_driven(scene, tank, CRUISING_SPEED)

    scene.answer("Super-heavy Sub-type", Picked((0,)), Picked((1,))).shoot(tank, first)

    assert [target for _, target in fired_at(scene)] == [first.id, second.id]
    assert shots(scene) == [("Howitzer", 3)] * 2


def test_a_super_heavy_is_not_stunned(scene):
    firer, tank = scene.face_off(squad(1, LANCE), vehicle(kind=KIND), inches=10)

    scene.dice(hit=[6], **{PENETRATION: [6], DAMAGE_TABLE: [4]}).shoot(firer, tank)

    assert (tank.wounds, CREW_STUNNED.on(scene.battle.models[tank.models[0]])) == ([2], False)


@pytest.mark.parametrize(("wounds", "may_react"), [(7, False), (8, True)])
def test_a_super_heavy_reacts_only_to_the_shooting_of_a_giant(scene, wounds, may_react):
    firer, tank = scene.face_off(squad(1, LANCE, W=wounds), vehicle(kind=KIND), inches=10)

    scene.dice(hit=[1]).shoot(firer, tank)

    assert bool(scene.offered("Reactions")) == may_react


@pytest.mark.rule("hh2.vehicle.super-heavy")
@pytest.mark.parametrize(("wounds", "may_react"), [(7, False), (8, True)])
def test_a_super_heavy_reacts_only_to_the_move_of_a_giant(scene, wounds, may_react):
    mover, _ = scene.face_off(squad(1, W=wounds), vehicle(kind=KIND), inches=10)

    scene.move(mover, by=(1, 0))

    assert bool(scene.offered("Reactions")) == may_react
