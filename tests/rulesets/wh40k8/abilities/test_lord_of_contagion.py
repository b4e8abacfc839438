"""The book's sample datasheet, as the Death Guard starter has it."""

import pytest

from tests.rulesets.wh40k8.attacks.firing import attack
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.rulesets.armies import load_army
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.movement.reinforcements import ways_to_arrive
from wartable.rulesets.wh40k8.movement.speed import roll_to_advance
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.routines import run_for_every_unit
from wartable.rulesets.wh40k8.terms import Fact, Timing

pytestmark = pytest.mark.rule("wh40k8.profile.lord-of-contagion")


@pytest.fixture(scope="module")
def lord():
    return datasheets(load_army("death-guard-1000"))[0]


def test_his_profile_and_how_he_moves(scene, lord):
    ours, _ = scene.face_off(lord, squad(), inches=12)
    scene.dice(advance=[5])

    assert [scene.battle.stat(0, stat) for stat in Stat] == [4, 2, 2, 4, 5, 6, 4, 9, 2]
    assert scene.run(roll_to_advance(scene.battle, ours.unit)) == 3
    assert [arrival.clear_of_enemies for arrival, _ in ways_to_arrive(scene.battle, ours.unit)] == [9]


def test_his_plaguereaper_re_rolls_wound_rolls_of_one(scene, lord):
    ours, tank = scene.face_off(lord, squad(T=6, W=10), inches=1)
    scene.dice(hit=[2, 2, 2, 1], wound=[1, 3, 4, 4], save=[5, 6])

    attack(scene, ours, tank, Fact.MELEE)

    assert tank.wounds == [7]


def test_he_has_an_invulnerable_save_and_is_disgustingly_resilient(scene, lord):
    gunner, ours = scene.face_off(squad(1, gun("Heavy 2", "Auto-hit", ap=-4, d=3)), lord, inches=12)
    scene.dice(wound=[6, 6], save=[4, 3], mitigation=[4, 5, 6])

    attack(scene, gunner, ours, Fact.SHOOTING)

    assert ours.wounds == [5]


@pytest.mark.rule("wh40k8.core.aura-abilities")
def test_nurgles_gift_is_rolled_once_for_each_enemy_beside_death_guard_within_seven_inches(scene, lord):
    marines = squad(keywords=["DEATH GUARD"])
    first, second, near, far, ally, *enemies = scene.muster([lord, lord, marines, marines, squad()], [squad(W=2)] * 4)
    reach = 7 + scene.battle.field.radius(0) + 0.5
    places = {first.id: (20, 20), second.id: (24, 23), near.id: (20 + reach, 20), far.id: (19.9 - reach, 20)}
    for piece in (first, second, near, far, ally):
        scene.place(piece, places.get(piece.id, (20, 15)))
    for enemy, place in zip(enemies, [(18, 20), (22 + reach, 20), (18 - reach, 20), (20, 13)], strict=True):
        scene.place(enemy, place)
    scene.dice(ability=[4, 3])

    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))
    scene.next_turn()
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))

    assert [each.wounds for each in enemies] == [[1], [2], [2], [2]]
