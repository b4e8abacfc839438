import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    house_rule,
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.vocabulary import Modify
from wartable.engine.events import Rolled, WeaponUsed
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import PINNED


@pytest.mark.rule("hh2.shooting.roll-to-hit")
@pytest.mark.parametrize(("skill", "need"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_a_shot_hits_on_seven_less_the_ballistic_skill(scene, skill, need):
    firer, target = scene.face_off(squad(1, gun("Assault 2"), BS=skill), unarmoured(2), inches=10)
    scene.dice(hit=[need - 1, need], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 1


@pytest.mark.rule("hh2.shooting.roll-to-hit")
def test_each_model_uses_its_own_ballistic_skill(scene):
    firers, target = scene.face_off(squad(2, RIFLE) + squad(1, RIFLE, BS=5), squad(), inches=10)
    scene.dice(hit=[2, 2, 2], wound=[1])

    scene.shoot(firers, target)

    assert [(roll.need, roll.passed) for roll in scene.events(Rolled, purpose="hit")] == [(3, 0), (2, 1)]


@pytest.mark.rule("hh2.shooting.ballistic-skill-of-6-or-higher")
@pytest.mark.parametrize(("skill", "again"), [(6, 6), (7, 5), (8, 4), (9, 3), (10, 2)])
def test_a_marksman_re_rolls_ones_against_a_second_number(scene, skill, again):
    firer, target = scene.face_off(squad(1, gun("Assault 3"), BS=skill), unarmoured(3), inches=10)
    scene.dice(hit=[2, 1, 1]).dice(hit=[again - 1, again], wound=[4, 4])

    scene.shoot(firer, target)

    assert len(target) == 1


@pytest.mark.rule("hh2.shooting.ballistic-skill-of-6-or-higher")
@pytest.mark.parametrize("rule", ["Twin-linked", "Master-crafted"])
def test_a_re_roll_from_a_special_rule_takes_the_place_of_the_second_number(scene, rule):
    firer, target = scene.face_off(squad(1, gun(f"Assault 1, {rule}"), BS=6), unarmoured(), inches=10)
    scene.dice(hit=[1, 2], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 0


@pytest.mark.rule("hh2.shooting.snap-shots")
@pytest.mark.parametrize("skill", [2, 4, 8])
def test_snap_shots_hit_only_on_a_six_whatever_the_skill(scene, skill):
    firer, target = scene.face_off(squad(1, gun("Assault 3"), BS=skill), unarmoured(3), inches=10)
    scene.battle.give(firer.unit, PINNED)
    scene.dice(hit=[1, 5, 6], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 2
    assert scene.events(WeaponUsed)[0].because == ("Snap Shots: Pinned",)


@pytest.mark.rule("hh2.shooting.snap-shots")
def test_a_modifier_to_ballistic_skill_does_not_touch_snap_shots(scene, monkeypatch):
    keen = house_rule(monkeypatch, "Keen", Modify(Stat.BS, add=2))
    firer, target = scene.face_off(squad(1, RIFLE, rules=[keen]), squad(), inches=10)
    scene.battle.give(firer.unit, PINNED)
    scene.dice(hit=[5])

    scene.shoot(firer, target)

    assert needed(scene, "hit") == [6]


@pytest.mark.rule("hh2.shooting.snap-shots")
def test_snap_shots_keep_their_re_rolls_and_their_rate_of_fire(scene):
    firer, target = scene.face_off(squad(1, gun("Rapid Fire, Twin-linked")), unarmoured(), inches=10)
    scene.battle.give(firer.unit, PINNED)
    scene.dice(hit=[5, 5]).dice(hit=[5, 6], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 0


@pytest.mark.rule("hh2.shooting.snap-shots")
@pytest.mark.parametrize(("kind", "rule"), [("Ordnance 1", "Ordnance"), ("Assault 1, Blast", "Blast")])
def test_ordnance_and_blast_weapons_cannot_make_snap_shots(scene, kind, rule):
    firer, target = scene.face_off(squad(1, gun(kind, name="Cannon")), squad(), inches=10)
    scene.battle.give(firer.unit, PINNED)

    scene.shoot(firer, target)

    assert refusals(scene) == {"Cannon": f"Pinned allows only Snap Shots, which {rule} forbids"}
