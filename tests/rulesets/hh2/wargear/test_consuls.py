import pytest

from tests.rulesets.hh2.firing_range import wall
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, leaderships
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Phase, Timing

PLASMA = gun("Assault 1", s=7, ap=2)


def stand(scene, pieces, *points):
    for piece, point in zip(pieces, points, strict=True):
        scene.line_up(piece, *point)
    return pieces


@pytest.mark.parametrize(("y", "rolls", "hull_points"), [(27, [1, 3], 2), (27.1, [1], 3)])
def test_a_siege_breaker_gives_sunder_to_a_unit_within_six_inches(scene, y, rolls, hull_points):
    pieces = scene.muster([squad(rules=["Art of Destruction"]), squad(1, PLASMA)], [vehicle()])
    _, gunner, tank = stand(scene, pieces, (20, 20), (20, y), (35, 27))
    scene.enter(Phase.SHOOTING)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))

    scene.dice(hit=[6], penetration=rolls).shoot(gunner, tank)

    assert tank.wounds == [hull_points]


@pytest.mark.parametrize(("marked", "rolls", "wounds"), [("Near", [1, 6], 2), ("Far", [1], 3)])
def test_ones_to_wound_are_rolled_again_against_the_unit_marked_for_death(scene, marked, rolls, wounds):
    pieces = scene.muster([squad(1, PLASMA, rules=["Marked For Death"])], [squad(W=3, name="Near"), squad(name="Far")])
    seeker, near, _ = stand(scene, pieces, (20, 20), (30, 20), (60, 20))
    scene.answer("Marked for Death", marked)
    for _ in range(2):
        scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))

    scene.dice(hit=[6], wound=rolls).shoot(seeker, near)

    assert (near.wounds, [asked.rule for asked in scene.asked].count("Marked for Death")) == ([wounds], 1)


def test_a_master_sniper_rends_on_a_two_and_shakes_the_survivors(scene):
    vigilator = squad(1, gun("Heavy 1, Sniper, Pinning"), rules=["Master Sniper"])
    sniper, target = scene.face_off(vigilator, squad(W=3, T=7), inches=20)

    scene.dice(hit=[6], wound=[2], leadership=PASS).shoot(sniper, target)

    assert (target.wounds, leaderships(scene)) == ([2], [6])


@pytest.mark.parametrize(("faces", "shaken"), [(PASS, [False, False, True]), (FAIL, [True, True, True])])
def test_a_delegatus_may_once_rally_the_units_that_see_him(scene, faces, shaken):
    army = [squad(rules=["Rally the Legion"]), squad(), squad(), squad()]
    pieces = scene.muster(army, [squad()], terrain=[wall(25)])
    _, *friends, _ = stand(scene, pieces, (20, 20), (10, 20), (20, 40), (30, 20), (60, 20))
    statuses = PINNED, FALLING_BACK, PINNED
    for friend, status in zip(friends, statuses, strict=True):
        scene.battle.give(friend.unit, status)

    scene.dice(leadership=faces)
    for _ in range(2):
        scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))

    assert [friend.has(status) for friend, status in zip(friends, statuses, strict=True)] == shaken
