import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    fired,
    flamer,
    may_charge,
    may_target,
    needed,
    refusals,
    saves,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, blade, gun, squad
from wartable.engine.events import Rolled


def advance_and_shoot(scene, firer_unit, *, hit):
    firer, target = scene.face_off(firer_unit, squad(), inches=10)
    scene.move(firer, by=(1, 0))
    scene.dice(hit=hit)
    scene.shoot(firer, target)
    return firer, target


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("Assault 2", marks=pytest.mark.rule("hh2.weapon-type.assault")),
        pytest.param("Pistol 2", marks=pytest.mark.rule("hh2.weapon-type.pistol")),
        "Destroyer 2",
    ],
)
def test_a_handy_weapon_fires_in_full_on_the_move_and_its_bearer_may_charge(scene, kind):
    firer, target = advance_and_shoot(scene, squad(1, gun(kind)), hit=[1, 1])

    assert needed(scene, "hit") == [3]
    assert may_charge(scene, firer, target)


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("Heavy 1", marks=pytest.mark.rule("hh2.weapon-type.heavy")),
        pytest.param("Ordnance 1", marks=pytest.mark.rule("hh2.weapon-type.ordnance")),
        pytest.param("Rapid Fire", marks=pytest.mark.rule("hh2.weapon-type.rapid-fire")),
    ],
)
def test_one_model_that_fires_a_cumbersome_weapon_keeps_its_unit_from_charging(scene, kind):
    firers, target = scene.face_off(squad(1, gun(kind, inches=12)) + squad(), squad(), inches=8)
    assert may_charge(scene, firers, target)
    scene.dice(hit=[1])

    scene.shoot(firers, target)

    assert needed(scene, "hit") == [3]
    assert not may_charge(scene, firers, target)


@pytest.mark.rule("hh2.weapon-type.heavy")
def test_only_the_models_that_moved_fire_heavy_weapons_as_snap_shots(scene):
    firers, target = scene.face_off(squad(2, gun("Heavy 2")), squad(), inches=18)
    scene.move(firers, paths=[None, [(20.5, 21.5)]])
    scene.dice(hit=[1] * 4)

    scene.shoot(firers, target)

    assert [(roll.need, len(roll.faces)) for roll in scene.events(Rolled, purpose="hit")] == [(3, 2), (6, 2)]


@pytest.mark.rule("hh2.weapon-type.heavy")
def test_a_heavy_blast_weapon_cannot_fire_on_the_move(scene):
    advance_and_shoot(scene, squad(1, gun("Heavy 1, Blast", name="Mortar")), hit=[])

    assert refusals(scene) == {"Mortar": "Heavy allows only Snap Shots, which Blast forbids"}


@pytest.mark.rule("hh2.weapon-type.ordnance")
def test_ordnance_cannot_fire_on_the_move(scene):
    firer, target = advance_and_shoot(scene, squad(1, gun("Ordnance 1", name="Cannon")), hit=[])

    assert not may_target(scene, firer, target)
    assert refusals(scene) == {"Cannon": "Ordnance forbids it to fire"}


@pytest.mark.rule("hh2.weapon-type.ordnance")
def test_a_model_that_fires_ordnance_fires_nothing_else(scene):
    gunner = squad(1, gun("Ordnance 1", name="Cannon"), RIFLE, rules=["Firing Protocols (2)"])
    firer, target = scene.face_off(gunner, squad(), inches=10)
    scene.answer("Select a Weapon", "Cannon").dice(hit=[1])

    scene.shoot(firer, target)

    assert fired(scene) == [("Cannon", 1)]


@pytest.mark.rule("hh2.weapon-type.pistol")
@pytest.mark.parametrize(
    ("arms", "shots"),
    [
        ((BOLT_PISTOL, BOLT_PISTOL), 2),
        ((BOLT_PISTOL, gun("Pistol 1")), 2),
        ((BOLT_PISTOL,) * 3, 2),
        ((BOLT_PISTOL, RIFLE), 1),
    ],
    ids=["two alike", "two unlike", "three", "one and a rifle"],
)
def test_two_pistols_may_both_be_fired(scene, arms, shots):
    firer, target = scene.face_off(squad(1, *arms), squad(), inches=10)
    scene.dice(hit=[1] * shots)

    scene.shoot(firer, target)

    assert sum(attacks for _, attacks in fired(scene)) == shots


