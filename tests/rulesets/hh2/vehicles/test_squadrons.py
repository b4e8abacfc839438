import pytest

from tests.rulesets.hh2.manoeuvres import PASS, in_coherency
from tests.rulesets.hh2.motor_pool import SPEED, activate
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED

squadrons = pytest.mark.rule("hh2.vehicle.squadrons")


def in_file(scene, enemy):
    """Two Vehicles that face east, one behind the other's shoulder, and an enemy in front of the second."""
    tanks, target = scene.muster([vehicle(count=2)], [enemy])
    scene.place(tanks, (14, 26), (20, 20))
    scene.place(target, (33, 20, 0, 180))
    return tanks, target


@squadrons
def test_one_vehicle_rams_and_the_rest_keep_up_and_can_still_aim(scene):
    tanks, _ = in_file(scene, squad(W=9))

    activate(scene.answer(SPEED, "Ram").dice(ram=[1], wound=[1], leadership=PASS), tanks)

    assert in_coherency(scene, tanks)
    assert tanks.positions[0].x > 14
    assert [scene.battle.forbids(model, Act.AIM) for model in tanks.models] == ["", "Ramming"]


@squadrons
def test_it_cannot_ram_away_from_a_stunned_comrade(scene):
    tanks, _ = in_file(scene, squad())
    scene.battle.give(scene.battle.models[tanks.models[0]], CREW_STUNNED)

    activate(scene, tanks)

    assert scene.offered(SPEED)
    assert not any("Ram" in label for label in scene.offered(SPEED))


@squadrons
def test_the_vehicle_that_rams_takes_the_hit_though_another_is_already_damaged(scene):
    tanks, _ = in_file(scene, vehicle())
    scene.battle.wound(scene.battle.models[tanks.models[0]], 1, rule="test")

    activate(scene.answer(SPEED, "Ram").dice(penetration=[1, 5]), tanks)

    assert tanks.wounds == [2, 2]


@squadrons
def test_death_or_glory_hits_the_vehicle_that_rams(scene):
    tanks, _ = in_file(scene, squad(1, gun("Assault 1", s=8), W=9))
    scene.battle.wound(scene.battle.models[tanks.models[0]], 1, rule="test")
    scene.answer(SPEED, "Ram").answer("Reactions", "Death or Glory")

    activate(scene.dice(ram=[1], wound=[1], leadership=PASS, penetration=[3]), tanks)

    assert tanks.wounds == [2, 2]
