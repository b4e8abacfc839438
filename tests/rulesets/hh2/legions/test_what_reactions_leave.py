"""What the Legions' Advanced Reactions do to those who make them, and to their enemies."""

import pytest

from tests.rulesets.hh2.legionaries import of
from tests.rulesets.hh2.manoeuvres import leaderships, needed
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED

pytestmark = pytest.mark.rule("hh2.reaction.advanced-reactions")

RIFLE = gun("Assault 1")


def test_a_unit_charged_in_its_own_turn_makes_no_reaction(scene):
    firer, eaters = scene.face_off(squad(1, RIFLE), of("World Eaters"), inches=6)

    scene.dice(hit=[1], charge=[4, 4]).shoot(firer, eaters, reaction="Savage Tide")

    assert eaters.has(LOCKED)
    assert [asked.player for asked in scene.asked if asked.rule == "Reactions"] == [1]


def test_a_remorseless_advance_is_neither_pinned_nor_broken(scene):
    firer, guard = scene.face_off(squad(1, gun("Assault 1, Pinning")), of("Death Guard", 2, Sv="-"), inches=15)

    scene.dice(hit=[6], wound=[6], mitigation=[1]).shoot(firer, guard, reaction="Remorseless Advance")
    scene.end_phase()

    assert len(guard) == 1
    assert leaderships(scene) == [None, None]
    assert not guard.has(PINNED)
    assert not guard.has(FALLING_BACK)


def test_angels_of_death_that_fail_their_test_are_stubborn(scene):
    charger, angels = scene.face_off(squad(), of("Dark Angels", W=3, A=0, Sv="-"), inches=5)
    scene.dice(charge=[6, 6], leadership=[4, 4]).charge(charger, angels, reaction="Angels of Death")

    scene.dice(hit=[6, 6], wound=[6, 6], leadership=[3, 4]).fight()

    assert leaderships(scene) == [7, 7]
    assert angels.has(LOCKED)


def test_those_ready_for_sacrifice_strike_truer_and_harder(scene):
    charger, salamanders = scene.face_off(squad(A=0), of("Salamanders"), inches=5)
    scene.dice(charge=[6, 6]).charge(charger, salamanders, reaction="Duty is Sacrifice")

    scene.dice(hit=[3, 1], wound=[1]).fight()

    assert needed(scene, "hit") + needed(scene, "wound") == [3, 3]


def test_the_gorgons_spite_gets_hot(scene):
    charger, hands = scene.face_off(squad(), of("Iron Hands", 1, RIFLE, W=2, Sv="-"), inches=5)

    scene.dice(charge=[6, 6], hit=[1, 2]).charge(charger, hands, reaction="Gorgon")

    assert hands.wounds == [1]
