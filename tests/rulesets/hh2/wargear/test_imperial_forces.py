import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, blows, melee, needed
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import FALLING_BACK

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
