import pytest

from tests.rulesets.hh2.firing_range import (
    area,
    house_rule,
    needed,
    refusals,
    saves,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.vocabulary import ModifyRoll, Roll, Save
from wartable.rulesets.hh2.terms import INVULNERABLE
from wartable.table.terrain import Kind


def wound_once(scene, target_unit, *, ap="-", terrain=(), **dice):
    firer, target = scene.face_off(squad(1, gun("Assault 1", ap=ap)), target_unit, inches=10, terrain=terrain)
    scene.dice(hit=[3], wound=[4], **dice)
    scene.shoot(firer, target)
    return target


@pytest.mark.rule("hh2.shooting.armour-saves")
@pytest.mark.parametrize(("face", "left"), [(2, 0), (3, 1)])
def test_an_armour_save_must_equal_the_characteristic(scene, face, left):
    assert len(wound_once(scene, squad(Sv="3+"), save=[face])) == left


@pytest.mark.rule("hh2.shooting.armour-saves")
@pytest.mark.parametrize("ap", [3, 2, 1])
def test_an_ap_equal_to_the_save_or_lower_allows_none(scene, ap):
    target = wound_once(scene, squad(Sv="3+"), ap=ap)

    assert (len(target), refusals(scene)) == (0, {"Armour Save": f"AP {ap} pierces 3+ armour"})


@pytest.mark.rule("hh2.shooting.armour-saves")
@pytest.mark.parametrize(("armour", "ap"), [(3, 4), (6, "-")])
def test_a_higher_ap_leaves_the_save_as_it_is(scene, armour, ap):
    assert len(wound_once(scene, squad(Sv=f"{armour}+"), ap=ap, save=[armour])) == 1


@pytest.mark.rule("hh2.shooting.armour-saves")
def test_each_model_uses_its_own_armour(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 2")), squad(Sv="2+") + squad(Sv="5+"), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 4], save=[1, 1])

    scene.shoot(firer, target)

    assert sorted(needed(scene, "save")) == [2, 5]


@pytest.mark.rule("hh2.shooting.invulnerable-saves")
@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1)])
def test_an_invulnerable_save_is_taken_against_any_ap(scene, face, left):
    assert len(wound_once(scene, squad(Inv="5+"), ap=1, save=[face])) == left


@pytest.mark.rule("hh2.shooting.invulnerable-saves")
@pytest.mark.parametrize(
    ("wargear", "need"),
    [
        ("Iron Halo", 4),
        ("Refractor Field", 5),
        ("Atomantic Deflector", 5),
        ("Tartaros Terminator Armour", 5),
        ("Cataphractii Terminator Armour", 4),
    ],
)
def test_wargear_gives_an_invulnerable_save(scene, wargear, need):
    target = wound_once(scene, squad(rules=[wargear]), ap=2, save=[need])

    assert (len(target), saves(scene)) == (1, [(f"Invulnerable Save ({wargear})", need)])


@pytest.mark.rule("hh2.shooting.one-save-only")
@pytest.mark.parametrize(
    ("ap", "inv", "save"),
    [("-", "4+", ("Armour Save", 3)), (3, "4+", ("Invulnerable Save", 4)), (3, "6+", ("Cover Save (in ruins)", 5))],
)
def test_a_model_takes_one_save_the_best_that_it_has(scene, ap, inv, save):
    target = wound_once(scene, squad(Inv=inv), ap=ap, terrain=[area(Kind.RUINS)], save=[1])

    assert (len(target), saves(scene)) == (0, [save])


@pytest.mark.rule("hh2.shooting.one-save-only")
def test_no_save_is_better_than_two_and_a_one_always_fails(scene, monkeypatch):
    warded = house_rule(monkeypatch, "Warded", Save(INVULNERABLE, 1), ModifyRoll(Roll.SAVE, 2))

    target = wound_once(scene, unarmoured(rules=[warded]), save=[1])

    assert (len(target), needed(scene, "save")) == (0, [2])


@pytest.mark.rule("hh2.shooting.damage-mitigation-rolls")
def test_damage_mitigation_follows_a_failed_save(scene):
    assert len(wound_once(scene, squad(rules=["Feel No Pain (5+)"]), save=[1], mitigation=[5])) == 1


@pytest.mark.rule("hh2.shooting.damage-mitigation-rolls")
def test_damage_mitigation_is_not_rolled_for_a_wound_that_was_saved(scene):
    wound_once(scene, squad(rules=["Feel No Pain (5+)"]), save=[3])

    assert needed(scene, "mitigation") == []


@pytest.mark.rule("hh2.shooting.damage-mitigation-rolls")
def test_damage_mitigation_is_rolled_where_no_save_is_allowed(scene):
    assert len(wound_once(scene, squad(rules=["Shrouded (5+)"]), ap=1, mitigation=[5])) == 1


@pytest.mark.rule("hh2.shooting.damage-mitigation-rolls")
def test_a_model_makes_one_damage_mitigation_roll_the_best_that_it_has(scene):
    target = wound_once(scene, unarmoured(rules=["Feel No Pain (5+)", "Shrouded (4+)"]), mitigation=[3])

    assert (len(target), needed(scene, "mitigation")) == (0, [4])
