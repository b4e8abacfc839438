"""The rules that units of every Legion have."""

import pytest

from tests.rulesets.hh2.legionaries import at, attacks, put_objective
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.terms import PINNED, Fact, Timing

HEART = "Heart of the Legion"


@pytest.mark.parametrize(
    ("weapon", "inches", "moves", "shots"),
    [
        (BOLTER, 20, False, 2),
        (BOLTER, 10, False, 3),
        (BOLTER, 20, True, 1),
        (gun("Rapid Fire", name="Combi-bolter"), 20, False, 1),
        (gun("Heavy 1", name="Heavy bolter"), 20, False, 1),
    ],
)
def test_fury_of_the_legion_adds_a_shot_to_a_stationary_bolter(scene, weapon, inches, moves, shots):
    firer, target = scene.face_off(squad(1, weapon, rules=["Fury of the Legion"]), squad(), inches=inches)
    if moves:
        scene.move(firer, by=(1, 0))

    scene.dice(hit=[1] * shots).shoot(firer, target)

    assert len(scene.events(WeaponUsed)) == 1
    assert len(scene.battle.thrown[-1][1]) == shots


@pytest.mark.rule("hh2.special.heart-of-the-legion")
@pytest.mark.parametrize(
    ("rules", "objective_x", "mitigation", "left"),
    [
        ([HEART], 33, [6], 1),
        ([HEART], 33, [5], 0),
        ([HEART], 45, [], 0),
        ([HEART, "Feel No Pain (5+)"], 33, [4], 1),
        ([HEART, "Feel No Pain (5+)"], 45, [4], 0),
        ([HEART, "Narthecium"], 33, [4], 1),
    ],
)
def test_heart_of_the_legion_dulls_pain_near_an_objective(scene, rules, objective_x, mitigation, left):
    firer, target = scene.face_off(squad(1, gun("Assault 1", ap=2)), squad(rules=rules), inches=10)
    put_objective(scene, objective_x, 20)

    scene.dice(hit=[6], wound=[6], mitigation=mitigation).shoot(firer, target)

    assert len(target) == left


@pytest.mark.rule("hh2.special.heart-of-the-legion")
@pytest.mark.parametrize(("objective_x", "against"), [(22, 7), (45, 4)])
def test_heart_of_the_legion_makes_the_whole_unit_stubborn_near_an_objective(scene, objective_x, against):
    ours, _ = scene.face_off(squad(rules=[HEART]) + squad(2), squad(), inches=10)
    put_objective(scene, objective_x, 20)

    assert leadership(scene.battle, ours.unit, frozenset({Fact.MORALE_CHECK}), lost_by=3)[0] == against


@pytest.mark.parametrize(
    ("enemy", "pinned", "expected"),
    [
        (squad(), False, 3),
        (squad(kind="Infantry (Character)"), False, 2),
        (squad(rules=["Chosen Warriors"]), False, 2),
        (squad(kind="Infantry (Character)"), True, 3),
    ],
)
def test_spite_of_the_legion_adds_an_attack_against_the_leaderless_and_the_shaken(scene, enemy, pinned, expected):
    ours, theirs = scene.face_off(squad(rules=["Spite of the Legion"]), enemy, inches=3)
    if pinned:
        scene.battle.give(theirs.unit, PINNED)
    scene.enter("assault")
    at(scene, Timing.START_OF_PHASE)

    scene.dice(charge=[6, 6]).charge(ours, theirs)

    assert attacks(scene, ours) == expected
