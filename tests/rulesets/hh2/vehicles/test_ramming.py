import pytest

from tests.rulesets.hh2.legionaries import trait
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, blows, chasm, gap
from tests.rulesets.hh2.motor_pool import SPEED, activate, riding
from tests.rulesets.hh2.tank_range import Ones
from tests.rulesets.hh2.troops import blade, gun, squad, vehicle
from wartable.engine import events
from wartable.engine.decisions import Forecast
from wartable.rulesets.hh2.shooting.guns import guns_of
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


@pytest.mark.rule("hh2.vehicle.ramming")
def test_a_rammed_squad_takes_d6_hits_at_half_the_front_armour(scene):
    tank, troops = in_its_path(scene, vehicle(), squad(3))
    ram(scene.dice(ram=[2], wound=[2, 1], save=[3], leadership=PASS), tank)
    assert impacts(scene) == ["takes 2 hits at Strength 6, AP -"]
    assert gap(scene, tank, troops) == pytest.approx(0, abs=0.02)
    assert scene.battle.forbids(tank.unit, Act.AIM) == "Ramming"


@pytest.mark.rule("hh2.vehicle.ramming")
def test_a_rammed_squad_that_fails_its_morale_check_falls_back(scene):
    tank, troops = in_its_path(scene, vehicle(), squad())
    ram(scene.dice(ram=[1], wound=[1], leadership=FAIL, fall_back=[2, 2]), tank)
    assert troops.has(FALLING_BACK)


@pytest.mark.parametrize(
    ("kind", "hull_points", "strength"), [("Vehicle", 3, 7), ("Vehicle", 4, 8), ("Vehicle (Slow)", 4, 10)]
)
@pytest.mark.rule("hh2.vehicle.ramming")
def test_two_hulls_hit_each_other(scene, kind, hull_points, strength):
    tank, _ = in_its_path(scene, vehicle(kind=kind, Front=14, HP=hull_points), vehicle(Side=12))
    ram(scene.dice(penetration=[1]), tank)
    assert impacts(scene) == [f"takes 1 hit at Strength {strength}, AP -", "takes 1 hit at Strength 6, AP -"]


@pytest.mark.parametrize(("result", "survivors"), [(1, 1), (4, 2)])
@pytest.mark.rule("hh2.reaction.death-or-glory")
def test_death_or_glory_is_death_unless_the_vehicle_is_stopped(scene, result, survivors):
    tank, troops = in_its_path(scene, vehicle(), squad(2, gun("Assault 1", s=8)))
    scene.dice(ram=[1], wound=[1], leadership=PASS, penetration=[4], damage_table=[result])
    ram(scene.answer("Reactions", "Death or Glory"), tank)
    assert (tank.wounds, len(troops)) == ([2], survivors)


@pytest.mark.parametrize(("x", "terrain"), [(36.7, []), (30, [chasm(25, 10, 26, 30)])])
@pytest.mark.rule("hh2.vehicle.ramming")
def test_a_ram_needs_a_clear_line_within_a_move(scene, x, terrain):
    tank, _ = in_its_path(scene, vehicle(), squad(), x=x, terrain=terrain)
    activate(scene, tank)
    assert len(scene.offered(SPEED)) == 2


@pytest.mark.parametrize(("passengers", "options"), [("Stay", 3), ("rear", 2)])
@pytest.mark.rule("hh2.vehicle.ramming")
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


@pytest.mark.rule("hh2.special.merciless-fighters")
def test_the_sons_of_horus_ram_troops_for_three_more_hits(scene):
    tank, _ = in_its_path(scene, vehicle(rules=[trait("Sons of Horus")]), squad(3))
    ram(scene.dice(ram=[1], wound=[1] * 4, leadership=PASS), tank)
    assert impacts(scene) == ["takes 4 hits at Strength 6, AP -"]


