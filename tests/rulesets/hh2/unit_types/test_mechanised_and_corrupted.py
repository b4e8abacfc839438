import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, leaderships, melee, needed
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad
from wartable.rulesets.hh2.missions.company import welcomes
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.terms import FALLING_BACK

MECHANISED = {"kind": "Infantry (Mechanised)", "W": 3, "Sv": "-"}
CORRUPTED = {"kind": "Infantry (Corrupted)", "W": 4, "Sv": "-"}


def test_a_mechanised_model_fires_all_its_weapons_on_the_move(scene):
    walker, target = scene.face_off(squad(1, gun("Heavy 1"), BOLTER, **MECHANISED), squad(), inches=20)

    scene.move(walker, by=(1, 0))
    scene.dice(hit=[1, 1]).shoot(walker, target)

    assert needed(scene, "hit") == [3, 3]


@pytest.mark.parametrize(
    ("rule", "faces", "left"), [("Fleshbane", [6, 1], 3), ("Armourbane", [1, 6], 2), ("Haywire", [2], 2)]
)
def test_a_mechanised_model_is_wounded_as_a_machine_is(scene, rule, faces, left):
    firer, walker = scene.face_off(squad(1, gun(f"Assault 1, {rule}")), squad(**MECHANISED), inches=20)

    scene.dice(hit=[6], wound=faces).shoot(firer, walker)

    assert walker.wounds == [left]


def test_a_bomb_can_be_set_on_a_mechanised_model(scene):
    melee(scene, squad(1, blade("Detonation", s=8, name="Melta bomb")), squad(A=0, **MECHANISED))

    scene.dice(hit=[1]).fight()

    assert fired(scene) == [("Melta bomb", 1)]


@pytest.mark.parametrize(
    ("host", "guest", "welcome"),
    [
        ("Infantry (Mechanised)", "Infantry", False),
        ("Infantry (Mechanised)", "Infantry (Mechanised)", True),
        ("Infantry (Corrupted)", "Infantry", False),
        ("Infantry (Corrupted)", "Infantry (Corrupted)", True),
        ("Infantry (Corrupted)", "Daemon", True),
    ],
)
def test_both_keep_to_their_own(scene, host, guest, welcome):
    hosts, guests, _ = scene.muster([squad(kind=host), squad(kind=guest)], [squad()])

    assert welcomes(scene.battle, hosts.unit, guests.unit) is welcome


@pytest.mark.parametrize("corruption", [CORRUPTED, {"rules": ["Dark Channeling"], "W": 4}])
def test_the_corrupted_spread_fear_feel_none_and_bleed_instead_of_fleeing(scene, corruption):
    damned, mortals = scene.face_off(squad(**corruption), squad(rules=["Fear (2)"]), inches=10)

    scene.dice(leadership=[*PASS, *FAIL], damage=[4])
    for piece in (mortals, damned):
        scene.run(hold_or_fall_back(scene.battle, piece.unit, why="Test"))

    assert (leaderships(scene), damned.wounds, damned.has(FALLING_BACK)) == ([6, 7], [2], False)


def test_a_psychic_weapon_slays_the_corrupted_outright(scene):
    psyker = squad(1, gun("Assault 1, Psychic Focus"), kind="Infantry (Psyker)")
    firer, damned = scene.face_off(psyker, squad(**CORRUPTED), inches=20)

    scene.dice(psychic=PASS, hit=[6], wound=[6]).shoot(firer, damned)

    assert len(damned) == 0
