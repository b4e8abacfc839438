import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import blows, melee, needed
from tests.rulesets.hh2.troops import army, blade, squad
from wartable import Question, attack_odds
from wartable.odds.answer import mean
from wartable.rulesets.hh2.assault.prospects import blows_struck

SERVO_ARM = blade("Unwieldy", s=5, ap=2, name="Servo-Arm")


@pytest.mark.parametrize(("limb", "attacks", "need"), [("Servo-arm", 1, 2), ("Machinator Array", 2, 4)])
def test_a_limb_strikes_last_and_gains_nothing_from_a_charge(scene, limb, attacks, need):
    smith, foe = scene.face_off(squad(1, blade(), rules=[limb]), squad(A=0, W=3, T=5), inches=3)
    scene.dice(charge=[6, 6]).charge(smith, foe)

    scene.dice(hit=[1, 1, 6, 1][: 2 + attacks], wound=[6], leadership=[1, 1]).fight()

    assert (blows(scene), needed(scene, "wound")) == ([(smith.id, 4, 2), (smith.id, 1, attacks)], [need])


def test_a_listed_limb_gives_its_profile_and_is_no_second_weapon(scene):
    melee(scene, squad(1, SERVO_ARM, blade(), rules=["Servo-Arm"]), squad(A=0))

    scene.dice(hit=[1, 6], wound=[1]).fight()

    assert (fired(scene), needed(scene, "wound")) == ([("blade", 1), ("Servo-Arm", 1)], [3])


def test_a_model_that_is_slain_first_does_not_strike_with_its_limb(scene):
    smith, foe = melee(scene, squad(Sv="-", rules=["Servo-arm"]), squad())

    scene.dice(hit=[1, 6], wound=[6]).fight()

    assert blows(scene) == [(smith.id, 4, 1), (foe.id, 4, 1)]


def test_the_bots_count_on_a_limb(scene):
    smith, plain, foe = scene.muster([squad(rules=["Servo-arm"]), squad()], [squad(5)])

    with_it, without = (blows_struck(scene.battle, each.unit, foe.unit, charging=False) for each in (smith, plain))

    assert with_it / without == pytest.approx(6)


@pytest.mark.parametrize(("weapons", "slain"), [((), 1 / 12 + 1 / 3), (("servo-arm",), 1 / 3), (("blade",), 1 / 12)])
def test_the_odds_count_a_limb_unless_another_weapon_is_named(weapons, slain):
    smith, foes = army([squad(1, blade(), SERVO_ARM, rules=["Servo-arm"])]), army([squad(5)])

    odds = attack_odds(smith, "#1", foes, "#1", Question(melee=True, weapons=weapons))

    assert mean(odds.slain) == pytest.approx(slain)
