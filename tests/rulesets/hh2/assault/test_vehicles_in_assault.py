import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, blows, leaderships, lock, may_charge, melee, needed, was_asked
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, blade, squad, vehicle
from wartable.engine import events
from wartable.engine.answers import Shared
from wartable.rulesets.hh2.assault.prospects import charge_modifier, combat_forecast
from wartable.rulesets.hh2.shooting.terms import MAY_ALSO_CHARGE, SHOT_AT
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.vehicles.terms import MOVED_LAST_TURN, ZOOMING

KRAK = ["Krak Grenades"]
MELTA_BOMBS = blade("Detonation, Unwieldy", s=8, ap=1, name="Melta bombs")
DREADNOUGHT = squad(kind="Dreadnought", T=7, W=6, A=0, Sv="2+")


def before_a_tank(scene, troops, tank=None, inches=0):
    """One model, so many inches from the front of a hull."""
    unit, hull = scene.muster([troops], [tank or vehicle(Front=14)])
    scene.place(unit, (27.5 - inches, 20))
    scene.place(hull, (30, 20, 0, 180))
    return unit, hull


def weapons_used(scene):
    return [each.weapon for each in scene.events(events.WeaponUsed)]


@pytest.mark.rule("hh2.vehicle.in-assault")
def test_a_charged_vehicle_is_struck_on_its_rear_and_locks_no_one(scene):
    unit, tank = before_a_tank(scene, squad(S=6), inches=2)

    scene.dice(charge=[1, 1]).charge(unit, tank)
    scene.dice(hit=[2, 1], penetration=[4]).fight()

    assert tank.wounds == [2]
    assert blows(scene) == [(unit.id, 4, 2)]
    assert not unit.has(LOCKED)
    assert not tank.has(LOCKED)
    assert leaderships(scene) == []
    assert not was_asked(scene, "Consolidation")


@pytest.mark.rule("hh2.vehicle.in-assault")
@pytest.mark.parametrize(("moved", "need"), [(0, 2), (1, 5)])
def test_models_that_touch_a_vehicle_strike_it_in_every_assault_phase(scene, moved, need):
    unit, tank = before_a_tank(scene, squad(S=6))
    scene.next_turn()
    scene.battle.note(scene.battle.models[tank.models[0]], MOVED_LAST_TURN, moved)

    scene.dice(hit=[1]).fight()

    assert blows(scene) == [(unit.id, 4, 1)]
    assert needed(scene, "hit") == [need]


@pytest.mark.rule("hh2.vehicle.in-assault")
def test_no_one_consolidates_after_wrecking_a_vehicle(scene):
    _, tank = before_a_tank(scene, squad(S=6), vehicle(HP=1))

    scene.dice(hit=[2], penetration=[4]).fight()

    assert len(tank) == 0
    assert not was_asked(scene, "Consolidation")


@pytest.mark.rule("hh2.vehicle.in-assault")
def test_a_penetrating_hit_counts_twice_towards_the_result(scene):
    unit, tank, escort = scene.muster([squad(S=6)], [vehicle(), squad(A=0)])
    scene.place(unit, (27.5, 20))
    scene.place(tank, (30, 20))
    scene.place(escort, (26.5, 20))
    lock(scene, unit, escort)

    scene.answer("Directing Attacks", Shared((1, 0)))
    scene.dice(hit=[2], penetration=[5], damage_table=[1], leadership=FAIL, sweep=[6], escape=[1]).fight()

    assert leaderships(scene) == [5]
    assert (len(escort), len(tank)) == (0, 1)


def test_a_vehicle_cannot_charge_nor_be_charged_aloft_or_by_a_unit_that_touches_it(scene):
    unit, tank = before_a_tank(scene, squad(), inches=3)
    assert may_charge(scene, unit, tank)
    assert charge_modifier(scene.battle, tank.unit) is None

    scene.battle.give(scene.battle.models[tank.models[0]], ZOOMING)
    assert not may_charge(scene, unit, tank)

    assert not may_charge(scene, *before_a_tank(scene, squad()))


def test_a_unit_may_charge_the_passengers_of_a_transport_that_it_shot(scene):
    unit, tank, passengers = scene.muster([squad()], [vehicle(), squad()])
    scene.place(unit, (20, 20))
    scene.place(passengers, (25, 20))
    scene.battle.note(unit.unit, SHOT_AT, tank.id)
    assert not may_charge(scene, unit, passengers)

    scene.battle.note(unit.unit, MAY_ALSO_CHARGE.about(passengers.id))

    assert may_charge(scene, unit, passengers)


@pytest.mark.rule("hh2.wargear.krak-grenades")
def test_krak_grenades_make_one_automatic_hit_at_the_last_step(scene):
    unit, tank = before_a_tank(scene, squad(A=3, S=3, rules=KRAK))

    scene.dice(penetration=[4]).fight()

    assert blows(scene) == [(unit.id, 1, 1)]
    assert tank.wounds == [2]


@pytest.mark.rule("hh2.wargear.krak-grenades")
def test_krak_grenades_can_be_set_on_a_dreadnought(scene):
    melee(scene, squad(rules=KRAK), DREADNOUGHT)

    scene.dice(wound=[4]).fight()

    assert weapons_used(scene) == ["Krak grenades"]
    assert needed(scene, "wound") == [5]


@pytest.mark.rule("hh2.wargear.krak-grenades", "hh2.special.detonation")
def test_neither_grenades_nor_bombs_are_offered_against_infantry(scene):
    unit, _ = melee(scene, squad(1, MELTA_BOMBS, BOLT_PISTOL, rules=KRAK), squad(A=0))

    scene.dice(hit=[1]).fight()

    assert not was_asked(scene, "More than One Weapon")
    assert blows(scene) == [(unit.id, 4, 1)]


@pytest.mark.rule("hh2.special.detonation")
def test_a_bomb_makes_a_single_attack_even_on_the_charge(scene):
    unit, tank = before_a_tank(scene, squad(1, MELTA_BOMBS, BOLT_PISTOL, A=3), inches=2)

    scene.dice(charge=[1, 1]).charge(unit, tank)
    scene.dice(hit=[1]).fight()

    assert weapons_used(scene) == ["Melta bombs"]
    assert blows(scene) == [(unit.id, 1, 1)]


@pytest.mark.rule("hh2.special.detonation")
def test_a_bomb_can_be_used_on_a_model_that_cannot_move(scene):
    melee(scene, squad(1, MELTA_BOMBS), squad(M=0, A=0))

    scene.dice(hit=[1]).fight()

    assert weapons_used(scene) == ["Melta bombs"]


def test_a_breacher_charge_cannot_be_set_on_a_vehicle(scene):
    before_a_tank(scene, squad(rules=["Breacher Charge"]))

    scene.dice(hit=[1]).fight()

    assert weapons_used(scene) == ["Close combat weapon"]


def test_a_charge_at_a_vehicle_is_forecast_to_cost_nothing_and_to_need_grenades(scene):
    forecasts = []
    for rules in ([], KRAK):
        unit, tank = before_a_tank(scene, squad(S=3, rules=rules), inches=3)
        forecasts.append(combat_forecast(scene.battle, unit.unit, tank.unit))

    assert forecasts[0] == (0, 0)
    assert forecasts[1].inflicted > 0 == forecasts[1].suffered


def test_a_vehicle_cannot_hold_the_line(scene):
    unit, tank = before_a_tank(scene, squad(), vehicle(BOLTER), inches=2)

    scene.dice(charge=[1, 1]).charge(unit, tank)

    assert scene.offered("Reactions") == ["Do not react", "Overwatch with Tank"]