@pytest.mark.rule("hh2.weapon-type.pistol")
def test_a_pistol_is_a_plain_close_combat_weapon_in_melee(scene):
    charger, target = scene.face_off(squad(1, gun("Pistol 1, Shred", s=8, ap=1)), squad(A=0), inches=3)
    scene.dice(charge=[3, 3], hit=[4, 4], wound=[3, 4], save=[3])
    scene.charge(charger, target)

    scene.fight()

    assert (needed(scene, "wound"), saves(scene)) == ([4], [("Armour Save", 3)])


@pytest.mark.rule("hh2.weapon-type.rapid-fire")
@pytest.mark.parametrize(("inches", "shots"), [(12, 2), (12.01, 1), (24, 1)])
def test_rapid_fire_makes_two_attacks_within_half_range(scene, inches, shots):
    firer, target = scene.face_off(squad(1, BOLTER), squad(), inches=inches)
    scene.dice(hit=[1] * shots)

    scene.shoot(firer, target)

    assert fired(scene) == [("Bolter", shots)]


@pytest.mark.rule("hh2.weapon-type.rapid-fire")
def test_half_range_is_measured_for_each_model(scene):
    firers, target = scene.muster([squad(2, BOLTER)], [squad()])
    scene.place(firers, (20, 20), (18, 20))
    scene.place(target, (32, 20))
    scene.dice(hit=[1] * 3)

    scene.shoot(firers, target)

    assert fired(scene) == [("Bolter", 3)]


@pytest.mark.rule("hh2.weapon-type.rapid-fire")
def test_moving_does_not_spoil_rapid_fire(scene):
    advance_and_shoot(scene, squad(1, BOLTER), hit=[1, 1])

    assert needed(scene, "hit") == [3]


def test_a_destroyer_wound_is_saved_once_and_takes_d3_wounds_from_one_model(scene):
    firer, target = scene.face_off(squad(1, gun("Destroyer 1")), squad(2, W=2), inches=10)
    scene.dice(hit=[3], wound=[4], save=[1], damage=[6])

    scene.shoot(firer, target)

    assert sorted(target.wounds) == [0, 2]


def test_a_melee_weapon_cannot_be_fired(scene):
    warrior, target = scene.face_off(squad(1, blade()), squad(), inches=1.5)

    assert not may_target(scene, warrior, target)


@pytest.mark.rule("hh2.special.relentless")
@pytest.mark.parametrize(("kind", "shots"), [("Heavy 1", 1), ("Ordnance 1", 1), ("Rapid Fire", 2)])
def test_a_relentless_model_fires_as_if_stationary_and_may_charge(scene, kind, shots):
    firer, target = advance_and_shoot(scene, squad(1, gun(kind), rules=["Relentless"]), hit=[1] * shots)

    assert needed(scene, "hit") == [3]
    assert may_charge(scene, firer, target)


@pytest.mark.rule("hh2.special.firing-protocols")
@pytest.mark.parametrize(
    ("rules", "weapons"), [(["Firing Protocols (2)"], 2), (["Firing Protocols (3)", "Firing Protocols (2)"], 3)]
)
def test_firing_protocols_fires_so_many_different_weapons(scene, rules, weapons):
    arms = [gun("Assault 1", name=name) for name in ("Left", "Right", "Upper", "Lower")]
    firer, target = scene.face_off(squad(1, *arms, rules=rules), squad(), inches=10)
    scene.dice(hit=[1] * weapons)

    scene.shoot(firer, target)

    assert len(fired(scene)) == weapons


@pytest.mark.parametrize(("kind", "hits"), [("Assault 1", 3), ("Assault 1, Dragon's Breath", 6)])
def test_dragons_breath_raises_a_wall_of_d6_hits(scene, kind, hits):
    charger, target = scene.face_off(squad(), squad(1, flamer(kind)), inches=10)

    scene.dice(hits=[6], wound=[1] * hits, charge=[1, 1]).charge(charger, target, reaction="Overwatch")

    scene.assert_all_used()
