import pytest

from tests.rulesets.hh2.firing_range import RIFLE, may_target, refusals, unarmoured
from tests.rulesets.hh2.tank_range import FLAK, LANCE, deploy, fired_at, shots
from tests.rulesets.hh2.troops import gun, vehicle
from wartable.engine.answers import Picked
from wartable.engine.events import Declared, Rolled

mounts = pytest.mark.rule("hh2.vehicle.weapon-mounts")
AROUND = {
    "ahead": (40, 20),
    "ahead left": (40, 26),
    "left": (21, 40),
    "behind right": (2, 16),
    "right": (21, 2),
    "close": (28, 17),
}
SPONSONS = (LANCE, "Sponson (Left)"), (LANCE, "Sponson (Right)")


@mounts
@pytest.mark.parametrize(
    ("mount", "reached"),
    [
        ("Turret", list(AROUND)),
        ("Pintle", list(AROUND)),
        ("Hull (Front)", ["ahead", "ahead left", "close"]),
        ("Hull (Rear)", ["behind right"]),
        ("Hull (Left)", ["left"]),
        ("Hull (Side)", ["left", "right"]),
        ("Centreline", ["ahead"]),
        ("Sponson (Left)", ["ahead", "ahead left", "left"]),
        ("Sponson (Right)", ["ahead", "behind right", "right", "close"]),
        ("Arm", ["ahead", "ahead left", "left", "right", "close"]),
        ("Carapace", ["ahead", "ahead left", "left", "behind right", "right"]),
    ],
)
def test_a_weapon_fires_only_into_the_arc_of_its_mount(scene, mount, reached):
    tank, *enemies = deploy(scene, vehicle((LANCE, mount)), *AROUND.values())

    assert [name for name, enemy in zip(AROUND, enemies, strict=True) if may_target(scene, tank, enemy)] == reached


@mounts
def test_arcs_turn_with_the_hull(scene):
    tank, east, north = deploy(scene, vehicle((LANCE, "Centreline")), (40, 20), (20, 40))
    scene.place(tank, (20, 20, 0, 90))

    assert (may_target(scene, tank, east), may_target(scene, tank, north)) == (False, True)


def test_range_is_measured_from_the_hull(scene):
    tank, near, far = deploy(scene, vehicle(gun("Heavy 1", inches=12)), (34.5, 20), (20, 34.1))

    assert (may_target(scene, tank, near), may_target(scene, tank, far)) == (True, False)


@mounts
def test_the_sponson_that_does_not_bear_takes_a_second_target(scene):
    tank, left, right = deploy(scene, vehicle(*SPONSONS), (25, 35), (25, 5))

    scene.shoot(tank, left)

    assert fired_at(scene) == [("Lance", left.id), ("Lance", right.id)]
    assert scene.events(Declared)[0].targets == (left.id, right.id)


@mounts
def test_sponsons_that_both_bear_share_the_target(scene):
    tank, ahead, _ = deploy(scene, vehicle(*SPONSONS), (40, 20), (25, 5))

    scene.shoot(tank, ahead)

    assert (fired_at(scene), len(shots(scene))) == ([("Lance", ahead.id)], 2)


def test_a_second_target_may_react(scene):
    tank, left, _ = deploy(scene, vehicle(*SPONSONS), (25, 35), (25, 5), enemy=unarmoured(1, RIFLE))

    scene.shoot(tank, left)

    assert scene.offered("Reactions").count("Return Fire") == 2


def test_a_defensive_weapon_may_fire_at_the_nearest_infantry(scene):
    tank, armour, near, far = scene.muster([vehicle(LANCE, FLAK)], [vehicle(), unarmoured(), unarmoured()])
    for piece, at in ((tank, (20, 20)), (armour, (40, 20, 0, 180)), (near, (20, 30)), (far, (20, 5))):
        scene.place(piece, at)
    scene.dice(hit=[1, 1])

    scene.shoot(tank, armour)

    assert fired_at(scene) == [("Lance", armour.id), ("Flak", near.id)]
    assert len(scene.offered("Defensive Weapons")) == 2


@mounts
def test_a_vehicle_reacts_with_weak_weapons_and_pintles_only(scene):
    pintle = gun("Heavy 1", s=8, name="Melta"), "Pintle"
    tank, enemy = deploy(scene, vehicle(LANCE, FLAK, pintle), (35, 20), enemy=unarmoured(1, RIFLE))
    scene.next_turn()

    scene.shoot(enemy, tank, reaction="Return Fire")

    assert sorted(weapon for weapon, target in fired_at(scene) if target == enemy.id) == ["Flak", "Melta"]
    assert "Defensive" in refusals(scene)["Lance"]


@pytest.mark.rule("hh2.special.power-of-the-machine-spirit")
@pytest.mark.parametrize("rules", [[], ["Power of the Machine Spirit"]])
def test_a_machine_spirit_gives_each_weapon_its_own_target(scene, rules):
    tank, first, second = deploy(scene, vehicle(LANCE, LANCE, rules=rules), (40, 20), (20, 40))
    for rule in rules:
        scene.answer(rule, "Squad", Picked((1,)))

    scene.shoot(tank, first)

    assert [target for _, target in fired_at(scene)] == ([first.id, second.id] if rules else [first.id])


@pytest.mark.parametrize(("ranging", "dice"), [(3, [1, 1]), (2, [1])])
def test_a_co_axial_hit_lets_the_turret_re_roll(scene, ranging, dice):
    hull = gun("Heavy 1", s=7, name="Hull gun"), "Hull (Front)"
    tank, enemy = deploy(scene, vehicle(LANCE, (FLAK, "Co-axial"), hull), (35, 20))
    scene.battle.script = scene.script
    scene.dice(hit=[ranging, *dice, 1], wound=[1] * (ranging == 3))

    scene.shoot(tank, enemy)

    assert fired_at(scene)[0][0] == "Flak"
    assert sum(bool(roll.rerolls) for roll in scene.events(Rolled, purpose="hit")) == len(dice) - 1


def test_a_co_axial_weapon_follows_its_turret_to_another_target(scene):
    rule = "Power of the Machine Spirit"
    tank, first, second = deploy(scene, vehicle(LANCE, (FLAK, "Co-axial"), rules=[rule]), (40, 20), (20, 40))

    scene.answer(rule, Picked((1,))).shoot(tank, first)

    assert fired_at(scene) == [("Flak", second.id), ("Lance", second.id)]


def test_players_are_told_of_a_weapon_that_does_not_bear(scene):
    tank, behind = deploy(scene, vehicle(FLAK, (LANCE, "Hull (Front)")), (5, 20))

    scene.shoot(tank, behind)

    assert refusals(scene) == {"Lance": "the target is outside its Hull (Front) arc"}
