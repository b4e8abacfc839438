import pytest

from tests.rulesets.hh2.manoeuvres import PASS, blows, leaderships, may_charge, minefield, needed, refused, was_asked
from tests.rulesets.hh2.motor_pool import drive
from tests.rulesets.hh2.troops import blade, gun, squad, vehicle
from wartable.engine import events
from wartable.rulesets.hh2.assault.prospects import combat_forecast
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.vehicles.terms import IMMOBILISED

pytestmark = pytest.mark.rule("hh2.vehicle.knights-and-titans")

SWORD = blade(s=10, ap=2, name="Sword")
CANNON = gun("Heavy 1", s=9, name="Cannon"), "Arm"


def knight(*arms, sub_type="Knight", **changes):
    profile = {"M": 10, "WS": 4, "S": 8, "I": 4, "A": 2, "Front": 13, "Rear": 10, "HP": 7} | changes
    return vehicle(*arms, kind=f"Vehicle ({sub_type})", **profile)


def meeting(scene, first, second, inches, **options):
    """A hull that faces a file of models, so many inches away."""
    pieces = scene.muster([first], [second], **options)
    hull, foot = pieces if first.name == "Tank" else pieces[::-1]
    scene.place(hull, (20, 20))
    scene.place(foot, *((22.5 + inches + 1.2 * rank, 20) for rank in range(len(foot))))
    return hull, foot


@pytest.mark.parametrize("sub_type", ["Knight", "Titan"])
def test_it_charges_strikes_and_stomps_and_is_never_locked(scene, sub_type):
    walker, foot = meeting(scene, knight(SWORD, sub_type=sub_type), squad(2, A=0), 3)

    scene.dice(charge=[2, 2]).charge(walker, foot)
    scene.dice(hit=[1, 1, 1], stomp=[3]).dice(hit=[4, 1, 1, 1], wound=[2], leadership=PASS).fight()

    assert blows(scene) == [(walker.id, 4, 3), (walker.id, 1, 4)]
    assert foot.wounds == [1, 0]
    assert leaderships(scene) == [6]
    assert not walker.has(LOCKED)
    assert not foot.has(LOCKED)
    assert not was_asked(scene, "Consolidation")


def test_it_does_not_stomp_on_a_giant_and_gains_an_attack_for_each_further_weapon(scene):
    walker, _ = meeting(scene, knight(SWORD, SWORD, SWORD), squad(A=0, W=8), 0)

    scene.dice(hit=[1] * 4).fight()

    assert blows(scene) == [(walker.id, 4, 4)]


def test_it_is_struck_on_its_front_at_its_own_skill_and_is_never_immobilised(scene):
    walker, _ = meeting(scene, squad(1, blade(s=10), A=2, W=8, I=5), knight(), 0)

    scene.dice(hit=[4, 4], penetration=[2, 4], damage_table=[6]).dice(hit=[1, 1]).fight()

    assert needed(scene, "hit")[0] == 4
    assert walker.wounds == [6]
    assert not IMMOBILISED.on(scene.battle.models[walker.models[0]])


@pytest.mark.parametrize(("wounds", "reacts"), [(7, False), (8, True)])
def test_it_fires_overwatch_only_at_a_giant(scene, wounds, reacts):
    walker, foot = meeting(scene, squad(W=wounds), knight(CANNON), 2)

    scene.dice(charge=[1, 1]).charge(foot, walker)

    assert scene.offered("Reactions") == (["Do not react", "Overwatch with Tank"] if reacts else [])


def test_terrain_neither_slows_nor_harms_it(scene):
    walker, foot = meeting(scene, knight(), squad(), 5, terrain=[minefield(23, 10, 25, 30)])

    scene.dice(charge=[2, 2]).charge(walker, foot)

    assert scene.battle.in_contact(walker.unit, foot.unit)
    assert not scene.events(events.Rolled, purpose="dangerous")


def test_its_charge_is_forecast_where_a_tank_has_none(scene):
    assert not may_charge(scene, *meeting(scene, vehicle(), squad(3), 3))

    walker, foot = meeting(scene, knight(), squad(3), 3)

    assert may_charge(scene, walker, foot)
    assert combat_forecast(scene.battle, walker.unit, foot.unit).inflicted > 10


@pytest.mark.parametrize("kind", ["Infantry", "Cavalry"])
def test_it_steps_over_infantry_and_cavalry(scene, kind):
    walker, _ = meeting(scene, knight(), squad(kind=kind), 1.5)

    drive(scene, walker, "Cruising", (28, 20))

    assert walker.positions[0].x == 28


@pytest.mark.parametrize(("kind", "x"), [("Dreadnought", 28), ("Infantry", 27)])
def test_it_steps_over_nothing_bigger_and_stops_an_inch_away(scene, kind, x):
    walker, _ = meeting(scene, knight(), squad(kind=kind), 1.5)

    with refused("Models in the Way"):
        drive(scene, walker, "Cruising", (x, 20))
