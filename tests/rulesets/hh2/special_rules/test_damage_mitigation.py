import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    area,
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.table.terrain import Kind


def shoot(scene, weapon, target_unit, *, terrain=(), **dice):
    firer, target = scene.face_off(squad(1, weapon), target_unit, inches=10, terrain=terrain)
    scene.dice(hit=[3], wound=[4], **dice)
    scene.shoot(firer, target)
    return target


def strike(scene, target_unit, **dice):
    charger, target = scene.face_off(squad(), target_unit, inches=3)
    scene.dice(charge=[3, 3], hit=[4, 1], wound=[4], **dice)
    scene.charge(charger, target)
    scene.fight()
    return target


@pytest.mark.rule("hh2.special.feel-no-pain")
@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1)])
def test_feel_no_pain_discounts_a_wound_on_its_number(scene, face, left):
    assert len(shoot(scene, RIFLE, unarmoured(rules=["Feel No Pain (5+)"]), mitigation=[face])) == left


@pytest.mark.rule("hh2.special.feel-no-pain")
@pytest.mark.parametrize("weapon", [gun("Assault 1", s=8), gun("Assault 1, Instant Death")])
def test_feel_no_pain_does_not_work_against_instant_death(scene, weapon):
    target = shoot(scene, weapon, unarmoured(rules=["Feel No Pain (2+)"]))

    assert (len(target), refusals(scene)) == (0, {"Feel No Pain": "it does not work against Instant Death"})


@pytest.mark.rule("hh2.special.feel-no-pain")
def test_feel_no_pain_works_in_close_combat(scene):
    assert len(strike(scene, unarmoured(A=0, rules=["Feel No Pain (5+)"]), mitigation=[5])) == 1


@pytest.mark.rule("hh2.special.shrouded")
@pytest.mark.parametrize(
    ("rule", "face", "left"), [("Shrouded (4+)", 3, 0), ("Shrouded (4+)", 4, 1), ("Shrouded", 5, 0), ("Shrouded", 6, 1)]
)
def test_shrouded_ignores_a_wound_on_its_number_or_on_a_six(scene, rule, face, left):
    assert len(shoot(scene, RIFLE, unarmoured(rules=[rule]), mitigation=[face])) == left


@pytest.mark.rule("hh2.special.shrouded")
def test_shrouded_works_against_instant_death(scene):
    target = shoot(scene, gun("Assault 1", s=8), unarmoured(rules=["Shrouded", "Feel No Pain (2+)"]), mitigation=[6])

    assert (len(target), needed(scene, "mitigation")) == (1, [6])


@pytest.mark.rule("hh2.special.shrouded")
def test_shrouded_does_not_work_in_close_combat(scene):
    assert len(strike(scene, unarmoured(A=0, rules=["Shrouded (2+)"]))) == 0


@pytest.mark.rule("hh2.special.shrouded")
def test_a_fearless_model_is_never_shrouded(scene):
    target = shoot(scene, RIFLE, unarmoured(rules=["Shrouded (2+)", "Fearless"]))

    assert (len(target), refusals(scene)) == (0, {"Shrouded": "Fearless denies it"})


@pytest.mark.rule("hh2.special.ignores-cover", "hh2.special.shrouded")
def test_ignores_cover_allows_neither_a_cover_save_nor_shrouded(scene):
    hidden = unarmoured(rules=["Shrouded (2+)"])

    target = shoot(scene, gun("Assault 1, Ignores Cover"), hidden, terrain=[area(Kind.RUINS)])

    assert (len(target), set(refusals(scene))) == (0, {"Cover Save", "Shrouded"})


@pytest.mark.rule("hh2.special.ignores-cover")
def test_ignores_cover_leaves_armour_and_feel_no_pain(scene):
    hardy = squad(rules=["Feel No Pain (5+)"])

    assert len(shoot(scene, gun("Assault 1, Ignores Cover"), hardy, save=[1], mitigation=[5])) == 1
