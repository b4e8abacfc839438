import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, PASS, chasm, in_coherency, may_charge, refused, why_not
from tests.rulesets.hh2.motor_pool import activate, drive, pace, riding, set_down, transport
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine import events
from wartable.rulesets.hh2.missions.terms import FROM_RESERVE
from wartable.rulesets.hh2.terms import PINNED, Act, Fact
from wartable.rulesets.hh2.vehicles.damage import suffer_result, wreck
from wartable.rulesets.hh2.vehicles.damage_terms import Result
from wartable.rulesets.hh2.vehicles.disembarking import may_disembark
from wartable.rulesets.hh2.vehicles.transports import board, bulk, may_carry
from wartable.table.measure import Position

HERO = squad(rules=["Independent Character"], kind="Infantry (Character)", name="Hero")


@pytest.mark.rule("hh2.vehicle.transport-capacity", "hh2.special.bulky")
@pytest.mark.parametrize(
    ("troops", "rules", "fits"),
    [
        (squad(12), [], True),
        (squad(13), [], False),
        (squad(6, rules=["Bulky (2)"]), [], True),
        (squad(5, rules=["Bulky (3)"]), [], False),
        (squad(1, rules=["Bulky (2)"]), ["Infantry Transport"], False),
        (squad(12), ["Infantry Transport"], True),
        (squad(1, kind="Cavalry"), [], False),
        (squad(1, kind="Dreadnought", W=6), [], False),
        (squad(1, kind="Dreadnought", W=8), ["Dreadnought Transport"], True),
        (squad(1, kind="Dreadnought", W=9), ["Dreadnought Transport"], False),
        (squad(2, kind="Automata", W=3), ["Transport Bay"], True),
        (squad(2, kind="Automata", W=4), ["Transport Bay"], False),
    ],
)
def test_who_fits_in_a_transport_for_twelve(scene, troops, rules, fits):
    riders, rhino, _ = scene.muster([troops, transport(rules=rules)], [squad()])
    assert may_carry(scene.battle, rhino.models[0], riders.unit) == fits


@pytest.mark.rule("hh2.vehicle.transport-capacity")
def test_characters_may_ride_with_one_unit_and_a_second_unit_may_not(scene):
    riders, others, hero, rhino, _ = scene.muster([squad(5), squad(5), HERO, transport()], [squad()])
    board(scene.battle, riders.unit, rhino.models[0])
    assert may_carry(scene.battle, rhino.models[0], hero.unit)
    assert not may_carry(scene.battle, rhino.models[0], others.unit)


@pytest.mark.rule("hh2.vehicle.transport-capacity")
def test_passengers_are_fearless_only_while_aboard(scene):
    riders, _, _ = riding(scene)
    assert scene.battle.allows(riders.unit, Act.PASS_MORALE_CHECKS) == "Fearless"
    activate(scene, riders)
    assert not scene.battle.allows(riders.unit, Act.PASS_MORALE_CHECKS)


@pytest.mark.rule("hh2.special.bulky")
@pytest.mark.parametrize(
    ("rules", "each"),
    [(["Jump Pack"], 2), (["Jet Pack", "Bulky (2)"], 3), (["Warhawk Jump Pack", "Bulky (2 or 3)"], 2)],
)
def test_a_pack_makes_its_bearer_bulky_or_bulkier(scene, rules, each):
    troops, _ = scene.muster([squad(2, rules=rules)], [squad()])
    assert bulk(scene.battle, troops.models) == 2 * each


