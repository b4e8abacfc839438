import pytest

from tests.rulesets.hh2.firing_range import (
    house_rule,
    saves,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.vocabulary import ImproveAP, ModifyRoll, OnRoll, Roll
from wartable.engine.events import Rolled


@pytest.mark.rule("hh2.core.modifying-dice-rolls")
@pytest.mark.parametrize(("by", "faces", "hits"), [(1, [2, 2], 2), (-1, [3, 4], 1), (5, [1, 1], 0), (-5, [5, 6], 1)])
def test_a_modifier_shifts_a_roll_but_a_natural_one_fails_and_a_natural_six_succeeds(
    scene, monkeypatch, by, faces, hits
):
    sights = house_rule(monkeypatch, f"Sights {'up' if by > 0 else 'down'} {abs(by)} marks", ModifyRoll(Roll.HIT, by))
    firer, target = scene.face_off(squad(1, gun("Assault 2"), rules=[sights]), squad(), inches=10)
    scene.dice(hit=faces, wound=[1] * hits)

    scene.shoot(firer, target)

    assert scene.events(Rolled, purpose="hit")[0].passed == hits


@pytest.mark.rule("hh2.core.modifying-dice-rolls")
def test_rules_that_are_set_off_by_a_roll_read_the_natural_die(scene, monkeypatch):
    erratic = house_rule(monkeypatch, "Erratic", ModifyRoll(Roll.HIT, -1), ModifyRoll(Roll.WOUND, 1))
    weapon = gun("Assault 2, Gets Hot, Rending (6+)")
    firer, target = scene.face_off(squad(1, weapon, rules=[erratic]), squad(), inches=10)
    scene.dice(hit=[2, 6], wound=[5], save=[3])

    scene.shoot(firer, target)

    assert (len(firer), saves(scene)) == (1, [("Armour Save", 3)])


@pytest.mark.rule("hh2.core.modifying-dice-rolls")
def test_a_rule_that_is_set_off_by_the_hit_roll_does_not_read_the_wound_roll(scene, monkeypatch):
    deadeye = house_rule(monkeypatch, "Deadeye", OnRoll(Roll.HIT, at_least=6, then=ImproveAP(to=2)))
    firer, target = scene.face_off(squad(1, gun("Assault 3"), rules=[deadeye]), squad(3), inches=10)
    scene.dice(hit=[3, 3, 6], wound=[6, 6, 4], save=[3, 3])

    scene.shoot(firer, target)

    assert len(target) == 2


@pytest.mark.rule("hh2.core.re-roll")
def test_no_die_is_rolled_a_third_time(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Twin-linked, Master-crafted"), BS=7), squad(), inches=10)
    scene.dice(hit=[1, 1])

    scene.shoot(firer, target)

    assert scene.events(Rolled, purpose="hit")[0].rerolls == ((0, 1),)


@pytest.mark.rule("hh2.core.re-roll")
def test_the_second_roll_stands_even_if_it_is_worse(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Fleshbane")), unarmoured(kind="Automata"), inches=10)
    scene.dice(hit=[3], wound=[6, 1])

    scene.shoot(firer, target)

    assert len(target) == 1


@pytest.mark.rule("hh2.core.re-roll")
def test_a_modifier_applies_to_the_second_roll_too(scene, monkeypatch):
    steady = house_rule(monkeypatch, "Steady", ModifyRoll(Roll.HIT, 1))
    firer, target = scene.face_off(squad(1, gun("Assault 1, Twin-linked"), rules=[steady]), unarmoured(), inches=10)
    scene.dice(hit=[1, 2], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 0


@pytest.mark.rule("hh2.core.re-roll")
def test_re_rolling_both_failures_and_successes_re_rolls_nothing(scene):
    weapon = gun("Assault 2, Fleshbane, Shred")
    firer, target = scene.face_off(squad(1, weapon), unarmoured(kind="Automata", W=3), inches=10)
    scene.dice(hit=[3, 3], wound=[1, 2])

    scene.shoot(firer, target)

    assert target.wounds == [2]
    assert "the re-rolls of Shred and Automata cancel out" in scene.events(Rolled, purpose="wound")[0].because
