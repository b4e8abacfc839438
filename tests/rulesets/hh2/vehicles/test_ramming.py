import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, PASS, chasm, gap
from tests.rulesets.hh2.motor_pool import SPEED, activate, riding
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine import events
from wartable.rulesets.hh2.terms import FALLING_BACK, Act
from wartable.rulesets.hh2.vehicles.disembarking import may_disembark


def in_its_path(scene, tank, target, *, x=30, facing=90, **options):
    tank, target = scene.muster([tank], [target], **options)
    scene.place(tank, (20, 20, 0, 45))
    scene.place(target, *((x, 20 + 1.5 * file, 0, facing) for file in range(len(target))))
    return tank, target


def ram(scene, tank):
    activate(scene.answer(SPEED, "Ram"), tank)


def impacts(scene):
    return [note.text for note in scene.events(events.Noted, rule="Ramming")]


def test_a_rammed_squad_takes_d6_hits_at_half_the_front_armour(scene):
    tank, troops = in_its_path(scene, vehicle(), squad(3))
    ram(scene.dice(ram=[2], wound=[2, 1], save=[3], leadership=PASS), tank)
    assert impacts(scene) == ["takes 2 hits at Strength 6, AP -"]
    assert gap(scene, tank, troops) == pytest.approx(0, abs=0.02)
    assert scene.battle.forbids(tank.unit, Act.AIM) == "Ramming"


def test_a_rammed_squad_that_fails_its_morale_check_falls_back(scene):
    tank, troops = in_its_path(scene, vehicle(), squad())
    ram(scene.dice(ram=[1], wound=[1], leadership=FAIL, fall_back=[2, 2]), tank)
    assert troops.has(FALLING_BACK)


@pytest.mark.parametrize(
    ("kind", "hull_points", "strength"), [("Vehicle", 3, 7), ("Vehicle", 4, 8), ("Vehicle (Slow)", 4, 10)]
)
def test_two_hulls_hit_each_other(scene, kind, hull_points, strength):
    tank, _ = in_its_path(scene, vehicle(kind=kind, Front=14, HP=hull_points), vehicle(Side=12))
    ram(scene.dice(penetration=[1]), tank)
    assert impacts(scene) == [f"takes 1 hit at Strength {strength}, AP -", "takes 1 hit at Strength 6, AP -"]


@pytest.mark.parametrize(("result", "survivors"), [(1, 1), (4, 2)])
def test_death_or_glory_is_death_unless_the_vehicle_is_stopped(scene, result, survivors):
    tank, troops = in_its_path(scene, vehicle(), squad(2, gun("Assault 1", s=8)))
    scene.dice(ram=[1], wound=[1], leadership=PASS, penetration=[4], damage_table=[result])
    ram(scene.answer("Reactions", "Death or Glory"), tank)
    assert (tank.wounds, len(troops)) == ([2], survivors)


@pytest.mark.parametrize(("x", "terrain"), [(36.7, []), (30, [chasm(25, 10, 26, 30)])])
def test_a_ram_needs_a_clear_line_within_a_move(scene, x, terrain):
    tank, _ = in_its_path(scene, vehicle(), squad(), x=x, terrain=terrain)
    activate(scene, tank)
    assert len(scene.offered(SPEED)) == 2


@pytest.mark.parametrize(("passengers", "options"), [("Stay", 3), ("rear", 2)])
def test_no_ram_in_a_turn_when_passengers_get_out(scene, passengers, options):
    riders, rhino, enemy = riding(scene)
    scene.place(enemy, (34, 20))
    activate(scene.answer("Disembarking", passengers), riders)
    activate(scene, rhino)
    assert len(scene.offered(SPEED)) == options


def test_nobody_gets_out_after_a_ram(scene):
    riders, rhino, enemy = riding(scene)
    scene.place(enemy, (25, 20))
    ram(scene.dice(ram=[1], wound=[1], leadership=PASS), rhino)
    assert not may_disembark(scene.battle, riders.unit)
