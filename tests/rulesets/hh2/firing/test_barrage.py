import pytest

from tests.rulesets.hh2.firing_range import (
    ARROW,
    EAST,
    HIT,
    NORTH,
    WAIST_HIGH,
    may_target,
    saves,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import AreaCovered
from wartable.rulesets.hh2.terms import NIGHT
from wartable.table.terrain import Kind

barrage = pytest.mark.rule("hh2.special.barrage")
guided = pytest.mark.rule("hh2.special.guided-fire")
apocalyptic = pytest.mark.rule("hh2.special.apocalyptic-barrage")


def mortar(shots=1, inches=48, rules="Blast, Barrage"):
    return gun(f"Heavy {shots}, {rules}", inches=inches, name="Mortar")


def stage(scene, arm, *, inches=19, hidden=False, terrain=()):
    """By default the target stands at (40, 20)."""
    return scene.face_off(squad(1, arm), unarmoured(W=9), inches=inches, terrain=[*terrain, *[wall(25)] * hidden])


def centres(scene):
    return [each.centre for each in scene.events(AreaCovered)]


@barrage
@pytest.mark.parametrize(("hidden", "landed"), [(False, (40, 24)), (True, (40, 28))])
def test_indirect_fire_scatters_the_whole_distance(scene, hidden, landed):
    firer, target = stage(scene, mortar(), hidden=hidden)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[4, 4])

    scene.shoot(firer, target)

    assert centres(scene) == [landed]


@barrage
@pytest.mark.parametrize(
    ("rules", "inches", "hidden", "allowed"),
    [
        ("Blast", 19, True, False),
        ("Blast, Barrage", 19, True, True),
        ("Blast, Barrage", 9, True, False),
        ("Blast, Barrage", 9, False, True),
        ("Blast", 9, False, False),
    ],
)
def test_a_barrage_needs_sight_only_within_its_minimum_range(scene, rules, inches, hidden, allowed):
    firer, target = stage(scene, mortar(inches='12"-48"', rules=rules), inches=inches, hidden=hidden)

    assert may_target(scene, firer, target) == allowed


@barrage
def test_further_shells_fall_beside_the_first_or_where_the_firer_likes(scene):
    firer, target = stage(scene, mortar(3))
    scene.dice(scatter=[ARROW, ARROW, HIT], direction=[NORTH, EAST], distance=[3, 4], wound=[1])

    scene.shoot(firer, target)

    assert centres(scene) == [(40, 23), (43, 23), (40, 20)]


@barrage
def test_a_further_shell_must_touch_an_earlier_one(scene):
    firer, target = stage(scene, mortar(2))
    scene.dice(scatter=[HIT, HIT]).answer("Multiple Barrages", Pointed((44, 20)))

    with pytest.raises(IllegalAnswerError, match="must touch"):
        scene.shoot(firer, target)


@barrage
@pytest.mark.parametrize(("rules", "save"), [("Blast", [1]), ("Blast, Barrage", [])])
def test_cover_is_judged_from_the_marker(scene, rules, save):
    firer, target = stage(scene, mortar(rules=rules), terrain=[wall(39, height=WAIST_HIGH, kind=Kind.BARRICADE)])
    scene.dice(scatter=[HIT], wound=[6], save=save)

    scene.shoot(firer, target)

    assert len(saves(scene)) == len(save)


@barrage
def test_at_night_a_distant_hit_is_rolled_again(scene):
    firer, target = stage(scene, mortar(), inches=29)
    scene.battle.give(scene.battle.state, NIGHT)
    scene.dice(scatter=[HIT, ARROW], direction=[NORTH], distance=[2, 3])

    scene.shoot(firer, target)

    assert centres(scene) == [(50, 25)]


@apocalyptic
@pytest.mark.parametrize("arm", [mortar(3, rules="Apocalyptic Barrage"), mortar(rules="Apocalyptic Barrage (3)")])
def test_each_die_strikes_one_circle_of_the_clover(scene, arm):
    firer, target = stage(scene, arm)
    scene.dice(scatter=[HIT], strike=[1, 5, 6], wound=[6, 6])

    scene.shoot(firer, target)

    assert (centres(scene), target.wounds) == ([(43.536, 20), (40, 20), (40, 20)], [7])


@guided
def test_guided_fire_wounds_what_it_cannot_see_within_range(scene):
    firer, target = stage(scene, gun("Assault 1, Guided Fire"), hidden=True)
    scene.dice(hit=[3], wound=[6], save=[1])

    scene.shoot(firer, target)

    assert target.wounds == [8]


@guided
def test_guided_fire_still_needs_range(scene):
    assert not may_target(scene, *stage(scene, gun("Assault 1, Guided Fire", inches=18), hidden=True))


@guided
@barrage
def test_nothing_fires_indirectly_in_a_reaction(scene):
    guided_rifle = gun("Assault 1, Guided Fire", name="Seeker")
    firer, target = scene.face_off(
        squad(1, guided_rifle), squad(1, mortar(), guided_rifle), inches=19, terrain=[wall(25)]
    )
    scene.dice(hit=[1])

    scene.shoot(firer, target)

    assert scene.offered("Reactions") == ["Do not react", "Evade"]
