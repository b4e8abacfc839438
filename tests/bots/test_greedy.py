import math
from dataclasses import replace

import pytest

from tests.bots.playing import centre, play_a_turn
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, blade, gun, squad, tactical_squad
from wartable import load_army
from wartable.engine.events import Declared, Reacted, WeaponUsed
from wartable.engine.missions.markers import put_marker
from wartable.lab.batch import Batch
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

LASCANNON = gun("Heavy 1", inches=48, s=9, ap=2, name="Lascannon")
DREADNOUGHT = squad(1, blade(s=9, ap=2), kind="Dreadnought", WS=5, S=7, T=7, W=6, A=3, Sv="2+", name="Dreadnought")


def test_a_scoring_unit_takes_an_objective_that_is_away_from_the_enemy(scene):
    ours, _ = scene.face_off(tactical_squad(5), squad(1), inches=40)
    put_marker(scene.battle, 0, (12.0, 16.0), rule="")

    play_a_turn(scene)

    assert scene.battle.state.players[0].vp == 1
    assert centre(ours)[0] < 20


def test_two_scoring_units_go_for_different_objectives(scene):
    first, second, enemy = scene.muster([tactical_squad(3), tactical_squad(3)], [squad(1)])
    scene.line_up(first, 20, 20)
    scene.line_up(second, 22, 20)
    scene.line_up(enemy, 70, 2)
    put_marker(scene.battle, 0, (21.0, 30.0), rule="")
    put_marker(scene.battle, 1, (21.0, 13.0), rule="")

    play_a_turn(scene)

    assert scene.battle.state.players[0].vp == 2


def test_a_unit_under_fire_steps_into_cover_beside_it(scene):
    ruins = Terrain(Kind.RUINS, rectangle(16, 23.5, 24, 30))
    guns = squad(10, gun("Heavy 2", inches=48, s=6, ap=2))
    ours, _ = scene.face_off(squad(2, gun("Assault 1", inches=48)), guns, inches=30, terrain=[ruins])

    play_a_turn(scene)

    assert scene.battle.field.in_terrain(ours.unit.models, [0]).all()


def test_heavy_weapons_stand_still_and_each_gun_picks_the_target_that_it_hurts(scene):
    cannon, rifles, walker, levy = scene.muster(
        [squad(3, LASCANNON), squad(5, BOLTER)], [replace(DREADNOUGHT, points=200), squad(6, T=3, Sv="6+")]
    )
    scene.line_up(cannon, 10, 10)
    scene.line_up(rifles, 20, 28)
    scene.line_up(walker, 40, 20)
    scene.line_up(levy, 42, 30)
    before = cannon.positions

    play_a_turn(scene)

    assert cannon.positions == before
    assert {(used.unit, used.target) for used in scene.events(WeaponUsed)} == {
        (cannon.id, walker.id),
        (rifles.id, levy.id),
    }


def test_a_unit_that_means_to_charge_fires_its_pistols_and_not_its_bolters(scene):
    veterans = squad(6, BOLTER, BOLT_PISTOL, blade(ap=3), WS=5, A=3)
    scene.face_off(veterans, squad(10), inches=9)

    play_a_turn(scene)

    assert {used.weapon for used in scene.events(WeaponUsed, melee=False)} == {"Bolt pistol"}
    assert scene.events(Declared, action="charge")


def test_it_does_not_charge_what_would_cut_it_down(scene):
    ours, _ = scene.face_off(squad(3), DREADNOUGHT, inches=5)

    play_a_turn(scene)

    assert not scene.events(Declared, action="charge")
    assert math.dist(centre(ours), (26, 20)) > 8


def test_it_returns_fire_with_a_unit_that_hits_back_hard(scene):
    scene.face_off(squad(5, gun("Heavy 1", inches=36)), squad(5, LASCANNON), inches=30)

    play_a_turn(scene)

    assert [reaction.rule for reaction in scene.events(Reacted)] == ["Return Fire"]


@pytest.mark.parametrize("greedy", [0, 1])
def test_it_beats_the_random_bot_from_either_seat(greedy):
    bots = ("greedy", "random") if greedy == 0 else ("random", "greedy")
    batch = Batch((load_army("imperial-fists-1000"), load_army("sons-of-horus-1000")), bots, seed=greedy)

    assert [result.winners for result in batch.play_all(2, jobs=1)] == [(greedy,)] * 2
