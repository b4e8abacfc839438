import pytest

from tests.rulesets.hh2.firing_range import wall
from tests.rulesets.hh2.tank_range import COMBAT_SPEED, CRUISING_SPEED, FLAK, HOWITZER, LANCE, deploy, has_driven
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.effects_battle import NO_FACTS
from wartable.odds.memory import forget
from wartable.rulesets.hh2.gunnery import aimed_fire, fire_at_range
from wartable.rulesets.hh2.vehicles.terms import IMMOBILISED, WEAPON_LOST

MONSTER = squad(T=7, W=20, Sv="-")


def test_a_forecast_counts_only_the_weapons_that_bear(scene):
    tank, ahead, behind = deploy(scene, vehicle(LANCE, (LANCE, "Hull (Front)")), (35, 20), (5, 20), enemy=MONSTER)

    both, one = (aimed_fire(scene.battle, tank.unit, enemy.unit) for enemy in (ahead, behind))

    assert both == pytest.approx(2 * one) != 0


def test_a_forecast_falls_with_speed(scene):
    tank, enemy = deploy(scene, vehicle(HOWITZER, LANCE, FLAK), (35, 20), enemy=MONSTER)
    forecasts = []
    for inches in (0, COMBAT_SPEED, CRUISING_SPEED):
        has_driven(scene, tank, inches)
        forecasts.append(aimed_fire(scene.battle, tank.unit, enemy.unit))

    assert forecasts[0] > forecasts[1] > forecasts[2] > 0


def test_a_forecast_knows_the_facing(scene):
    ahead, behind, tank = scene.muster([squad(1, LANCE)] * 2, [vehicle(Front=14)])
    for piece, x in ((ahead, 40), (behind, 10), (tank, 25)):
        scene.place(piece, (x, 20))

    assert aimed_fire(scene.battle, behind.unit, tank.unit) > aimed_fire(scene.battle, ahead.unit, tank.unit) > 0


def test_a_forecast_knows_minimum_range(scene):
    firer, enemy = scene.face_off(squad(1, gun("Heavy 1", inches='12"-48"')), MONSTER, inches=5)

    harm = [bool(fire_at_range(scene.battle, firer.unit, enemy.unit, inches, NO_FACTS)) for inches in (5, 20, 50)]

    assert (harm, aimed_fire(scene.battle, firer.unit, enemy.unit)) == ([False, True, False], 0)


def test_a_forecast_counts_indirect_fire(scene):
    firer, enemy = scene.face_off(squad(1, gun("Heavy 1, Blast, Barrage")), MONSTER, inches=15, terrain=[wall(25)])

    assert aimed_fire(scene.battle, firer.unit, enemy.unit) > 0


def test_a_forecast_does_not_depend_on_what_was_forecast_before(scene):
    firer, tank = scene.face_off(squad(1, LANCE), vehicle(LANCE, HP=3), inches=10)
    battle, model = scene.battle, scene.battle.models[tank.models[0]]
    battle.give(model, IMMOBILISED)
    forget()
    aimed_fire(battle, firer.unit, tank.unit)
    battle.note(model, WEAPON_LOST.about(0))

    recalled = aimed_fire(battle, firer.unit, tank.unit)
    forget()

    assert aimed_fire(battle, firer.unit, tank.unit) == recalled > 0
