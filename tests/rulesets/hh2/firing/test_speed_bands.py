import pytest

from tests.rulesets.hh2.firing_range import refusals
from tests.rulesets.hh2.tank_range import COMBAT_SPEED, CRUISING_SPEED, FLAK, HOWITZER, LANCE, deploy, has_driven, shots
from tests.rulesets.hh2.troops import gun, vehicle
from wartable.rulesets.hh2.vehicles.terms import CREW_SHAKEN, CREW_STUNNED, WEAPON_LOST

speed = pytest.mark.rule("hh2.vehicle.moving-and-shooting")
bombard = pytest.mark.rule("hh2.vehicle.bombard")
AIMED, SNAP = 3, 6


def fire(scene, inches, *arms, **changes):
    tank, enemy = deploy(scene, vehicle(*arms, **changes), (35, 20))
    has_driven(scene, tank, inches)
    scene.shoot(tank, enemy)
    return shots(scene)


@speed
def test_a_stationary_vehicle_aims_every_weapon(scene):
    assert sorted(fire(scene, 0, HOWITZER, HOWITZER, FLAK)) == [("Flak", AIMED), *[("Howitzer", AIMED)] * 2]


@speed
def test_at_combat_speed_ordinary_weapons_are_all_aimed(scene):
    assert fire(scene, COMBAT_SPEED, LANCE, FLAK) == [("Lance", AIMED), ("Flak", AIMED)]


@speed
@pytest.mark.parametrize("kind", ["Ordnance 1", "Destroyer 1"])
def test_at_combat_speed_one_great_gun_fires_and_the_rest_snap(scene, kind):
    great = gun(kind, s=10, name="Great gun")

    assert fire(scene, COMBAT_SPEED, great, great, FLAK) == [("Great gun", AIMED), ("Flak", SNAP)]


@speed
def test_at_combat_speed_aiming_another_weapon_gives_up_the_ordnance(scene):
    scene.answer("Select a Weapon", "Flak")

    assert fire(scene, COMBAT_SPEED, HOWITZER, FLAK) == [("Flak", AIMED)]
    assert refusals(scene)["Howitzer"] == "Combat Speed forbids it to fire"


@speed
def test_at_cruising_speed_one_weapon_is_aimed_and_no_ordnance_fires(scene):
    assert fire(scene, CRUISING_SPEED, HOWITZER, LANCE, LANCE, FLAK) == [
        ("Lance", AIMED),
        ("Lance", SNAP),
        ("Flak", SNAP),
    ]


@bombard
def test_a_bombard_fires_freely_at_combat_speed(scene):
    fired = fire(scene, COMBAT_SPEED, HOWITZER, HOWITZER, FLAK, kind="Vehicle (Bombard)")

    assert sorted(fired) == [("Flak", AIMED), *[("Howitzer", AIMED)] * 2]


@bombard
def test_a_bombard_fires_one_defensive_weapon_at_cruising_speed(scene):
    assert fire(scene, CRUISING_SPEED, LANCE, FLAK, FLAK, kind="Vehicle (Bombard)") == [("Flak", AIMED)]


def test_a_lost_weapon_does_not_fire(scene):
    tank, enemy = deploy(scene, vehicle(LANCE, LANCE, FLAK), (35, 20))
    for slot in (0, 2):
        scene.battle.note(scene.battle.models[tank.models[0]], WEAPON_LOST.about(slot))

    scene.shoot(tank, enemy)

    assert shots(scene) == [("Lance", AIMED)]


@pytest.mark.parametrize("status", [CREW_SHAKEN, CREW_STUNNED])
def test_only_the_rattled_vehicle_of_a_squadron_fires_snap_shots(scene, status):
    tanks, enemy = scene.muster([vehicle(LANCE, count=2)], [vehicle()])
    scene.place(tanks, (20, 20), (20, 25))
    scene.place(enemy, (40, 22, 0, 180))
    scene.battle.give(scene.battle.models[tanks.models[1]], status)
    scene.dice(hit=[1, 1])

    scene.shoot(tanks, enemy)

    assert shots(scene) == [("Lance", AIMED), ("Lance", SNAP)]
