import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.troops import BOLTER, gun, squad, vehicle
from wartable.engine.decisions import Intent
from wartable.rulesets.hh2.routines import own_actions
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Phase, Timing
from wartable.rulesets.hh2.vehicles.terms import IMMOBILISED, WEAPON_LOST

battlesmith = pytest.mark.rule("hh2.special.battlesmith")
SMITH = squad(1, BOLTER, rules=["Battlesmith (5+)"], name="Techmarine")
TOUCHING = 22.5


def workshop(scene, smith=SMITH, machine=None, x=TOUCHING):
    """A smith beside a machine that has lost a Hull Point or a Wound, with an enemy in range."""
    smith, machine, enemy = scene.muster([smith, machine or vehicle()], [squad()])
    scene.place(machine, (20, 20))
    scene.line_up(smith, x)
    scene.place(enemy, (42, 20))
    scene.battle.wound(scene.battle.models[machine.models[0]], 1, rule="Test")
    scene.enter(Phase.SHOOTING)
    return smith, machine


def repair(scene, roll):
    scene.answer("Choose a Target", "repair").dice(repair=[roll]).perform(shoot_with_a_unit())


def repairs_open_to(scene, piece):
    return [option for option, _ in own_actions(scene.battle, piece.unit, Timing.INSTEAD_OF_SHOOTING)]


@battlesmith
@pytest.mark.parametrize(("roll", "hull_points"), [(4, 2), (5, 3)])
def test_a_battlesmith_restores_a_hull_point_instead_of_shooting(scene, roll, hull_points):
    _, tank = workshop(scene)

    repair(scene, roll)

    assert (tank.wounds, fired(scene)) == ([hull_points], [])


@battlesmith
def test_the_rest_of_a_battlesmiths_unit_still_shoots(scene):
    workshop(scene, SMITH + squad(2, BOLTER))

    repair(scene.dice(hit=[1, 1]), 5)

    assert fired(scene) == [("Bolter", 2)]


@battlesmith
@pytest.mark.parametrize(("kind", "jobs"), [("Dreadnought", 1), ("Automata", 1), ("Infantry", 0)])
def test_a_battlesmith_mends_only_machines(scene, kind, jobs):
    smith, _ = workshop(scene, machine=squad(kind=kind, W=3), x=21)

    assert len(repairs_open_to(scene, smith)) == jobs


@battlesmith
def test_a_battlesmith_must_touch_the_machine_or_ride_in_it(scene):
    smith, tank = workshop(scene, x=TOUCHING + 0.5)
    assert not repairs_open_to(scene, smith)

    scene.battle.withdraw(smith.unit, inside=tank.models[0], rule="Test")
    repair(scene, 5)

    assert tank.wounds == [3]


@battlesmith
@pytest.mark.parametrize("status", [PINNED, FALLING_BACK])
def test_a_shaken_battlesmith_mends_nothing(scene, status):
    smith, _ = workshop(scene)
    scene.battle.give(smith.unit, status)

    assert not repairs_open_to(scene, smith)


@battlesmith
def test_a_mended_weapon_works_again_from_the_next_phase(scene):
    _, tank = workshop(scene, machine=vehicle(gun("Heavy 1", inches=6, name="Cannon")))
    hull, lost = scene.battle.models[tank.models[0]], WEAPON_LOST.about(0)
    scene.battle.note(hull, lost)

    repair(scene.answer("Battlesmith", "Cannon"), 6)
    assert lost.on(hull)
    scene.end_phase()

    assert (lost.on(hull), tank.wounds) == (False, [2])


def test_a_repair_tells_a_bot_what_it_is_worth(scene):
    (option,) = repairs_open_to(scene, workshop(scene)[0])

    assert (option.intent, option.forecast().gain) == (Intent.SUPPORT, pytest.approx(10 / 3 / 3))


@pytest.mark.parametrize(("roll", "stuck"), [(3, True), (4, False)])
def test_a_crew_may_free_its_own_vehicle_but_restores_no_hull_point(scene, roll, stuck):
    _, rhino = workshop(scene, squad(), vehicle(BOLTER, rules=["Repair"]))
    hull = scene.battle.models[rhino.models[0]]
    assert not repairs_open_to(scene, rhino)
    scene.battle.give(hull, IMMOBILISED)

    repair(scene, roll)

    assert (IMMOBILISED.on(hull), rhino.wounds, fired(scene)) == (stuck, [2], [])


def test_a_machinator_array_adds_two_to_the_roll(scene):
    _, tank = workshop(scene, squad(rules=["Battlesmith (5+)", "Machinator Array"]))

    repair(scene, 3)

    assert tank.wounds == [3]


def test_blessed_auto_simulacra_restore_a_hull_point_on_a_five(scene):
    tank, _ = scene.face_off(vehicle(rules=["Blessed Auto-simulacra"]), squad(), inches=20)
    scene.battle.wound(scene.battle.models[tank.models[0]], 1, rule="Test")

    scene.dice(regeneration=[5]).next_turn()

    assert tank.wounds == [3]
