"""The rules that come with a pack, a bike, a shield or a suit of armour."""

import pytest

from tests.rulesets.hh2.manoeuvres import blows, melee
from tests.rulesets.hh2.missions.companies import enrol
from tests.rulesets.hh2.missions.reserves import declare
from tests.rulesets.hh2.motor_pool import transport
from tests.rulesets.hh2.troops import BOLT_PISTOL, blade, gun, squad
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.vehicles.transports import may_carry

WARHAWK = "Legion Warhawk Jump Pack"
PACKS = ["Jump Pack", WARHAWK, "Jet Pack"]
LARGE_SHIELDS = [
    *("Boarding Shield", "Praesidium Shield", "Gravis Praesidium Shield"),
    *("Vigil Storm Shield", "Proteus-pattern Storm Shield", "Dragonscale Storm Shield"),
]


@pytest.mark.parametrize("gear", [*PACKS, "Scimitar Jetbike"])
def test_what_flies_may_deep_strike(scene, gear):
    enrol(scene, [squad(rules=[gear], name="Fliers"), squad(), squad()], [squad()])

    declare(scene)

    assert scene.offered("Deep Strike Assault") == ["Fliers"]


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize(("rules", "room"), [([], 2), (["Bulky (2)"], 3)])
def test_a_pack_takes_up_room_in_a_transport(scene, pack, rules, room):
    unit, *carriers, _ = scene.muster([squad(rules=[pack, *rules]), transport(room - 1), transport(room)], [squad()])

    assert [may_carry(scene.battle, each.models[0], unit.unit) for each in carriers] == [False, True]


def test_a_warhawk_pack_jumps_without_a_plain_one_beside_it(scene):
    unit, _ = scene.face_off(squad(rules=[WARHAWK]), squad(), inches=40)

    scene.answer("Running", "Use jump packs").move(unit, by=(12, 0))

    assert unit.positions[0].x == 32


@pytest.mark.parametrize("gear", [WARHAWK, "Spatha Combat Bike", "Scimitar Jetbike"])
def test_a_pack_or_a_bike_strikes_as_it_charges_home(scene, gear):
    unit, enemy = scene.face_off(squad(A=0, rules=[gear]), squad(A=0, Sv="-"), inches=2)
    scene.dice(charge=[2, 2]).charge(unit, enemy)

    scene.dice(wound=[4]).fight()

    assert not enemy


@pytest.mark.parametrize("shield", LARGE_SHIELDS)
def test_a_large_shield_leaves_one_hand_free(scene, shield):
    arms = blade("Two-handed", s=10, name="Greatsword"), blade(s=5, name="Sword"), BOLT_PISTOL
    unit, _ = melee(scene, squad(1, *arms, rules=[shield]), squad(A=0))

    scene.dice(hit=[1]).fight()

    assert [used.weapon for used in scene.events(WeaponUsed)] == ["Sword"]
    assert blows(scene) == [(unit.id, 4, 1)]


def test_gorgon_armour_dulls_pain(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1")), squad(rules=["Gorgon Terminator Armour"]), inches=10)

    scene.dice(hit=[6], wound=[6], save=[1], mitigation=[5]).shoot(firer, target)

    assert target.wounds == [1]
