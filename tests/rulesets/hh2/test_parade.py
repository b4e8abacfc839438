import pytest

from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.engine.analyst import harm_at
from wartable.rulesets.hh2.parade import on_parade
from wartable.rulesets.hh2.terms import NIGHT, PINNED, RAN, STATUARY


def fire(scene, firers, targets):
    return harm_at(scene.battle.analyst().firepower(firers.id, targets.id, moved=0), 18)


@pytest.mark.parametrize(("status", "share"), [(NIGHT, 3 / 4), (PINNED, 1 / 4)])
def test_an_estimate_feels_a_status_that_spoils_the_aim(scene, status, share):
    firers, targets = scene.face_off(squad(4, BOLTER), squad(10), inches=18)
    before = fire(scene, firers, targets)

    scene.battle.give(scene.battle.state if status is NIGHT else firers.unit, status)

    assert fire(scene, firers, targets) == pytest.approx(share * before)


def test_an_estimate_counts_the_models_that_are_left(scene):
    firers, targets = scene.face_off(squad(4, BOLTER), squad(10), inches=18)
    before = fire(scene, firers, targets)

    scene.battle.slay(scene.battle.models[firers.models[0]], rule="Test")

    assert fire(scene, firers, targets) == pytest.approx(3 / 4 * before)


def test_one_parade_serves_whatever_statuses_have_no_bearing_on_an_attack(scene):
    firers, targets = scene.face_off(squad(4, BOLTER), squad(10), inches=18)
    battle, model = scene.battle, firers.models[0]
    parade, _ = on_parade(battle, model, targets.unit)

    battle.give(battle.state, STATUARY)
    battle.give(targets.unit, RAN)

    assert on_parade(battle, model, targets.unit)[0] is parade
