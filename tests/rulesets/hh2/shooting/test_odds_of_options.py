"""What a player is told of an attack before choosing it: its odds, or why it may not be made."""

import pytest

from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.odds.answer import mean
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.shooting.refusals import why_not_shoot
from wartable.rulesets.hh2.terms import LOCKED, PINNED

A_BOLT = 2 / 3 * 1 / 2 * 1 / 3


def asked_to_charge(scene):
    scene.enter("assault")
    scene.answer("Declare Charge", "no more").perform(declare_a_charge())
    return scene.asked[-1]


def test_each_model_shoots_from_its_own_range(scene):
    ours, theirs = scene.muster([squad(3, BOLTER)], [squad(1, W=9)])
    scene.place(ours, (29, 20), (20, 22), (5, 24))
    scene.place(theirs, (40, 20))
    scene.enter("shooting")
    scene.answer("Choose a Target", "Hold fire").perform(shoot_with_a_unit())

    odds = scene.asked[-1].options[0].odds()

    assert mean(odds.wounds_lost) == pytest.approx((2 + 1) * A_BOLT)


def test_models_out_of_range_cannot_be_slain(scene):
    ours, theirs = scene.muster([squad(1, gun("Assault 30", inches=12))], [squad(2)])
    scene.place(ours, (20, 20))
    scene.place(theirs, (32, 20), (34.5, 20))

    odds = shooting_odds(scene.battle, ours.unit, theirs.unit)

    assert (odds.slain[1], len(odds.slain), odds.destroyed) == (pytest.approx(1 - (1 - A_BOLT) ** 30), 2, 0)


def test_a_charge_has_its_chance_and_its_fight_with_the_wounds_that_are_left(scene):
    _, theirs = scene.face_off(squad(3), squad(1, W=3), inches=6.5)
    scene.battle.models[theirs.models[0]].wounds = 1

    odds = asked_to_charge(scene).options[1].odds()

    assert odds.charge.chance == pytest.approx(21 / 36)
    assert odds.destroyed == pytest.approx(1 - (1 - 1 / 12) ** 6)


@pytest.mark.parametrize(
    ("inches", "status", "reason"),
    [(30, None, '30.0" away, and it reaches 24"'), (10, LOCKED, "locked in combat"), (10, None, "None")],
)
def test_a_unit_that_may_not_be_shot_at_says_why(scene, inches, status, reason):
    ours, theirs = scene.face_off(squad(1, BOLTER), squad(), inches=inches)
    if status:
        scene.battle.give(theirs.unit, status)

    assert reason in str(why_not_shoot(scene.battle, ours.id, theirs.id))


def test_a_charge_that_may_not_be_declared_says_why(scene):
    ours, pinned, near, far = scene.muster([squad(), squad()], [squad(), squad()])
    for piece, at in ((ours, (20, 20)), (pinned, (20, 24)), (near, (26, 20)), (far, (20, 5))):
        scene.place(piece, at)
    scene.battle.give(pinned.unit, PINNED)

    barred = asked_to_charge(scene).barred

    assert barred(ours.id, near.id) is None
    assert '14.0" away' in barred(ours.id, far.id).reason
    assert barred(pinned.id, None).rule == PINNED.name