def beside_a_transport(scene, count, x, **changes):
    troops, rhino, enemy = scene.muster([squad(count), transport(**changes)], [squad()])
    scene.place(rhino, (20, 20))
    scene.place(troops, *((x - 1.2 * (file // 5), 17.6 + 1.2 * (file % 5)) for file in range(count)))
    scene.place(enemy, (70, 20))
    return troops, rhino


@pytest.mark.rule("hh2.vehicle.embarking")
def test_a_unit_moves_up_to_the_doors_and_is_carried_off(scene):
    troops, rhino = beside_a_transport(scene, 10, 12)
    activate(scene.answer("Running", "Embark on Rhino"), troops)
    assert (troops.unit.inside, scene.battle.on_table(troops.unit)) == (rhino.models[0], False)
    drive(scene, rhino, "Cruising", (34, 20))
    assert rhino.positions[0].x == 34


@pytest.mark.parametrize(("x", "access"), [(8.4, "Rear"), (12, "Front")])
@pytest.mark.rule("hh2.vehicle.embarking")
def test_a_unit_that_cannot_reach_an_access_point_stays_outside(scene, x, access):
    troops, _ = beside_a_transport(scene, 5, x, Access=access)
    activate(scene, troops)
    assert not any("Embark" in label for label in scene.offered("Running"))


@pytest.mark.rule("hh2.vehicle.embarking")
def test_every_model_must_end_within_two_inches(scene):
    troops, _ = beside_a_transport(scene, 2, 14)
    scene.answer("Running", "Embark").answer("Embarking", scene.steps(troops, [None, [(16, 20)]]))
    with refused("Embarking"):
        activate(scene, troops)


@pytest.mark.rule("hh2.vehicle.disembarking")
def test_passengers_get_out_at_a_door_and_move_from_it(scene):
    riders, _, _ = riding(scene, squad(10))
    scene.answer("Disembarking", "the rear").answer("Movement", lambda asked: asked.toward((0, 20)))
    activate(scene, riders)
    assert scene.offered("Disembarking")[-1] == "Stay aboard"
    assert len(scene.offered("Disembarking")) == 4
    assert min(at.x for at in riders.positions) == pytest.approx(18 - 7 - 0.5, abs=0.3)
    assert in_coherency(scene, riders)
    assert Fact.MOVED in pace(scene, riders)


@pytest.mark.rule("hh2.vehicle.disembarking")
@pytest.mark.parametrize("kind", ["Vehicle (Transport)", "Vehicle (Transport, Fast)"])
@pytest.mark.parametrize(("x", "may"), [(27, True), (27.1, False)])
def test_nobody_gets_out_after_more_than_half_a_move(scene, kind, x, may):
    riders, rhino, _ = riding(scene, carrier=transport(kind=kind))
    drive(scene, rhino, '14"', (x, 20))
    assert may_disembark(scene.battle, riders.unit) == may


def test_passengers_who_wait_are_asked_again_once_the_transport_has_moved(scene):
    riders, rhino, _ = riding(scene)
    activate(scene.answer("Disembarking", "Stay"), riders)
    assert not may_disembark(scene.battle, riders.unit)
    drive(scene, rhino, "Combat", (22, 20))
    assert may_disembark(scene.battle, riders.unit)


@pytest.mark.rule("hh2.special.assault-vehicle", "hh2.vehicle.disembarking")
@pytest.mark.parametrize(
    ("rules", "just_arrived", "may"),
    [([], False, False), (["Assault Vehicle"], False, True), (["Assault Vehicle"], True, False)],
)
def test_only_an_assault_vehicle_lets_its_passengers_charge(scene, rules, just_arrived, may):
    riders, _, enemy = riding(scene, carrier=transport(rules=rules))
    scene.place(enemy, (20, 30))
    if just_arrived:
        scene.battle.give(riders.unit, FROM_RESERVE)
    activate(scene, riders)
    assert may_charge(scene, riders, enemy) == may


@pytest.mark.rule("hh2.vehicle.emergency-disembarkation")
def test_a_blocked_door_forces_an_emergency_exit(scene):
    riders, _, _ = riding(scene, carrier=transport(Access="Rear"), terrain=[chasm(10, 10, 17.9, 30)])
    activate(scene, riders)
    assert scene.offered("Disembarking") == ["Emergency Disembarkation", "Stay aboard"]
    assert scene.battle.on_table(riders.unit)
    assert scene.battle.forbids(riders.unit, Act.SHOOT) == "Emergency Disembarkation"


WALLED_IN = [chasm(10, 10, 17.9, 30), chasm(22.1, 10, 30, 30), chasm(17.9, 10, 22.1, 18.4), chasm(17.9, 21.6, 22.1, 30)]


@pytest.mark.rule("hh2.vehicle.emergency-disembarkation")
def test_with_no_way_out_the_unit_stays_inside(scene):
    riders, rhino, _ = riding(scene, terrain=WALLED_IN)
    activate(scene, riders)
    assert riders.unit.inside == rhino.models[0]
    assert "no room" in why_not(scene, "Disembarking")


@pytest.mark.rule("hh2.vehicle.destroyed-transports")
def test_passengers_leave_a_wreck_and_test_for_pinning(scene):
    riders, rhino, _ = riding(scene, squad(10))
    scene.dice(leadership=FAIL).run(wreck(scene.battle, rhino.models[0], rule="Test"))
    gaps = scene.battle.field.gaps_to(scene.battle.table.terrain[-1].outline, riders.models)
    assert -0.005 <= gaps.min() <= gaps.max() <= 3
    assert in_coherency(scene, riders)
    assert riders.has(PINNED)


@pytest.mark.rule("hh2.vehicle.destroyed-transports")
@pytest.mark.parametrize("x", [20, 25.6])
def test_a_survivor_stands_neither_on_the_wreck_nor_far_from_it(scene, x):
    riders, rhino, _ = riding(scene, squad(1))
    scene.answer("Destroyed Transports", set_down(riders, Position(x, 20)))
    with refused("Destroyed Transports"):
        scene.run(wreck(scene.battle, rhino.models[0], rule="Test"))


@pytest.mark.rule("hh2.vehicle.destroyed-transports")
def test_passengers_with_nowhere_to_go_die(scene):
    riders, rhino, _ = riding(scene, terrain=WALLED_IN)
    scene.run(wreck(scene.battle, rhino.models[0], rule="Test"))
    assert scene.events(events.Destroyed, unit=riders.id)


def test_an_explosion_hits_every_passenger(scene):
    riders, rhino, _ = riding(scene, squad(3))
    scene.dice(explosion=[1], wound=[2, 2, 1], save=[1, 3], leadership=PASS)
    scene.run(suffer_result(scene.battle, rhino.models[0], Result.EXPLODES, rule="Test"))
    assert len(riders) == 2
    assert all(abs(at.x - 20) <= 3.5 for at in riders.positions)


def test_the_unit_that_wrecked_a_transport_may_charge_its_passengers(scene):
    riders, rhino, enemy = riding(scene, carrier=transport(HP=1), enemies=squad(1, gun("Assault 1", s=8)))
    scene.place(enemy, (20, 26))
    scene.next_turn()
    scene.answer("Destroyed Transports", lambda asked: asked.toward((20, 23)))
    scene.dice(hit=[6], penetration=[3], leadership=PASS).shoot(enemy, rhino)
    assert may_charge(scene, enemy, riders)


@pytest.mark.parametrize(("dice", "bar"), [([1, 2], ""), ([6, 6], "Passengers Shaken")])
def test_passengers_who_fail_a_test_when_their_transport_is_shaken_fire_snap_shots(scene, dice, bar):
    riders, rhino, _ = riding(scene)
    scene.dice(leadership=dice).run(suffer_result(scene.battle, rhino.models[0], Result.SHAKEN, rule="test"))
    assert scene.battle.forbids(riders.unit, Act.AIM) == bar
