"""What a unit's condition keeps it from doing."""

import pytest

from tests.rulesets.hh2.manoeuvres import movement_phase, was_asked
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import LOCKED, PINNED, REGROUPED, Phase


@pytest.mark.parametrize("status", [None, LOCKED, PINNED, REGROUPED])
def test_only_a_free_unit_is_offered_a_move(scene, status):
    unit, _ = scene.face_off(squad(), squad(), inches=0 if status is LOCKED else 40)
    scene.enter(Phase.MOVEMENT)
    if status:
        scene.battle.give(unit.unit, status)

    movement_phase(scene)

    assert was_asked(scene, "Movement") == (status is None)
