import pytest

from tests.rulesets.hh2.apex.field import PYRE, last_asked, mapped, names_of_added, refusal, under_way
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine import events
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.apex.grav_mines import RULE, lay_mines, put_mine
from wartable.rulesets.hh2.terms import LOCKED, PINNED
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

pytestmark = pytest.mark.rule("hh2.mission-rule.grav-mines")
ROCK = Terrain(Kind.IMPASSABLE, rectangle(24, 8, 25, 12))
BOG = Terrain(Kind.ROUGH, rectangle(22, 8, 27, 12), dangerous=True)


def mined(scene, attacker=None, defender=None, **options):
    pieces = under_way(scene, PYRE, [attacker or squad()], [defender or squad()], **options)
    put_mine(scene.battle, (30, 10))
    return pieces


def xs(piece):
    return [round(at.x, 2) for at in piece.positions]


def test_the_attacker_places_up_to_a_d6_and_one_but_not_on_a_marker_or_in_impassable_terrain(scene):
    mapped(scene, PYRE, [squad()], [squad()], terrain=[ROCK, BOG])
    scene.dice(pieces=[2]).answer(RULE, "Place 2", Pointed((23, 10)))

    scene.run(lay_mines(scene.battle, 0))

    assert scene.offered(RULE) == ["Place 3", "Place 2", "Place 1", "Place none"]
    assert names_of_added(scene) == ["Grav-mine"] * 2
    assert "Impassable" in refusal(last_asked(scene, RULE), Pointed((24.5, 10)))
    assert "Objective" in refusal(last_asked(scene, RULE), Pointed((36, 24)))


def test_the_ground_within_nine_inches_is_difficult(scene):
    near, _ = mined(scene)
    scene.place(near, (22, 10))

    scene.move(near, by=(0, 1))

    assert "5" in scene.offered("Running")[0]


def test_one_roll_drags_friend_and_foe_within_nine_inches_and_no_one_else(scene):
    ours, theirs = mined(scene, defender=squad(2))
    scene.place(ours, (22, 10))
    scene.place(theirs, (39.5, 10), (41, 10))
    scene.battle.give(theirs.unit, PINNED)
    scene.dice(pull=[3])

    scene.next_turn()

    assert (xs(ours), xs(theirs)) == ([25], [36.5, 41])
    assert theirs.has(PINNED)


@pytest.mark.parametrize(("gap", "dragged"), [(8.9, 3), (9.1, 0)])
def test_the_pull_ends_nine_inches_from_the_mine(scene, gap, dragged):
    ours, _ = mined(scene)
    start = 30 - gap - 0.5
    scene.place(ours, (start, 10))
    scene.dice(pull=[3] * bool(dragged))

    scene.next_turn()

    assert xs(ours) == [pytest.approx(start + dragged)]


def test_terrain_neither_stops_nor_harms_a_model_that_is_dragged_through_it(scene):
    ours, _ = mined(scene, terrain=[ROCK, BOG])
    scene.place(ours, (23, 10))
    scene.dice(pull=[6])

    scene.next_turn()

    assert xs(ours) == [27]


def test_a_combat_is_dragged_along_together(scene):
    ours, theirs = mined(scene)
    scene.place(ours, (23, 10))
    scene.place(theirs, (22, 10))
    for piece in (ours, theirs):
        scene.battle.give(piece.unit, LOCKED)
    scene.dice(pull=[1])

    scene.next_turn()

    assert (xs(ours), xs(theirs), theirs.has(LOCKED)) == ([25], [24], True)


def test_a_model_dragged_onto_a_mine_sets_it_off_on_everyone_in_reach_with_no_morale_check(scene):
    tank, troops = mined(scene, vehicle(), squad(2, Sv="4+"))
    scene.place(tank, (30, 19))
    scene.place(troops, (27.5, 10), (26, 10))
    scene.dice(pull=[1], wound=[2, 1], penetration=[3])

    scene.next_turn()
    scene.enter("movement")
    scene.end_phase()

    assert (len(troops), tank.wounds, names_of_added(scene)) == (1, [2], [])
    assert not scene.events(events.Tested)


def test_a_model_that_walks_up_to_a_mine_sets_it_off_at_once(scene):
    ours, _ = mined(scene)
    scene.place(ours, (26, 10))
    scene.dice(wound=[2], save=[2])

    scene.move(ours, by=(3, 0))

    assert (len(ours), names_of_added(scene)) == (0, [])


def test_a_model_that_is_set_down_on_a_mine_sets_it_off_as_the_phase_ends(scene):
    ours, _ = mined(scene)
    scene.enter("movement")
    scene.place(ours, (29, 10))
    scene.dice(wound=[1])

    scene.end_phase()

    assert names_of_added(scene) == []


def test_the_bots_are_told_that_it_is_no_place_to_stay(scene):
    ours, _ = mined(scene, terrain=[ROCK])

    assert [bool(each.peril) for each in scene.battle.analyst().footing(ours.id)] == [False, True]
