import pytest

from tests.rulesets.hh3.shooting.gunnery import fire, fire_and_check_morale
from tests.rulesets.hh3.troops import gun, squad, together, vehicle
from wartable.engine import events
from wartable.rulesets.hh3.shooting.morale_sub_phase import check_morale
from wartable.rulesets.hh3.statuses import statuses_of
from wartable.rulesets.hh3.terms import PINNED, ROUTED, STUNNED, SUPPRESSED

KILLER = gun(s=8, ap=2)


@pytest.mark.rule("hh3.core.morale-sub-phase")
@pytest.mark.parametrize(("size", "dice", "statuses"), [(4, [4, 4], [ROUTED]), (4, [3, 4], []), (5, [], [])])
def test_losing_a_quarter_to_one_attack_calls_for_a_leadership_check(scene, size, dice, statuses):
    ours, theirs = scene.face_off(squad(1, KILLER), squad(size), inches=9)
    fire(scene.dice(hit=[6], wound=[6]), ours)
    assert not scene.events(events.Tested)
    scene.dice(leadership=dice).perform(check_morale())

    assert statuses_of(theirs.unit) == statuses


@pytest.mark.rule("hh3.core.morale-sub-phase")
def test_the_losses_of_two_attacks_do_not_add_up(scene):
    one, other, theirs = scene.muster([squad(1, KILLER)] * 2, [squad(6)])
    for piece, x in ((one, 10), (other, 12), (theirs, 20)):
        scene.line_up(piece, x)
    fire(scene.dice(hit=[6, 6], wound=[6, 6]), one)
    fire_and_check_morale(scene, other)

    assert (len(theirs), scene.events(events.Tested)) == (4, [])


@pytest.mark.rule("hh3.core.morale-sub-phase")
def test_casualties_that_break_coherency_call_for_a_cool_check(scene):
    ours, theirs = scene.muster([squad(1, KILLER)], [together(squad(2), squad(W=2), squad(2))])
    scene.place(ours, (10, 20))
    scene.place(theirs, *((20, 20 + 2.9 * file) for file in range(5)))
    scene.battle.wound(scene.battle.models[theirs.models[2]], 1, rule="a test")
    fire_and_check_morale(scene.dice(hit=[6], wound=[6], cool=[4, 4]), ours)

    assert statuses_of(theirs.unit) == [SUPPRESSED]


@pytest.mark.rule("hh3.special.pinning", "hh3.special.panic")
@pytest.mark.parametrize(
    ("rule", "check", "status"), [("Pinning (2)", "cool", PINNED), ("Panic (2)", "leadership", ROUTED)]
)
@pytest.mark.parametrize("wounds", [True, False])
def test_a_wound_unnerves_although_it_is_saved(scene, rule, check, status, wounds):
    ours, theirs = scene.face_off(squad(1, gun(rule)), squad(), inches=9)
    scene.dice(hit=[6], **({"wound": [6], "save": [6], check: [3, 3]} if wounds else {"wound": [1]}))
    fire_and_check_morale(scene, ours)

    assert theirs.has(status) is wounds


@pytest.mark.rule("hh3.special.suppressive", "hh3.special.stun")
@pytest.mark.parametrize(("rule", "status"), [("Suppressive (2)", SUPPRESSED), ("Stun (2)", STUNNED)])
@pytest.mark.parametrize("hits", [True, False])
def test_a_hit_unnerves_although_it_does_not_wound(scene, rule, status, hits):
    ours, theirs = scene.face_off(squad(1, gun(rule)), squad(), inches=9)
    fire_and_check_morale(scene.dice(hit=[6], wound=[1], cool=[3, 3]) if hits else scene.dice(hit=[1]), ours)

    assert theirs.has(status) is hits


@pytest.mark.rule("hh3.core.morale-sub-phase")
@pytest.mark.parametrize(("rout", "cool", "against"), [([1, 1], [1, 1], [7, 4]), ([6, 6], [], [7])])
def test_one_check_a_status_at_the_greatest_penalty_and_a_rout_ends_them(scene, rout, cool, against):
    firers = together(squad(1, gun("Pinning (3)", "Panic (0)")), squad(1, gun("Pinning (1)")))
    ours, _ = scene.face_off(firers, squad(), inches=9)
    fire_and_check_morale(scene.dice(hit=[6, 6], wound=[6, 6], save=[6, 6], leadership=rout, cool=cool), ours)

    assert [each.against for each in scene.events(events.Tested)] == against


def test_a_vehicle_makes_no_check(scene):
    ours, theirs = scene.face_off(squad(1, gun("Suppressive (2)", s=5)), vehicle(), inches=9)
    fire_and_check_morale(scene.dice(hit=[6], penetration=[1]), ours)

    assert not statuses_of(theirs.unit)
