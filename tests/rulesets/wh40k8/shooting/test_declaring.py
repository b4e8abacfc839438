from random import Random

import pytest

from tests.rulesets.wh40k8.shooting.gallery import (
    BY_WEAPON,
    FRAG,
    LASCANNON,
    RIFLE,
    array,
    fired,
    refusal,
    shoot,
    tank,
    with_modes,
)
from tests.rulesets.wh40k8.troops import BOLT_PISTOL, BOLTGUN, blade, gun, squad, together
from wartable.bots.greedy import GreedyBot
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent
from wartable.engine.events import Declared, Rolled, WeaponUsed
from wartable.engine.game import Game
from wartable.rulesets.wh40k8.shooting.declaring import CHOOSE_WEAPON, FIRERS, PROFILES, SPLIT_FIRE
from wartable.rulesets.wh40k8.shooting.phase import shoot_with_a_unit
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS
from wartable.rulesets.wh40k8.shooting.volley import ORDER

BOTH = "Fires all profiles (-1)"
MISSILE = gun("Heavy 1", "One use", s=8, ap=-2, d="D6", name="Missile")


def plasma(*abilities, barrels=()):
    standard = gun("Assault 1", *abilities, s=7, ap=-3, name="Plasma (Standard)")
    hot = gun("Assault 1", "Overheats (slain)", *abilities, s=8, ap=-3, d=2, name="Plasma (Supercharge)")
    return with_modes("Plasma", *barrels, standard, hot)


def two_targets(scene, firer, near=None, far=None):
    enemies = [(near or squad(5, name="Near"), (30, 20)), (far or squad(5, name="Far"), (20, 40))]
    return array(scene, [(firer, (20, 20))], enemies)


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_weapons_that_cannot_reach_the_target_must_fire_at_another(scene):
    two_targets(scene, squad(1, RIFLE, gun("Assault 2", inches=12, name="Shotgun")))

    assert shoot(scene, "Far") == {("Rifle", "Far"): 1, ("Shotgun", "Near"): 2}


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_fire_is_split_by_model_and_all_declared_before_the_targets_are_taken_in_turn(scene):
    _, near, far = two_targets(scene, squad(3, RIFLE))
    scene.answer(SPLIT_FIRE, "Near", "Far").answer(FIRERS, Picked((0,)), Picked((0, 1))).answer(ORDER, "Far")

    assert shoot(scene, BY_WEAPON) == {("Rifle", "Near"): 1, ("Rifle", "Far"): 2}
    assert [used.target for used in scene.events(WeaponUsed)] == [far.id, near.id]
    assert scene.events((Declared, Rolled))[0].targets == (near.id, far.id)


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_shots_at_a_target_that_is_destroyed_are_lost_and_range_is_as_declared(scene):
    pair = squad(2, name="Pair", Sv="-")
    ours, theirs, _ = array(scene, [(squad(1, BOLTGUN, RIFLE), (20, 20))], [(pair, (33, 20)), (squad(), (20, 40))])
    scene.place(theirs, (36, 20), (33, 20))

    shoot(scene, "Pair", face=6)

    assert len(theirs) == 0
    assert {target for _, target in fired(scene)} == {"Pair"}
    assert len(ours) == 1


def test_a_split_that_pays_is_offered_ready_made_and_is_forecast_to_gain_most(scene):
    horde = squad(10, name="Horde", T=3, Sv=6)
    two_targets(scene, together(squad(4, BOLTGUN), squad(1, LASCANNON)), horde, tank())

    assert shoot(scene, "Split fire:") == {("Boltgun", "Horde"): 8, ("Lascannon", "Tank"): 1}
    options = next(each for each in scene.asked if each.rule == CHOOSE_TARGETS).options
    best = max((option for option in options if option.forecast), key=lambda option: option.forecast().gain)
    assert best.label == "Split fire: Lascannon at Tank; 4 Boltgun at Horde"


def test_fire_that_a_target_cannot_use_up_is_suggested_for_another(scene):
    two_targets(scene, squad(8, gun("Assault 6", name="Gatling")), squad(1, name="Straggler", Sv="-"))

    attacks = shoot(scene, "Split fire:")

    assert attacks["Gatling", "Straggler"] == 6
    assert attacks["Gatling", "Far"] == 42


def test_a_target_has_the_exact_odds_of_all_that_would_be_fired_at_it(scene):
    scene.face_off(squad(2, RIFLE), squad(), inches=10)

    shoot(scene)

    option = next(each for each in scene.asked if each.rule == CHOOSE_TARGETS).options[0]
    assert option.odds().destroyed == pytest.approx(1 - (8 / 9) ** 2)


