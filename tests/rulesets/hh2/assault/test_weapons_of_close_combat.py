"""Weapons and rules that work in close combat alone."""

import pytest

from tests.rulesets.hh2.buildings.works import siege
from tests.rulesets.hh2.manoeuvres import blows, melee
from tests.rulesets.hh2.troops import blade, squad, vehicle


@pytest.mark.rule("hh2.special.armourbane")
def test_armourbane_for_melee_adds_a_die_to_a_blow(scene):
    unit, tank = scene.muster([squad(1, blade("Armourbane (Melee)"))], [vehicle()])
    scene.place(unit, (27.5, 20))
    scene.place(tank, (30, 20))

    scene.dice(hit=[6], penetration=[3, 3]).fight()

    assert tank.wounds == [2]


def test_a_breacher_charge_is_one_hit_of_strength_ten_on_a_building(scene):
    bunker, _, sappers = siege(scene, squad(), squad(rules=["Breacher Charge"]), manned=False, at=26)
    scene.next_turn()
    scene.dice(charge=[6, 6]).charge(sappers, bunker)

    scene.dice(penetration=[4]).fight()

    assert blows(scene) == [(sappers.id, 1, 1)]
    assert bunker.wounds == [3]


@pytest.mark.rule("hh2.special.rampage")
def test_a_rampage_of_d3_is_rolled(scene):
    unit, _ = melee(scene, squad(rules=["Rampage (D3)"]), squad(2, A=0))

    scene.dice(rampage=[6], hit=[1] * 4).fight()

    assert blows(scene) == [(unit.id, 4, 4)]
