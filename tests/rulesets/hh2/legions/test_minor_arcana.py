"""The Minor Arcana of the Thousand Sons."""

import pytest

from tests.rulesets.hh2.legionaries import at, of
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.attack import Wound
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.defence import defence
from wartable.rulesets.hh2.terms import Timing

PASSED, FAILED = [4, 4], [5, 5]


def adept(arcanum, *arms, rules=(), **changes):
    return of("Thousand Sons", 1, *arms, rules=[arcanum, *rules], Ld=9, **changes)


def invulnerable_save(scene, piece):
    save = defence(scene.battle, piece.models[0], Wound(4, 1, frozenset()), None).save
    return save and save.need


@pytest.mark.parametrize(("check", "perils", "wounds"), [(PASSED, [], 0), (FAILED, [1], 1)])
def test_a_corvidae_chooses_the_first_model_to_be_wounded_and_no_other(scene, check, perils, wounds):
    enemy = squad(2, Sv="-") + squad(kind="Infantry (Character)", Sv="-")
    firer, target = scene.face_off(adept("Corvidae", gun("Assault 2"), W=2), enemy, inches=20)

    scene.dice(psychic=check, perils=perils, hit=[6, 6], wound=[6, 6]).shoot(firer, target)

    assert target.wounds[2] == wounds
    assert len(target) == 1


def test_a_corvidaes_vision_does_not_guide_the_next_unit(scene):
    enemy = squad(2, Sv="-") + squad(kind="Infantry (Character)", Sv="-")
    seer, other, target = scene.muster([adept("Corvidae", gun("Assault 1")), squad(1, gun("Assault 1"))], [enemy])
    for piece, x in ((seer, 20), (other, 22), (target, 40)):
        scene.line_up(piece, x, y=x / 2)

    scene.dice(psychic=PASSED, hit=[1]).shoot(seer, target)
    scene.dice(hit=[6], wound=[6]).shoot(other, target)

    assert target.wounds[2] == 1


def test_a_pavoni_adds_three_inches_to_a_move_or_a_run(scene):
    ours, _ = scene.face_off(adept("Pavoni"), squad(), inches=40)

    scene.dice(psychic=PASSED).move(ours, by=(10, 0))

    assert scene.offered("Running") == ['Move up to 10"', 'Run up to 14"']


def test_a_pavonis_inches_are_added_to_a_jump(scene):
    ours, _ = scene.face_off(adept("Pavoni", rules=["Jump Pack"]), squad(), inches=40)

    scene.answer("Running", "jump packs").dice(psychic=PASSED).move(ours, by=(15, 0))

    assert ours.positions[0].x == 35


@pytest.mark.parametrize("arcanum", ["Pavoni", "Pyrae"])
def test_a_lone_psyker_who_dies_of_perils_goes_no_further(scene, arcanum):
    ours, theirs = scene.face_off(adept(arcanum), squad(), inches=5)
    scene.dice(psychic=FAILED, perils=[1])

    scene.move(ours) if arcanum == "Pavoni" else scene.charge(ours, theirs)

    assert not ours


@pytest.mark.parametrize(("enemy", "left"), [("Word Bearers", 1), ("Salamanders", 3)])
def test_a_pyrae_strikes_two_flame_hits_on_impact(scene, enemy, left):
    ours, theirs = scene.face_off(adept("Pyrae", A=0), of(enemy, W=3, A=0, Sv="-"), inches=3)

    scene.dice(psychic=PASSED, charge=[6, 6]).charge(ours, theirs)
    scene.dice(wound=[4, 4], leadership=[1, 1] * (left < 3)).fight()

    assert theirs.wounds == [left]
    assert scene.events(WeaponUsed, weapon="Hammer of Wrath (Flame)")


@pytest.mark.parametrize(("gear", "save"), [([], 6), (["Refractor Field"], 4), (["Iron Halo"], 4)])
def test_a_raptora_near_the_enemy_has_a_better_invulnerable_save_until_its_next_turn(scene, gear, save):
    ours, _ = scene.face_off(adept("Raptora", rules=gear), squad(), inches=13)
    before = invulnerable_save(scene, ours)

    scene.dice(psychic=PASSED).move(ours, by=(2, 0))
    scene.next_turn()
    assert invulnerable_save(scene, ours) == save

    scene.next_turn()
    at(scene, Timing.START_OF_TURN)
    assert invulnerable_save(scene, ours) == before


def test_a_raptora_far_from_the_enemy_takes_no_check(scene):
    ours, _ = scene.face_off(adept("Raptora"), squad(), inches=15)

    scene.move(ours, by=(2, 0))
    scene.end_phase()

    assert not scene.offered("Raptora")
