import pytest

from tests.rulesets.hh2.apex.field import PYRE, last_asked, mapped, names_of_added, refusal, under_way
from tests.rulesets.hh2.missions.stage import end_game_turn
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.apex.grav_mines import put_mine
from wartable.rulesets.hh2.apex.hulks import RULE, place_hulks, put_hulk
from wartable.rulesets.hh2.apex.maps import HulkSize
from wartable.rulesets.hh2.apex.terms import FRESH_MUNITIONS
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

pytestmark = pytest.mark.rule("hh2.mission-rule.dropship-hulks")
SIZE = HulkSize(8, 4)
LASER = gun("Assault 1", s=6, ap=2)


def occupied(scene, firer=(20, 10), **target):
    """The Defender's one model is in a hulk."""
    outside, inside = under_way(scene, PYRE, [squad(1, LASER)], [squad(1, LASER, **target)])
    put_hulk(scene.battle, (30, 10), SIZE)
    scene.place(outside, firer)
    scene.place(inside, (30, 10))
    return outside, inside


def after_rolling(scene, face):
    scene.dice(hulk=[face])
    end_game_turn(scene)


def test_the_defender_places_a_d3_and_two_clear_of_terrain_markers_and_mines(scene):
    mapped(scene, PYRE, [squad()], [squad()], terrain=[Terrain(Kind.WOODS, rectangle(10, 30, 16, 36))])
    put_mine(scene.battle, (55, 10))
    scene.dice(pieces=[3])

    scene.run(place_hulks(scene.battle, 1, SIZE))

    asked = last_asked(scene, RULE)
    assert names_of_added(scene).count("Dropship Hulk") == 4
    assert "house rule" in asked.prompt
    assert ["Difficult" in refusal(asked, Pointed(at)) for at in ((18, 33), (55, 19), (10, 10))] == [True, True, False]
    assert "Objective" in refusal(asked, Pointed((36, 24)))


def test_it_gives_a_cover_save_of_four(scene):
    outside, inside = occupied(scene, W=2)
    scene.dice(hit=[3, 3], wound=[2, 2], save=[4, 3])

    scene.shoot(outside, inside)
    scene.shoot(outside, inside)

    assert inside.wounds == [1]


def test_an_empty_one_is_not_rolled_for(scene):
    _, inside = occupied(scene)
    scene.place(inside, (30, 13))

    end_game_turn(scene)

    assert names_of_added(scene) == ["Dropship Hulk"]


def test_a_meltdown_hits_only_those_inside_and_removes_it(scene):
    outside, inside = occupied(scene, firer=(25, 10), Sv="4+")
    scene.dice(wound=[2])

    after_rolling(scene, 1)

    assert (len(outside), len(inside), names_of_added(scene)) == (1, 0, [])


@pytest.mark.parametrize("face", [2, 3])
def test_a_power_surge_makes_it_dangerous_until_the_next_roll(scene, face):
    occupied(scene)

    after_rolling(scene, face)
    was_dangerous = scene.battle.ground.dangerous
    after_rolling(scene, 4)

    assert (was_dangerous, scene.battle.ground.dangerous) == ((0,), ())


def test_fresh_munitions_re_roll_the_misses_of_one_shooting_attack(scene):
    outside, inside = occupied(scene)
    after_rolling(scene, 5)
    scene.battle.state.active = 1
    scene.dice(hit=[1, 2, 1])

    scene.shoot(inside, outside)
    scene.shoot(inside, outside)

    assert not inside.has(FRESH_MUNITIONS)


def test_enemies_who_share_one_roll_off_for_the_munitions(scene):
    intruder, inside = occupied(scene, firer=(27.5, 10))
    scene.dice(roll_off=[5, 2])

    after_rolling(scene, 4)

    assert (intruder.has(FRESH_MUNITIONS), inside.has(FRESH_MUNITIONS)) == (True, False)


@pytest.mark.parametrize(("firer", "left"), [((20, 10), 1), ((27.5, 10), 0)])
def test_void_shields_save_on_a_three_against_shots_from_outside(scene, firer, left):
    shooter, inside = occupied(scene, firer=firer)
    after_rolling(scene, 6)
    scene.dice(hit=[3], wound=[2], save=[3])

    scene.shoot(shooter, inside)

    assert len(inside) == left


def test_a_shielded_hulk_is_removed_after_the_next_game_turn_and_harms_no_one(scene):
    _, inside = occupied(scene)

    after_rolling(scene, 6)
    shielded = names_of_added(scene)
    end_game_turn(scene)

    assert (shielded, names_of_added(scene), xs(inside)) == (["Dropship Hulk (Void Shields)"], [], [30])
    assert not scene.battle.state.statuses


def xs(piece):
    return [at.x for at in piece.positions]
