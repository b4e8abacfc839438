import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import Picked
from wartable.engine.events import Noted, Rolled

ALLOCATE, POOL = "Allocate Wounds", "The Wound Pool"
FIRST, SECOND, THIRD = (lambda asked, n=n: _nth_model(asked, n) for n in range(3))


def _nth_model(decision, n):
    """The answer that picks the nth lowest-numbered model on offer."""
    models = [option.model for option in decision.options]
    return Picked((models.index(sorted(models)[n]),))


def hurt(scene, piece, *lost):
    for model, wounds in zip(piece.models, lost, strict=True):
        scene.battle.models[model].wounds -= wounds


@pytest.mark.rule("hh2.shooting.wound-pool")
@pytest.mark.parametrize(("first", "survivors"), [("AP -", [0, 1]), ("AP 2", [0, 0])])
def test_wounds_that_differ_make_separate_pools_which_the_defender_orders(scene, first, survivors):
    firer, target = scene.face_off(squad(1, gun("Assault 3, Rending (6+)")), squad(Sv="2+") + squad(), inches=10)
    scene.answer(POOL, first).answer(ALLOCATE, FIRST, *[FIRST] * (first == "AP -"))
    scene.dice(hit=[3, 3, 3], wound=[4, 6, 5], save=[2, 2] if first == "AP -" else [2])

    scene.shoot(firer, target)

    assert scene.offered(POOL) == ["2 at Strength 4, AP -", "1 at Strength 4, AP 2"]
    assert target.wounds == survivors


@pytest.mark.rule("hh2.shooting.wound-pool")
def test_wounds_that_are_alike_share_one_pool(scene):
    firers, target = scene.face_off(squad(1, RIFLE) + squad(1, RIFLE, BS=5), squad(), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 6], save=[3, 3])

    scene.shoot(firers, target)

    assert (scene.offered(POOL), len(scene.events(Rolled, purpose="wound"))) == ([], 1)


@pytest.mark.rule("hh2.shooting.allocate-wounds")
def test_the_defender_chooses_the_model_and_it_takes_wounds_until_it_falls(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 4")), squad(3), inches=10)
    scene.answer(ALLOCATE, SECOND, FIRST).dice(hit=[3] * 4, wound=[4] * 4, save=[3, 3, 1, 3])

    scene.shoot(firer, target)

    first, second, _ = target.models
    assert [roll.model for roll in scene.events(Rolled, purpose="save")] == [second, second, second, first]
    assert {asked.player for asked in scene.asked if asked.rule == ALLOCATE} == {1}
    assert target.wounds == [1, 0, 1]


@pytest.mark.rule("hh2.shooting.allocate-wounds")
@pytest.mark.parametrize(("lost", "left"), [((0, 1, 0), [3, 1, 3]), ((1, 0, 2), [2, 3, 0])])
def test_the_most_wounded_model_must_take_the_next_wound(scene, lost, left):
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(3, W=3), inches=10)
    hurt(scene, target, *lost)
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firer, target)

    assert (target.wounds, scene.offered(ALLOCATE)) == (left, [])


@pytest.mark.rule("hh2.shooting.allocate-wounds")
def test_a_wounded_character_need_not_take_the_next_wound(scene):
    leader = unarmoured(W=2, kind="Infantry (Character)")
    firer, target = scene.face_off(squad(1, RIFLE), leader + unarmoured(W=2), inches=10)
    hurt(scene, target, 1, 0)
    scene.answer(ALLOCATE, SECOND).dice(hit=[3], wound=[4])

    scene.shoot(firer, target)

    assert target.wounds == [1, 1]


@pytest.mark.rule("hh2.shooting.allocate-wounds", "hh2.shooting.out-of-range")
def test_a_wounded_model_out_of_sight_is_passed_over(scene):
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(2, W=2), inches=10, terrain=[wall(30, south=20.7)])
    hurt(scene, target, 0, 1)
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firer, target)

    assert target.wounds == [1, 1]


@pytest.mark.rule("hh2.shooting.out-of-range")
def test_wounds_are_lost_once_no_model_is_in_sight(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 3")), unarmoured(3), inches=10, terrain=[wall(30, south=20.7)])
    scene.dice(hit=[3] * 3, wound=[4] * 3)

    scene.shoot(firer, target)

    assert target.wounds == [0, 1, 1]
    assert scene.events(Noted, rule="Out of Range & Out of Line of Sight")[0].text.endswith(": 2")


@pytest.mark.rule("hh2.shooting.out-of-range")
def test_wounds_are_lost_once_no_model_is_in_range(scene):
    firer, target = scene.muster([squad(1, gun("Assault 3", inches=12))], [unarmoured(3)])
    scene.place(firer, (20, 20))
    scene.place(target, (31, 20), (33, 20), (35, 20))
    scene.dice(hit=[3] * 3, wound=[4] * 3)

    scene.shoot(firer, target)

    assert target.wounds == [0, 0, 1]


@pytest.mark.rule("hh2.shooting.out-of-range")
def test_a_model_that_any_of_the_attacking_unit_can_see_may_be_wounded(scene):
    firers, target = scene.muster([squad(1, gun("Assault 2")) + squad()], [unarmoured(2)], terrain=[wall(25, 20.4, 22)])
    scene.place(firers, (20, 20), (20, 23))
    scene.place(target, (27, 19), (27, 22))
    scene.dice(hit=[3, 3], wound=[4, 4], save=[1])

    scene.shoot(firers, target)

    assert len(target) == 0