def test_greedy_shoots_what_it_hurts_most_although_it_means_to_charge_another(scene):
    firer = squad(3, LASCANNON, blade(ap=-3), A=5)
    _, mob, _ = two_targets(scene, firer, squad(10, name="Mob", WS=6, Sv=6), tank())
    scene.line_up(mob, 24)
    scene.battle.schedule(shoot_with_a_unit())
    game = Game(scene.battle)
    game.answer(Picked((0,)))

    (picked,) = GreedyBot().decide(game.view(0), game.decision).options

    assert game.decision.options[picked].label == "Shoot at Tank"


def test_no_split_is_suggested_between_targets_that_are_alike(scene):
    two_targets(scene, squad(5, RIFLE))

    shoot(scene)

    assert not any(label.startswith("Split fire:") for label in scene.offered(CHOOSE_TARGETS))


@pytest.mark.parametrize(("target", "mode"), [(squad(5), "Standard"), (tank(), "Supercharge")])
def test_the_player_is_asked_before_supercharging_which_is_suggested_only_if_it_pays(scene, target, mode):
    scene.face_off(squad(1, plasma()), target, inches=10)

    assert list(shoot(scene)) == [(f"Plasma ({mode})", target.name)]
    (asked,) = (each for each in scene.asked if each.rule == PROFILES)
    assert [option.intent for option in asked.options] == [Intent.SUPPORT] * 2  # the page would answer for SHOOT


@pytest.mark.parametrize(("target", "mode"), [(squad(10, T=3, Sv=6), "Frag"), (tank(), "Krak")])
def test_a_safe_weapon_is_fired_in_the_mode_that_suits_without_a_question(scene, target, mode):
    launcher = with_modes("Launcher", gun("Heavy 4", name="Frag"), gun("Heavy 1", s=8, ap=-2, d=3, name="Krak"))
    scene.face_off(squad(1, launcher), target, inches=10)

    assert list(shoot(scene)) == [(mode, target.name)]
    assert not scene.offered(PROFILES)


def test_a_combi_weapon_fires_both_barrels_at_a_penalty_but_not_two_power_levels(scene):
    scene.face_off(squad(1, plasma(BOTH, barrels=[gun("Assault 1", BOTH, name="Bolt")])), squad(5), inches=10)
    scene.answer(PROFILES, "Bolt and Plasma (Standard)")

    assert shoot(scene, face=3) == {("Bolt", "Squad"): 1, ("Plasma (Standard)", "Squad"): 1}
    assert [roll.passed for roll in scene.events(Rolled, purpose="hit")] == [0, 0]
    assert len(scene.offered(PROFILES)) == 5


@pytest.mark.rule("wh40k8.shooting.eligibility")
def test_a_one_use_weapon_may_be_kept_and_once_fired_is_gone(scene):
    ours, _ = scene.face_off(squad(1, MISSILE), tank(), inches=10)
    scene.answer(SPLIT_FIRE, "Keep it", "Fire at Tank")
    volleys = []

    for _ in range(3):
        volleys.append(shoot(scene).get(("Missile", "Tank"), 0))
        scene.end_phase()

    assert volleys == [0, 1, 1]
    assert "no ranged weapon" in refusal(scene, ours)


def test_a_weapon_that_shoots_twice_does_so_only_on_its_condition(scene):
    ours, _ = scene.face_off(squad(2, gun("Heavy 2", "Shoots twice, if stationary", name="Cannon")), tank(), inches=10)
    assert shoot(scene) == {("Cannon", "Tank"): 8}
    scene.end_phase()
    scene.battle.count_as_moved(ours.models)

    assert shoot(scene) == {("Cannon", "Tank"): 8 + 4}


@pytest.mark.rule("wh40k8.weapon-type.pistol", "wh40k8.weapon-type.grenade")
@pytest.mark.parametrize("seed", range(8))
def test_any_answers_declare_a_legal_volley(scene, seed):
    random = Random(seed)

    def at_random(decision):
        return Picked(tuple(random.sample(range(len(decision.options)), random.randint(1, decision.most))))

    firer = squad(4, RIFLE, plasma(), BOLT_PISTOL, FRAG)
    ours, *_ = array(scene, [(firer, (20, 20))], [(squad(5), (25, 20)), (tank(), (15, 22))])
    for rule in (CHOOSE_WEAPON, SPLIT_FIRE, PROFILES, FIRERS):
        scene.answer(rule, *[at_random] * 20)

    shoot(scene, BY_WEAPON)
    scene._answers.clear()

    used = scene.events(WeaponUsed)
    hands = [sorted(each.weapon.split()[0] for each in used if model in each.models) for model in ours.models]
    assert all(hand in (["Plasma", "Rifle"], ["Bolt"], ["Frag"]) for hand in hands)
    assert hands.count(["Frag"]) <= 1
