import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    leaderships,
    needed,
    ruin,
    xs,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, gun, squad
from wartable.engine import events
from wartable.rulesets.hh2.terms import LOCKED, PINNED


@pytest.mark.rule("hh2.reaction.overwatch")
def test_overwatch_is_aimed_fire_after_the_roll_and_before_the_move(scene):
    unit, enemy = scene.face_off(squad(), squad(1, gun("Heavy 1")), inches=6)

    scene.dice(charge=[3, 3], hit=[2]).charge(unit, enemy, reaction="Overwatch")

    told = [type(each) for each in scene.events((events.Rolled, events.Reacted, events.Moved))]
    assert told == [events.Rolled, events.Reacted, events.Rolled, events.Moved]
    assert needed(scene, "hit") == [3]


@pytest.mark.rule("hh2.reaction.overwatch")
def test_a_charge_that_fails_may_be_shot_at_too_and_then_surges(scene):
    unit, enemy = scene.face_off(squad(), squad(1, BOLTER), inches=11)

    scene.dice(charge=[2, 2], hit=[1, 1]).charge(unit, enemy, reaction="Overwatch")

    assert xs(unit) == [22]


@pytest.mark.rule("hh2.reaction.overwatch")
def test_the_chargers_get_no_cover_save(scene):
    unit, enemy = scene.face_off(squad(Sv="-"), squad(1, BOLT_PISTOL), inches=6, terrain=[ruin(15, 15, 22, 25)])

    scene.dice(charge=[6, 6], hit=[3], wound=[4]).charge(unit, enemy, reaction="Overwatch")

    assert (len(unit), enemy.has(LOCKED)) == (0, False)


@pytest.mark.rule("hh2.reaction.overwatch")
def test_a_template_raises_a_wall_of_death(scene):
    unit, enemy = scene.face_off(squad(), squad(1, gun("Assault 1", inches="Template")), inches=11)

    scene.dice(charge=[6, 6], hits=[5], wound=[1, 1, 1]).charge(unit, enemy, reaction="Overwatch")

    assert [len(roll.faces) for roll in scene.events(events.Rolled, purpose="wound")] == [3]


@pytest.mark.rule("hh2.reaction.overwatch")
def test_killing_the_only_charger_in_reach_fails_the_charge_with_no_morale_check(scene):
    unit, enemy = scene.muster([squad(Sv="-") + squad(kind="Infantry (Character)")], [squad(1, BOLT_PISTOL)])
    scene.place(unit, (20, 20), (18, 20))
    scene.place(enemy, (27, 20))

    scene.dice(charge=[3, 3], hit=[3], wound=[4]).charge(unit, enemy, reaction="Overwatch")
    scene.end_phase()

    assert (xs(unit), unit.has(LOCKED), leaderships(scene)) == ([21], False, [])


@pytest.mark.rule("hh2.reaction.overwatch", "hh2.assault.surge-move")
def test_chargers_that_are_pinned_neither_charge_nor_surge(scene):
    unit, enemy = scene.face_off(squad(W=2, Sv="-"), squad(1, gun("Assault 1, Pinning")), inches=3)

    scene.dice(charge=[6, 6], hit=[3], wound=[4], leadership=FAIL).charge(unit, enemy, reaction="Overwatch")

    assert (xs(unit), unit.has(PINNED)) == ([20], True)


@pytest.mark.rule("hh2.reaction.overwatch", "hh2.reaction.eligibility")
def test_a_unit_already_reached_by_one_charge_cannot_fire_at_the_next(scene):
    first, second, enemy = scene.muster([squad(), squad()], [squad(1, BOLTER)])
    for piece, x in ((first, 20), (enemy, 24), (second, 28)):
        scene.line_up(piece, x)
    scene.dice(charge=[3, 3]).charge(first, enemy, reaction="Do not react")

    scene.dice(charge=[3, 3]).charge(second, enemy)

    assert [decision.rule for decision in scene.asked].count("Reactions") == 1
