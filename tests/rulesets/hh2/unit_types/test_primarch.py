import pytest

from tests.rulesets.hh2.manoeuvres import melee, needed, was_asked
from tests.rulesets.hh2.troops import BOLTER, blade, gun, squad
from wartable.engine.answers import Picked
from wartable.rulesets.hh2.assault.challenges import ISSUE
from wartable.rulesets.hh2.attack_terms import PRECISION
from wartable.rulesets.hh2.terms import NIGHT
from wartable.rulesets.hh2.wound_terms import BLINDED, CONCUSSED, of_degree

pytestmark = pytest.mark.rule("hh2.unit-type.primarch")


def primarch(*arms, **changes):
    return squad(1, *arms, **{"kind": "Primarch", "W": 6, "Sv": "-"} | changes)


def test_a_primarch_allocates_its_own_wounds(scene):
    _, enemy = melee(scene, primarch(), squad(A=0, Sv="-", rules=["Fearless"]) + squad(A=0, Sv="-"))
    scene.answer(PRECISION, lambda asked: Picked(([each.model for each in asked.options].index(enemy.models[1]),)))

    scene.dice(hit=[6], wound=[6]).fight()

    assert [asked.player for asked in scene.asked if asked.rule == PRECISION] == [0]
    assert enemy.wounds == [1, 0]


def test_a_primarch_outlives_instant_death_holds_its_ground_and_heals(scene):
    unit, _ = melee(scene, primarch(A=0), squad(1, blade(s=10), A=2))

    scene.dice(hit=[6, 6], wound=[6, 6]).fight()
    assert unit.wounds == [4]

    scene.dice(regeneration=[5]).next_turn()
    assert unit.wounds == [5]


@pytest.mark.parametrize("status", [BLINDED, of_degree(CONCUSSED, 2)])
def test_nothing_lowers_a_primarchs_skill(scene, status):
    unit, _ = melee(scene, primarch(), squad(A=0))
    scene.battle.give(unit.unit, status)

    scene.dice(hit=[1]).fight()

    assert needed(scene, "hit") == [4]


def test_a_primarch_shoots_as_well_by_night(scene):
    unit, enemy = scene.face_off(primarch(BOLTER), squad(), inches=20)
    scene.battle.give(scene.battle.state, NIGHT)

    scene.dice(hit=[1]).shoot(unit, enemy)

    assert needed(scene, "hit") == [3]


def test_a_primarch_may_evade_though_it_is_fearless(scene):
    firers, unit = scene.face_off(squad(1, BOLTER), primarch(), inches=20)

    scene.dice(hit=[6], wound=[6], mitigation=[5]).shoot(firers, unit, reaction="Evade")

    assert unit.wounds == [6]


def test_a_primarch_is_a_character(scene):
    melee(scene, primarch(), squad(kind="Infantry (Character)"))

    scene.dice(hit=[1, 1]).fight()

    assert was_asked(scene, ISSUE)


def test_a_primarch_makes_snap_shots_at_its_full_skill(scene):
    firer, target = scene.face_off(primarch(gun("Assault 1, Skyfire")), squad(Sv="-"), inches=10)

    scene.dice(hit=[3], wound=[6]).shoot(firer, target)

    assert len(target) == 0
