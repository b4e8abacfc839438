import pytest

from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.engine.analyst import harm_at
from wartable.engine.attachments import join
from wartable.rulesets.hh2.parade import SHOOTING, STRUCK, ranks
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


def likeness(scene, placed, part):
    return ranks(scene.battle, placed.unit, part)[0].likeness


def test_one_estimate_serves_whatever_statuses_have_no_bearing_on_a_part(scene):
    firers, targets = scene.face_off(squad(4, BOLTER), squad(10), inches=18)
    before = likeness(scene, firers, SHOOTING), likeness(scene, targets, STRUCK)

    scene.battle.give(scene.battle.state, STATUARY)
    scene.battle.give(firers.unit, RAN)
    scene.battle.give(targets.unit, PINNED)

    assert (likeness(scene, firers, SHOOTING), likeness(scene, targets, STRUCK)) == before


def test_an_estimate_feels_the_rule_that_a_character_lends_to_the_unit_that_he_has_joined(scene):
    firers, targets, apothecary = scene.muster([squad(4, BOLTER)], [squad(10), squad(1, rules=["Narthecium"])])
    before = fire(scene, firers, targets)

    join(scene.battle, apothecary.unit, targets.unit, rule="Test")

    assert fire(scene, firers, targets) == pytest.approx(2 / 3 * before)
