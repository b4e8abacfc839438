import pytest

from tests.rulesets.hh2.firing_range import (
    ARROW,
    EAST,
    HIT,
    NORTH,
    WEST,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import AreaCovered, Rolled

pytestmark = pytest.mark.rule("hh2.special.blast")

MORTAR = gun("Heavy 1, Blast", name="Mortar")


def test_a_blast_rolls_no_die_to_hit_and_hits_every_model_beneath_it(scene):
    firer, target = scene.face_off(squad(1, MORTAR), unarmoured(5), inches=10)
    scene.answer("Blast", Pointed((31, 21.5))).dice(scatter=[HIT], wound=[4, 4, 4])

    scene.shoot(firer, target)

    assert (scene.events(AreaCovered)[0].models, len(target)) == (tuple(target.models[:3]), 2)


@pytest.mark.parametrize(
    ("size", "hits"), [("Blast", 2), ('Large Blast (5")', 3), ("Massive Blast", 4), ("Apocalyptic Blast", 5)]
)
def test_each_size_has_its_marker(scene, size, hits):
    firer, target = scene.muster([squad(1, gun(f"Heavy 1, {size}"))], [squad(6)])
    scene.place(firer, (20, 20))
    scene.place(target, *((31, 20 + north) for north in (0, 1.9, 2.95, 3.97, 5.4, 6.5)))
    scene.answer("Blast", Pointed((31, 20))).dice(scatter=[HIT], wound=[1] * hits)

    scene.shoot(firer, target)

    assert len(scene.events(AreaCovered)[0].models) == hits


@pytest.mark.parametrize(("distance", "y"), [([5, 4], 25), ([1, 2], 20)])
def test_it_scatters_by_two_dice_less_the_ballistic_skill_and_never_backwards(scene, distance, y):
    firer, target = scene.face_off(squad(1, MORTAR), squad(), inches=10)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=distance, wound=[1] * (y == 20))

    scene.shoot(firer, target)

    assert scene.events(AreaCovered)[0].centre == (31, y)


@pytest.mark.parametrize(
    ("point", "fault"), [((31, 20.7), "over a model"), ((31.4, 20), "outside the range"), ((30.6, 19.9), "friendly")]
)
def test_the_hole_goes_over_a_target_in_range_with_no_friend_beneath_the_marker(scene, point, fault):
    firer, friend, target = scene.muster([squad(1, gun("Heavy 1, Blast", inches=10.6)), squad()], [squad()])
    scene.place(firer, (20, 20))
    scene.place(friend, (29.6, 18.3))
    scene.place(target, (31, 20))
    scene.answer("Blast", Pointed(point))

    with pytest.raises(IllegalAnswerError, match=fault):
        scene.shoot(firer, target)


def test_the_hole_may_not_go_over_a_model_that_the_firer_cannot_see(scene):
    firer, target = scene.face_off(squad(1, MORTAR), squad(2), inches=10, terrain=[wall(30, south=20.7)])
    scene.answer("Blast", Pointed((31, 21.5)))

    with pytest.raises(IllegalAnswerError, match="can see"):
        scene.shoot(firer, target)


def test_its_wounds_may_go_to_models_out_of_sight(scene):
    firer, target = scene.face_off(squad(1, MORTAR), unarmoured(2), inches=10, terrain=[wall(30, south=20.7)])
    scene.dice(scatter=[HIT], wound=[4, 4], save=[1])

    scene.shoot(firer, target)

    assert len(target) == 0


def test_it_may_scatter_beyond_its_range_onto_another_unit(scene):
    firer, target, bystander = scene.muster([squad(1, MORTAR)], [unarmoured(), unarmoured(T=3)])
    scene.place(firer, (20, 20))
    scene.place(target, (44, 20))
    scene.place(bystander, (50, 21.5))
    scene.dice(scatter=[ARROW], direction=[EAST], distance=[5, 5], wound=[3])

    scene.shoot(firer, target)

    assert (len(target), len(bystander)) == (1, 0)


def test_it_may_scatter_onto_the_firer(scene):
    firer, target = scene.face_off(unarmoured(1, MORTAR), squad(), inches=7)
    scene.dice(scatter=[ARROW], direction=[WEST], distance=[6, 6], wound=[4])

    scene.shoot(firer, target)

    assert (len(firer), len(target)) == (0, 1)


def test_a_marker_whose_hole_leaves_the_table_hits_nothing(scene):
    firer, target = scene.muster([squad(1, MORTAR)], [unarmoured()])
    scene.place(firer, (20, 47.4))
    scene.place(target, (30, 47.4))
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[2, 3])

    scene.shoot(firer, target)

    assert scene.events(AreaCovered)[0].models == ()


def test_every_marker_is_scattered_before_any_wound_is_rolled(scene):
    firer, target = scene.face_off(squad(1, gun("Heavy 2, Blast")), unarmoured(), inches=10)
    scene.dice(scatter=[HIT, HIT], wound=[4, 4])

    scene.shoot(firer, target)

    assert [roll.faces for roll in scene.events(Rolled, purpose="wound")] == [(4, 4)]
