import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    fired,
    unarmoured,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, blade, squad
from wartable.engine.events import Declared, Rolled
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import LOCKED, Phase

SEQUENCE = "The Shooting Sequence"


def nominees(scene):
    """The units that may be nominated to shoot. The phase is then ended."""
    scene.enter(Phase.SHOOTING)
    asked_before = len(scene.asked)
    scene.perform(shoot_with_a_unit())
    return [option.unit for decision in scene.asked[asked_before:][:1] for option in decision.options[:-1]]


@pytest.mark.rule("hh2.shooting.sequence")
def test_units_shoot_one_at_a_time_in_the_order_chosen_and_each_only_once(scene):
    first, second, target = scene.muster(
        [squad(1, RIFLE, name="First"), squad(1, RIFLE, name="Second")], [unarmoured(3)]
    )
    scene.line_up(first, 20, 10)
    scene.line_up(second, 20, 30)
    scene.line_up(target, 30)
    scene.enter(Phase.SHOOTING)
    scene.answer(SEQUENCE, "Second").dice(hit=[3, 2], wound=[4])

    scene.perform(shoot_with_a_unit())

    assert [event.unit for event in scene.events(Declared)] == [second.id, first.id]
    assert len(target) == 2


@pytest.mark.rule("hh2.shooting.sequence")
def test_each_weapon_hits_wounds_and_is_saved_before_the_next_is_fired(scene):
    firers, target = scene.face_off(squad(1, RIFLE) + squad(1, BOLT_PISTOL), squad(2), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 4], save=[3, 3])

    scene.shoot(firers, target)

    assert [roll.purpose for roll in scene.events(Rolled)] == ["hit", "wound", "save"] * 2


@pytest.mark.rule("hh2.shooting.sequence")
@pytest.mark.parametrize(
    ("rule", "answer"), [(SEQUENCE, "End the"), ("Choose a Target", "Hold fire"), ("Select a Weapon", "Cease fire")]
)
def test_no_unit_has_to_shoot(scene, rule, answer):
    scene.face_off(squad(1, RIFLE), squad(), inches=10)
    scene.enter(Phase.SHOOTING)
    scene.answer(rule, answer)

    scene.perform(shoot_with_a_unit())

    assert fired(scene) == []


@pytest.mark.rule("hh2.shooting.eligibility")
def test_only_units_with_ranged_weapons_that_have_not_run_and_are_not_locked_may_shoot(scene):
    armed = squad(1, RIFLE)
    *ours, enemy = scene.muster([armed, armed, armed, squad(1, blade())], [squad()])
    for number, piece in enumerate(ours):
        scene.line_up(piece, 10, 10 + 5 * number)
    scene.line_up(enemy, 70)
    ready, running, locked, _ = ours
    scene.move(running, by=(9, 0), run=True)
    scene.enter(Phase.SHOOTING)
    scene.battle.give(locked.unit, LOCKED)

    assert nominees(scene) == [ready.id]