@pytest.mark.parametrize("legion", ["Space Wolves", "Blood Angels"])
@pytest.mark.parametrize(("kind", "strength"), [("Vehicle", 8), ("Vehicle (Slow)", 10), ("Vehicle (Super-heavy)", 10)])
def test_two_legions_ram_a_hull_one_strength_harder_up_to_ten(scene, legion, kind, strength):
    tank, _ = in_its_path(scene, vehicle(kind=kind, rules=[trait(legion)], Front=14), vehicle(Side=14))
    ram(scene.dice(penetration=[1]), tank)
    assert impacts(scene)[0] == f"takes 1 hit at Strength {strength}, AP -"


@pytest.mark.parametrize("legion", ["Space Wolves", "Blood Angels"])
def test_they_ram_troops_harder_too(scene, legion):
    tank, _ = in_its_path(scene, vehicle(rules=[trait(legion)]), squad())
    ram(scene.dice(ram=[1], wound=[1], leadership=PASS), tank)
    assert impacts(scene) == ["takes 1 hit at Strength 7, AP -"]


@pytest.mark.rule("hh2.reaction.death-or-glory")
def test_death_or_glory_is_made_at_point_blank_range_and_spends_a_single_shot(scene):
    melta = gun("Assault 1, Armourbane (Melta), One Shot", inches=12, s=8)
    tank, troops = in_its_path(scene, vehicle(), squad(1, melta))
    scene.dice(ram=[1], wound=[1], leadership=PASS, penetration=[2, 2], damage_table=[4])
    ram(scene.answer("Reactions", "Death or Glory"), tank)
    assert (tank.wounds, len(troops)) == ([2], 1)
    assert not guns_of(scene.battle, troops.models[0])


@pytest.mark.rule("hh2.reaction.death-or-glory")
def test_death_or_glory_may_be_made_with_a_blow(scene):
    tank, troops = in_its_path(scene, vehicle(), squad(1, gun("Assault 1"), blade(s="x2", name="Fist")))
    scene.dice(ram=[1], wound=[1], leadership=PASS, penetration=[3])
    ram(scene.answer("Reactions", "Death or Glory"), tank)
    assert "Fist" in scene.offered("Death or Glory")[0]
    assert (tank.wounds, len(troops)) == ([2], 0)


def forecast_of_a_ram(scene, target):
    tank, _ = in_its_path(scene, vehicle(), target)
    found = []

    def look(asked):
        found.extend(option.forecast() for option in asked.options if "Ram" in option.label)
        return asked.suggest()

    activate(scene.answer(SPEED, look), tank)
    return found[0]


def test_a_ram_on_harmless_troops_is_forecast_to_cost_nothing(scene):
    assert forecast_of_a_ram(scene, squad(5)) == pytest.approx(Forecast(3.5 * 5 / 6 / 3 * 10, 0))


def test_a_ram_on_a_hull_is_forecast_to_cost_both_sides(scene):
    assert min(forecast_of_a_ram(scene, vehicle())) > 0


@pytest.mark.rule("hh2.vehicle.knights-and-titans")
def test_a_vehicle_that_rams_a_knight_is_hit_at_strength_ten_for_d3_hull_points(scene):
    tank, _ = in_its_path(scene, vehicle(), vehicle(kind="Vehicle (Knight)", Side=13, WS=4, S=8, I=4, A=2))
    ram(scene.dice(penetration=[1], damage=[3]), tank)
    assert impacts(scene)[1] == "takes 1 hit at Strength 10, AP -"
    assert tank.wounds == [1]


@pytest.mark.rule("hh2.vehicle.knights-and-titans")
def test_a_rammed_knight_strikes_the_vehicle_in_the_assault_phase(scene):
    tank, knight = in_its_path(scene, vehicle(Front=14), vehicle(kind="Vehicle (Knight)", Side=14, WS=4, S=8, I=4, A=2))
    ram(scene.dice(penetration=[1]), tank)
    scene.battle.script = Ones()
    scene.fight()
    assert blows(scene)[0] == (knight.id, 4, 2)


def test_melta_cutters_add_two_against_a_hull(scene):
    tank, _ = in_its_path(scene, vehicle(rules=["Melta Cutters"]), vehicle(Side=12))
    ram(scene.dice(penetration=[1, 1]), tank)
    assert impacts(scene)[0] == "takes 1 hit at Strength 8, AP -"
