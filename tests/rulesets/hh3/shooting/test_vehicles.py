import pytest

from tests.rulesets.hh3.shooting.gunnery import fire, fired, needs, targets_offered
from tests.rulesets.hh3.troops import gun, mounted, squad, vehicle
from wartable.engine.events import NotApplied, WeaponUsed
from wartable.rulesets.hh3.profiles import Mount
from wartable.rulesets.hh3.shooting.shots import SPLIT_FIRE
from wartable.rulesets.hh3.terms import MOVED, RUSHED

CANNON = gun(s=7, name="Cannon")
SPLIT = "Split fire among several targets"
MOUNTS = [mount for mount in Mount if mount.startswith(("Hull", "Sponson", "Turret", "Centre", "Pintle", "Co-"))]
ALL_ROUND = {"Turret", "Pintle", "Co-axial"}


def between_two(scene, tank):
    ours, *theirs = scene.muster([tank], [squad(name="Near"), squad(name="Far")])
    for piece, x in zip((ours, *theirs), (20, 30, 35), strict=True):
        scene.place(piece, (x, 21))
    return ours


@pytest.mark.rule("hh3.core.vehicle-shooting-and-mounts")
@pytest.mark.parametrize(
    ("target", "bearing"),
    [
        ((30, 21), {"Hull (Front)", "Centreline", "Sponson (Left)"}),
        ((30, 17), {"Hull (Front)", "Sponson (Right)"}),
        ((20, 30), {"Hull (Left)", "Hull (Side)", "Sponson (Left)"}),
        ((20, 10), {"Hull (Right)", "Hull (Side)", "Sponson (Right)"}),
        ((10, 20), {"Hull (Rear)", "Sponson (Left)", "Sponson (Right)"}),
    ],
)
def test_a_vehicle_fires_every_weapon_that_bears(scene, target, bearing):
    ours, theirs = scene.muster([vehicle(*(mounted(gun(name=each.value), each) for each in MOUNTS))], [squad()])
    scene.place(ours, (20, 20))
    scene.place(theirs, target)
    fire(scene.dice(hit=[1] * len(bearing | ALL_ROUND)), ours)

    assert set(fired(scene)) == bearing | ALL_ROUND
    assert len(scene.events(NotApplied, why="the target is outside its arc")) == len(MOUNTS) - len(bearing | ALL_ROUND)


@pytest.mark.rule("hh3.weapon-type.defensive-and-battle", "hh3.core.vehicle-shooting-and-mounts")
@pytest.mark.parametrize(
    ("other", "need"),
    [
        (gun(s=6, name="Other"), 3),
        (gun(s=7, name="Other"), 5),
        (gun(s=7, name="Other", traits=["Defensive"]), 3),
        (mounted(gun(s=9, name="Other"), Mount.SPONSON_LEFT), 3),
        (mounted(gun(s=9, name="Other"), Mount.PINTLE), 3),
    ],
)
def test_split_fire_leaves_battle_weapons_only_snap_shots(scene, other, need):
    ours = between_two(scene, vehicle(CANNON, other))
    fire(scene.answer(SPLIT_FIRE, "Near", "Far").dice(hit=[1, 1]), ours, SPLIT)

    assert needs(scene) == {"Cannon": 5, "Other": need}


@pytest.mark.rule("hh3.unit-type.stable", "hh3.unit-type.super-heavy")
@pytest.mark.parametrize("kind", ["Stable", "Super-heavy"])
def test_a_stable_vehicle_splits_its_fire_and_moves_at_no_cost(scene, kind):
    ours = between_two(scene, vehicle(CANNON, gun("Heavy (FP)", s=8, name="Other"), kind=f"Vehicle ({kind})"))
    scene.battle.note(ours.unit, MOVED)
    fire(scene.answer(SPLIT_FIRE, "Near", "Far").dice(hit=[1, 1, 1]), ours, SPLIT)

    assert needs(scene) == {"Cannon": 3, "Other": 3}


@pytest.mark.parametrize(("wound", "also_fired"), [(6, set()), (1, {"Other"})])
def test_a_later_attack_is_wasted_if_an_earlier_one_kills_all_that_were_in_its_range(scene, wound, also_fired):
    mortar = gun('Blast (3")', s=6, ap=2, name="Mortar")
    ours, near, far = scene.muster(
        [vehicle(mortar, gun(inches=9, name="Other"))], [squad(name="Near"), squad(2, name="Far")]
    )
    scene.place(ours, (20, 21)), scene.place(near, (30, 21)), scene.place(far, (30.6, 22.3), (33.5, 22.3))
    scene.answer(SPLIT_FIRE, "Near", "Far").dice(hit=[6, *[1] * len(also_fired)], wound=[1, wound])
    fire(scene, ours, SPLIT)

    assert set(fired(scene)) == {"Mortar"} | also_fired


def test_a_co_axial_weapon_follows_its_turret(scene):
    ours = between_two(scene, vehicle(mounted(gun(name="Co-axial"), Mount.CO_AXIAL), CANNON))
    fire(scene.answer(SPLIT_FIRE, "Far", "Fire").dice(hit=[1, 1]), ours, SPLIT)

    assert scene.offered(SPLIT_FIRE) in (["Fire Co-axial at Far", "Hold fire"], ["Hold fire", "Fire Co-axial at Far"])
    assert ({each.target for each in scene.events(WeaponUsed)}, needs(scene)["Cannon"]) == ({2}, 3)


@pytest.mark.rule("hh3.unit-type.rapid")
def test_after_a_rush_a_rapid_vehicle_fires_snap_shots_at_one_target(scene):
    ours = between_two(scene, vehicle(CANNON, gun(name="Other"), kind="Vehicle (Rapid)"))
    scene.battle.give(ours.unit, RUSHED)
    fire(scene.dice(hit=[1, 1]), ours)

    assert targets_offered(scene, ours) == ["Shoot at Near", "Shoot at Far"]
    assert needs(scene) == {"Cannon": 5, "Other": 5}


@pytest.mark.parametrize(("facing", "lost"), [(0, 1), (180, 0)])
def test_shots_strike_the_facing_that_is_seen(scene, facing, lost):
    ours, theirs = scene.muster([squad(1, CANNON)], [vehicle()])
    scene.place(ours, (20, 20))
    scene.place(theirs, (30, 20, 0, facing))
    fire(scene.dice(hit=[6], penetration=[4]), ours)

    assert theirs.wounds == [5 - lost]


def test_facings_and_arcs_are_drawn(scene):
    ours = between_two(scene, vehicle(mounted(CANNON, Mount.CENTRELINE)))
    *facings, reach = scene.battle.arcs(ours.unit)

    assert [each.label for each in facings] == ["Front 12", "Side 11", "Side 11", "Rear 10"]
    assert (reach.label, max(reach.outline)[0], {round(y, 1) for _, y in reach.outline}) == ("Cannon", 46, {19.5, 22.5})
