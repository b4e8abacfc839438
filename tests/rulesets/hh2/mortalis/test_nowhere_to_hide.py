import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, PASS
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.engine.events import Rolled
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Phase
from wartable.table.bulkheads import door, wall

NOWHERE = pytest.mark.rule("hh2.zone-mortalis.nowhere-to-hide")
PANIC = pytest.mark.rule("hh2.zone-mortalis.blind-panic")


def flee(scene, piece, *faces):
    scene.dice(fall_back=faces).run(fall_back(scene.battle, piece.unit))
    return [pytest.approx(at.point, abs=0.02) for at in piece.positions]


def runner(scene, at, enemy_at, *terrain, already=False):
    ours, theirs, *_ = scene.muster([squad()], [squad()], terrain=terrain)
    scene.place(ours, at)
    scene.place(theirs, enemy_at)
    if already:
        scene.battle.give(ours.unit, FALLING_BACK)
    return ours


def cell(half):
    """Four walls round (20, 20), the eastern one a Closed door."""
    low, high = 20 - half, 20 + half
    sides = ((low, low), (high, low)), ((low, high), (high, high)), ((low, low), (low, high))
    return [*(wall(*side, 0.5) for side in sides), door((high, low), (high, high))]


@NOWHERE
def test_the_winner_adds_one_to_a_sweeping_advance(scene):
    ours, theirs = scene.face_off(squad(), squad(W=3), inches=4)

    scene.dice(charge=[3, 3]).charge(ours, theirs)
    scene.dice(hit=[6, 1, 1], wound=[6], save=[1], leadership=FAIL, sweep=[3], escape=[3]).fight()

    assert [(each.total, each.because) for each in scene.events(Rolled, purpose="sweep")] == [(8, ("Nowhere to Hide",))]
    assert len(theirs) == 0


@NOWHERE
def test_the_first_move_is_directly_away_and_the_next_to_the_nearest_access_point(scene):
    ours = runner(scene, (30, 8), (27, 4))

    assert flee(scene, ours, 2, 3) == [(33, 12)]
    assert flee(scene, ours, 1, 2) == [(33, 9)]


@NOWHERE
@pytest.mark.parametrize(("enemy_at", "stays"), [((30, 10), False), ((34, 4), True)])
def test_the_first_move_leaves_the_table_only_if_that_is_away_from_the_enemy(scene, enemy_at, stays):
    assert bool(flee(scene, runner(scene, (30, 4), enemy_at), 3, 3)) == stays


@NOWHERE
def test_the_nearest_access_point_is_found_round_the_walls(scene):
    ours = runner(scene, (12, 5), (40, 40), wall((0, 3), (40, 3)), already=True)

    assert flee(scene, ours, 3, 3) == [(6, 5)]
    assert flee(scene, ours, 3, 3) == []


@NOWHERE
@pytest.mark.parametrize("already", [False, True])
@pytest.mark.parametrize(("half", "survives"), [(2, False), (8, True)])
def test_a_unit_that_is_shut_in_is_trapped_if_it_has_no_room_to_run(scene, half, survives, already):
    assert bool(flee(scene, runner(scene, (20, 20), (40, 20), *cell(half), already=already), 3, 3)) == survives


def bystander(scene, at, *terrain, start=(20, 20), **traits):
    """A unit is about to flee east along y = 20, past a friend."""
    ours, friend, theirs = scene.muster([squad(), squad(**traits)], [squad()], terrain=terrain)
    for piece, place in ((ours, start), (friend, at), (theirs, (start[0] - 8, 20))):
        scene.place(piece, place)
    return ours, friend


@PANIC
def test_a_friend_that_is_passed_within_an_inch_tests_and_has_had_its_move_if_it_flees(scene):
    ours, friend = bystander(scene, (24, 22))
    scene.enter(Phase.MOVEMENT)

    flee(scene.dice(leadership=FAIL), ours, 4, 4, 1, 1)

    assert friend.has(FALLING_BACK)
    assert friend.has(HAS_MOVED)
    assert [each.because[0] for each in scene.events(events.Tested)] == ["Blind Panic"]


@PANIC
def test_a_unit_spreads_panic_on_its_way_off_the_table(scene):
    ours, friend = bystander(scene, (69, 21.5), start=(66, 20))

    assert flee(scene.dice(leadership=PASS), ours, 4, 4) == []
    assert [each.unit for each in scene.events(events.Tested)] == [friend.id]


@PANIC
@pytest.mark.parametrize(
    ("y", "rules", "status", "terrain"),
    [
        (22.1, [], None, []),
        (22, ["Fearless"], None, []),
        (22, [], PINNED, []),
        (22, [], FALLING_BACK, []),
        (22, [], None, [wall((18, 21), (30, 21), 0.5)]),
    ],
    ids=["further off", "Fearless", "Pinned", "Falling Back", "behind a wall"],
)
def test_other_friends_take_no_test(scene, y, rules, status, terrain):
    ours, friend = bystander(scene, (24, y), *terrain, rules=rules)
    if status:
        scene.battle.give(friend.unit, status)

    flee(scene, ours, 4, 4)

    assert scene.events(events.Tested) == []
