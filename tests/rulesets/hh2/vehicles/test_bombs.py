import pytest

from tests.rulesets.hh2.firing_range import ARROW, NORTH, unarmoured
from tests.rulesets.hh2.missions.companies import enrol
from tests.rulesets.hh2.missions.reserves import ARRIVING, declare, reinforce
from tests.rulesets.hh2.motor_pool import activate
from tests.rulesets.hh2.tank_range import FLAK, Ones, shots
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.answers import Arranged
from wartable.engine.events import AreaCovered
from wartable.engine.rolling import HIT_FACES
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.table.marching import Step
from wartable.table.measure import Position

pytestmark = pytest.mark.rule("hh2.weapon-type.bomb")

RUN = "Bombing Run"
HIT = min(HIT_FACES)
BOMB = gun('Bomb 1, Blast (3")', inches="-", s=6, name="Bomb")
CLUSTER = gun("Bomb 1, Apocalyptic Barrage (6), One Shot", inches="-", s=8, ap=4, name="Cluster")


def approach(scene, *arms, y=20):
    """A Flyer at (20, 20) that heads east, towards one enemy model and then another."""
    flyer, *enemies = scene.muster([vehicle(*arms, kind="Vehicle (Flyer)", M=10)], [unarmoured()] * 2)
    for piece, point in zip((flyer, *enemies), ((20, 20), (26, y), (40, 20)), strict=True):
        scene.place(piece, point)
    scene.battle.give(scene.battle.models[flyer.models[0]], ZOOMING)
    return flyer, *enemies


def fly_to(scene, flyer, x):
    activate(scene.answer("Zooming", scene.steps(flyer, [[(x, 20)]])), flyer)


def test_a_bomb_falls_on_a_model_that_was_passed_over_and_is_then_spent(scene):
    flyer, first, second = approach(scene, BOMB)
    fly_to(scene.dice(scatter=[HIT], wound=[2]), flyer, 32)
    scene.next_turn()
    scene.next_turn()
    fly_to(scene, flyer, 46)
    assert (len(first), len(second)) == (0, 1)


def test_it_scatters_one_die_whatever_the_ballistic_skill(scene):
    flyer, _, _ = approach(scene, BOMB)
    fly_to(scene.dice(scatter=[ARROW], direction=[NORTH], distance=[3]), flyer, 32)
    assert scene.events(AreaCovered)[0].centre == (26, 23)


def test_a_model_beside_the_flight_path_is_safe(scene):
    flyer, _, _ = approach(scene, BOMB, y=22.1)
    fly_to(scene, flyer, 32)
    assert not scene.offered(RUN)


def test_one_bomb_is_dropped_in_a_move(scene):
    flyer, first, second = approach(scene, BOMB, BOMB)
    scene.place(second, (28, 21.9))
    fly_to(scene.dice(scatter=[HIT], wound=[2]), flyer, 34)
    assert len(first) + len(second) == 1


def test_a_cluster_strikes_six_times(scene):
    flyer, _, _ = approach(scene, CLUSTER)
    scene.battle.script = Ones()
    fly_to(scene, flyer, 32)
    assert len(scene.events(AreaCovered)) == 6


@pytest.mark.parametrize(("choice", "aimed"), [("Drop the", 3), ("Drop no", 4)])
def test_it_counts_as_one_weapon_fired_and_the_rest_may_have_another_target(scene, choice, aimed):
    flyer, _, second = approach(scene, BOMB, *[FLAK] * 4)
    scene.battle.script = Ones()
    fly_to(scene.answer(RUN, choice), flyer, 32)
    scene.shoot(flyer, second)
    assert shots(scene).count(("Flak", 3)) == aimed


def test_a_flyer_may_bomb_as_it_comes_on(scene):
    flyer, deployed, enemy = enrol(scene, [vehicle(BOMB, kind="Vehicle (Flyer)", M=18), squad()])
    declare(scene)
    scene.place(deployed, (70, 2))
    scene.place(enemy, (10, 30))
    scene.battle.give(scene.battle.models[flyer.models[0]], ZOOMING)
    entry = Arranged((Step(flyer.models[0], (Position(20, 30),)),))
    reinforce(scene.answer(ARRIVING, entry).dice(scatter=[HIT], wound=[1]))
    assert scene.events(AreaCovered)[0].centre == (10, 30)
