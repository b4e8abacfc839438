"""Joining, leaving and embarking in Reserves."""

from dataclasses import replace

import pytest

from tests.rulesets.hh3.assault.melees import hero
from tests.rulesets.hh3.missions.fields import call_reserves, in_reserves
from tests.rulesets.hh3.troops import squad, vehicle
from wartable.engine.events import Rolled
from wartable.rulesets.hh3.missions.reserves.regrouping import RULE
from wartable.rulesets.hh3.movement.company import enlist
from wartable.rulesets.hh3.terms import Phase


def reserves(scene):
    sheets = [hero(), squad(2, name="First"), squad(2, name="Second"), vehicle(kind="Vehicle (Transport)", capacity=3)]
    leader, first, second, tank, _ = scene.muster(sheets, [squad()])
    enlist(scene.battle, leader.unit, first.unit)
    in_reserves(scene, first, second, tank)
    return leader, first, second, tank


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_a_character_changes_units_and_they_embark_and_share_one_test(scene):
    _, first, second, tank = reserves(scene)

    scene.answer(RULE, "Hero leaves", "Hero joins Second", "Second embarks").play(Phase.START)
    call_reserves(scene.dice(reserves=[1, 1]))

    assert (len(first), len(second), second.unit.inside) == (2, 3, tank.models[0])
    assert [each.unit for each in scene.events(Rolled, purpose="reserves")] == [first.id, tank.id]


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_a_character_that_leaves_is_called_on_its_own(scene):
    leader, *_ = reserves(scene)

    scene.answer(RULE, "Hero leaves").play(Phase.START)
    call_reserves(scene.dice(reserves=[1] * 4))

    assert scene.events(Rolled, purpose="reserves", unit=leader.id)


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_a_unit_embarks_only_on_a_transport_that_is_in_reserves_and_has_room(scene):
    transport = vehicle(kind="Vehicle (Transport)", capacity=3)
    sheets = [squad(3, name="Three"), squad(4, name="Four"), transport, replace(transport, name="Deployed")]
    *waiting, deployed, _ = scene.muster(sheets, [squad()])
    scene.place(deployed, (10, 20))
    in_reserves(scene, *waiting)

    scene.play(Phase.START)

    assert scene.offered(RULE) == ["Leave them as they are", "Three embarks on Tank"]
