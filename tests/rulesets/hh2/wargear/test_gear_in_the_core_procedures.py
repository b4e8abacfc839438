import pytest

from tests.rulesets.hh2.firing_range import ARROW, EAST, HIT, wall
from tests.rulesets.hh2.manoeuvres import xs
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.leadership import characteristic_test
from wartable.rulesets.hh2.missions.reserves.assaults import is_disordered
from wartable.rulesets.hh2.missions.reserves.landing import Landing
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.vehicles.transports import may_carry


@pytest.mark.parametrize(
    ("x", "answer", "faces", "end"), [(20, "1D6", [3], 17), (20, "2D6", [3, 4], 13), (4, "1D6", [6], 1.5)]
)
def test_a_vexilla_may_fall_back_on_one_die_and_halts_an_inch_from_the_edge(scene, x, answer, faces, end):
    unit, _ = scene.face_off(squad(2, rules=["Legion Vexilla"]), squad(), inches=30)
    scene.line_up(unit, x)

    scene.answer("Legion Vexilla", answer).dice(fall_back=faces).run(fall_back(scene.battle, unit.unit))

    assert xs(unit) == [end, end]


@pytest.mark.rule("hh2.wargear.nuncio-vox")
@pytest.mark.parametrize(
    ("terrain", "dice", "wounds"), [((), {"scatter": [HIT], "wound": [6]}, 2), ((wall(32, 30, 48),), {}, 3)]
)
def test_a_nuncio_vox_that_sees_the_target_lets_a_blast_scatter_again(scene, terrain, dice, wounds):
    army = [squad(1, gun("Heavy 1, Blast", ap=2)), squad(rules=["Nuncio-Vox"])]
    gunner, spotter, target = scene.muster(army, [squad(W=3)], terrain=terrain)
    for piece, at in ((gunner, (20, 20)), (spotter, (28, 45)), (target, (40, 20))):
        scene.place(piece, at)

    scene.dice(scatter=[ARROW], direction=[EAST], distance=[6, 6]).dice(**dice).shoot(gunner, target)

    assert target.wounds == [wounds]


@pytest.mark.rule("hh2.wargear.nuncio-vox")
def test_a_nuncio_vox_lets_a_deep_strike_scatter_again(scene):
    arrival, spotter, enemy = scene.muster([squad(), squad(rules=["Nuncio-Vox"])], [squad()])
    scene.place(spotter, (10, 20))
    scene.place(enemy, (60, 20))
    scene.answer("Drop", Pointed((30, 20))).dice(scatter=[ARROW, HIT], direction=[EAST], distance=[6, 6])

    assert scene.run(Landing(scene.battle, arrival.unit, "Drop").find()) == (30, 20)


@pytest.mark.parametrize(("rules", "faces", "passed"), [([], [5], False), (["Cyber-Familiar"], [5, 4], True)])
def test_a_cyber_familiar_rolls_a_failed_characteristic_test_again(scene, rules, faces, passed):
    unit, _ = scene.face_off(squad(rules=rules), squad(), inches=30)

    assert scene.dice(test=faces).run(characteristic_test(scene.battle, unit.unit, Stat.I)) is passed


@pytest.mark.parametrize(("rules", "chooser"), [([], 0), (["Death-sworn Companions"], 1)])
def test_death_sworn_companions_let_no_sniper_choose(scene, rules, chooser):
    sniper, guard = scene.face_off(squad(1, gun("Heavy 1, Sniper", ap=2)), squad(2, rules=rules), inches=10)

    scene.dice(hit=[6], wound=[6]).shoot(sniper, guard)

    assert [asked.player for asked in scene.asked if "next wound" in asked.prompt] == [chooser]


@pytest.mark.parametrize(("kind", "rides"), [("Infantry", True), ("Infantry (Assassin)", False)])
def test_an_assassin_rides_in_no_transport(scene, kind, rides):
    walker, rhino, _ = scene.muster([squad(kind=kind), vehicle(kind="Vehicle (Transport)", Capacity=12)], [squad()])

    assert may_carry(scene.battle, rhino.models[0], walker.unit) is rides


@pytest.mark.parametrize(("rules", "disordered"), [([], False), (["Arae-shrike"], True)])
def test_an_arae_shrike_disorders_an_enemy_assault_on_a_two(scene, rules, disordered):
    scene.face_off(squad(), squad(rules=rules), inches=30)

    assert scene.dice(disorder=[2]).run(is_disordered(scene.battle, 0, rule="Deep Strike Assault")) is disordered
