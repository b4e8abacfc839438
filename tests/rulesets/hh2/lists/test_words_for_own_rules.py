"""The words that the procedures heed, and that only a player's own rules use."""

import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.manoeuvres import FAIL, PASS, blows, charge_sub_phase, leaderships, may_charge, melee, why_not
from tests.rulesets.hh2.troops import army, gun, squad, vehicle
from wartable.rulesets.hh2.assault.challenges import ISSUE, REFUSE
from wartable.rulesets.hh2.lists.own_rules import own_rules
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back

CHARACTER = "Infantry (Character)"


def own(**effect):
    """The rules of a model that has one rule of one effect, as an army file would write it."""
    return own_rules(replace(army([squad()]), special_rules={"Oath": (effect,)})).resolve(["Oath"])


def test_a_rule_may_keep_its_unit_from_being_charged(scene):
    ours, theirs = scene.face_off(squad(), squad(rules=own(effect="Forbid", what="be charged")), inches=3)

    assert (may_charge(scene, ours, theirs), may_charge(scene, theirs, ours)) == (False, True)


def test_a_rule_may_force_a_charge(scene):
    rules = own(effect="Allow", what="have to charge the closest enemy")
    ours, near, far = scene.muster([squad(rules=rules)], [squad(), squad()])
    for piece, x in ((ours, 20), (near, 25), (far, 13)):
        scene.place(piece, (x, 20))

    charge_sub_phase(scene.dice(charge=[6, 6]))

    assert scene.battle.in_contact(ours.unit, near.unit)


def test_a_rule_may_forbid_refusing_a_challenge(scene):
    proud = squad(kind=CHARACTER, A=0, rules=own(effect="Forbid", what="refuse a challenge"))
    melee(scene, squad(kind=CHARACTER), proud + squad(A=0))

    scene.answer(ISSUE, "Challenge with").dice(hit=[1]).fight()

    assert "Oath" in why_not(scene, REFUSE)


@pytest.mark.parametrize("what", ["count as a defensive weapon", "react with battle weapons"])
def test_a_rule_may_let_a_vehicle_react_with_a_battle_weapon(scene, what):
    cannon = gun("Heavy 1", s=9)
    tank, plain = scene.face_off(vehicle(cannon, rules=own(effect="Allow", what=what)), vehicle(cannon), inches=10)

    assert can_shoot_back(scene.battle, tank.unit, plain.unit)
    assert not can_shoot_back(scene.battle, plain.unit, tank.unit)


@pytest.mark.parametrize(
    ("bonus_to", "survivors"), [("sweeping advance roll", 0), ("roll to escape a sweeping advance", 1)]
)
def test_a_rule_may_add_to_either_roll_of_a_sweep(scene, bonus_to, survivors):
    rules = own(effect="Modify", quantity=bonus_to, add=3)
    _, loser = melee(scene, squad(rules=rules), squad(2, A=0, Sv="-", rules=rules))
    sweep, escape = (4, 3) if survivors else (3, 4)

    scene.dice(
        hit=[6], wound=[6], leadership=FAIL, sweep=[sweep], escape=[escape], fall_back=[2, 2] * survivors
    ).fight()

    assert len(loser) == survivors


def test_a_rule_may_ignore_the_penalty_for_losing_a_combat(scene):
    rules = own(effect="Allow", what="ignore the penalty for losing a combat")
    melee(scene, squad(), squad(2, A=0, Sv="-", rules=rules))

    scene.dice(hit=[6], wound=[6], leadership=PASS).fight()

    assert leaderships(scene) == [7]


def test_a_rule_may_hold_while_its_unit_is_locked_in_combat(scene):
    ours, _ = melee(scene, squad(rules=own(effect="Modify", quantity="A", add=1, when="locked in combat")), squad(A=0))

    scene.dice(hit=[1, 1]).fight()

    assert blows(scene) == [(ours.id, 4, 2)]
