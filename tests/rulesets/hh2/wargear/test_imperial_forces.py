import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    blows,
    charge_distances,
    cliff,
    leaderships,
    lock,
    melee,
    minefield,
    needed,
    refused,
    xs,
)
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.rulesets.hh2.assault.challenges import ISSUE
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import FALLING_BACK, NIGHT

CUSTODIAN = squad(WS=3, rules=["Legio Custodes"])


@pytest.mark.parametrize(
    ("foe", "attacks", "need"),
    [
        (squad(A=0), 1, 5),
        (squad(A=0, kind="Dreadnought"), 2, 4),
        (squad(A=0, kind="Infantry (Unique)"), 2, 4),
        (squad(A=0, BS=5), 2, 4),
        (squad(A=0, rules=["Warlord"]), 2, 4),
        (squad(A=0, BS=5) + squad(2, A=0), 1, 5),
        (squad(A=0, kind="Primarch"), 2, 5),
    ],
)
def test_the_legio_custodes_rise_to_a_nemesis(scene, foe, attacks, need):
    custodian, _ = melee(scene, CUSTODIAN, foe)

    scene.dice(hit=[1] * attacks).fight()

    assert (blows(scene), needed(scene, "hit")) == ([(custodian.id, 4, attacks)], [need])


def test_a_frenzied_unit_loses_a_model_rather_than_flee_and_is_fiercer_for_one_turn(scene):
    ogryns, _ = scene.face_off(squad(5, W=3, rules=["Death Frenzy"]), squad(), inches=20)

    scene.dice(leadership=FAIL).run(hold_or_fall_back(scene.battle, ogryns.unit, why="Test"))
    attacks = []
    for _ in range(3):
        attacks.append(scene.battle.stat(ogryns.unit.models[0], Stat.A))
        scene.next_turn()

    assert (len(ogryns), ogryns.has(FALLING_BACK), attacks) == (4, False, [1, 2, 1])


@pytest.mark.parametrize(("foe", "inches"), [(squad(), 4), (squad(kind="Dreadnought"), 5)])
def test_the_legio_custodes_charge_further_at_a_nemesis(scene, foe, inches):
    custodian, enemy = scene.face_off(CUSTODIAN, foe, inches=10)

    scene.dice(charge=[2, 2]).charge(custodian, enemy)

    assert charge_distances(scene) == [inches]


def test_an_assassin_is_neither_slowed_nor_hurt_by_terrain(scene):
    assassin, _ = scene.face_off(
        squad(kind="Infantry (Assassin)"), squad(), inches=40, terrain=[minefield(22, 9, 25, 30)]
    )

    scene.move(assassin, by=(7, 0))

    assert (xs(assassin), needed(scene, "dangerous")) == ([27], [])


def displace(scene, to):
    quarry = squad(I=5, rules=["Advanced Reaction: Tactical Displacement"])
    firer, assassin = scene.face_off(squad(1, BOLTER), quarry, inches=9, terrain=[cliff(33, 10, 35, 30)])
    scene.answer("Tactical Displacement", scene.steps(assassin, [[(to, 20)]]))
    scene.shoot(firer, assassin, reaction="Tactical Displacement")
    return assassin


def test_an_assassin_that_is_shot_at_may_slip_over_a_cliff_before_any_dice_are_rolled(scene):
    assert (xs(displace(scene, 40)), needed(scene, "hit")) == ([40], [])


def test_an_assassin_slips_no_further_than_twice_its_initiative(scene):
    with refused("Movement Distance"):
        displace(scene, 40.1)


def test_a_trajector_auspex_array_shoots_as_far_and_as_well_at_night(scene):
    vindicare = squad(1, gun("Heavy 1", inches=72), rules=["Trajector Auspex Array"])
    sniper, target = scene.face_off(vindicare, squad(), inches=40)
    scene.battle.give(scene.battle.state, NIGHT)

    scene.dice(hit=[1]).shoot(sniper, target)

    assert needed(scene, "hit") == [3]


@pytest.mark.parametrize("watch", [Arrival.DETECT_INFILTRATORS, Arrival.INTERCEPT_FREELY])
def test_an_auspectre_keeps_watch_as_an_augury_scanner_does(scene, watch):
    pieces = scene.face_off(squad(rules=["Auspectre"]), squad(), inches=40)

    assert [scene.battle.allows(each.unit, watch) for each in pieces] == ["Auspectre", ""]


@pytest.mark.parametrize(("y", "tests"), [(33, [6]), (33.1, [])])
def test_a_golden_exemplar_tips_a_combat_within_twelve_inches(scene, y, tests):
    exemplar, friend, foe = scene.muster([squad(rules=["Golden Exemplar"]), squad()], [squad()])
    for piece, at in ((exemplar, (20, y)), (friend, (20, 20)), (foe, (21, 20))):
        scene.place(piece, at)
    lock(scene, friend, foe)

    scene.dice(hit=[1, 1], leadership=PASS * len(tests)).fight()

    assert leaderships(scene) == tests


def test_a_golden_exemplar_is_quicker_and_strikes_more_in_a_challenge(scene):
    hero = {"kind": "Infantry (Character)"}
    exemplar, rival = melee(scene, squad(rules=["Golden Exemplar"], **hero), squad(**hero))

    scene.answer(ISSUE, "Challenge with").dice(hit=[1, 1, 1], leadership=PASS).fight()

    assert blows(scene) == [(exemplar.id, 5, 2), (rival.id, 4, 1)]
