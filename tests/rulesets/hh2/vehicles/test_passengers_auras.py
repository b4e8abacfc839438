import pytest

from tests.rulesets.hh2.motor_pool import riding
from tests.rulesets.hh2.troops import squad
from wartable.effects.conditions import Near
from wartable.rulesets.hh2.facts import is_true

pytestmark = pytest.mark.rule("hh2.vehicle.embarking")

FEAR = "Fear (1)"
NEAR_FEAR = Near(12, FEAR, enemy=True)


@pytest.mark.parametrize(("x", "felt"), [(34.5, True), (34.6, False)])
def test_a_passengers_aura_is_measured_from_the_hull(scene, x, felt):
    _, _, enemy = riding(scene, squad(rules=[FEAR]))
    scene.place(enemy, (x, 20))
    assert is_true(scene.battle, enemy.models[0], NEAR_FEAR) == felt


@pytest.mark.parametrize(("x", "felt"), [(34.5, True), (34.6, False)])
def test_an_aura_is_measured_to_a_passengers_hull(scene, x, felt):
    riders, _, enemy = riding(scene, enemies=squad(rules=[FEAR]))
    scene.place(enemy, (x, 20))
    assert is_true(scene.battle, riders.models[0], NEAR_FEAR) == felt


def test_a_passenger_in_reserve_has_no_aura(scene):
    _, rhino, enemy = riding(scene, squad(rules=[FEAR]))
    scene.place(enemy, (25, 20))
    scene.battle.withdraw(rhino.unit, rule="Reserves")
    assert not is_true(scene.battle, enemy.models[0], NEAR_FEAR)
