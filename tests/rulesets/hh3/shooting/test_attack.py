from dataclasses import replace

import pytest

from tests.rulesets.hh3.shooting.gunnery import fire, fired, needs, targets_offered
from tests.rulesets.hh3.troops import BOLT_PISTOL, BOLTER, gun, squad, together
from wartable.engine.answers import Shared
from wartable.engine.events import Slain, WeaponUsed
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.shooting import declaring, fire_groups
from wartable.rulesets.hh3.shooting.refusals import why_not_shoot
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import MOVED, ROUTED, RUSHED, SUPPRESSED, Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid, Terrain

RIFLE = gun(name="Rifle")


@pytest.mark.rule("hh3.core.shooting-attacks")
def test_a_unit_hits_wounds_and_kills_once_in_a_phase(scene):
    ours, theirs = scene.face_off(squad(2, BOLTER), squad(9), inches=20)
    scene.dice(hit=[3, 3, 3, 2], wound=[4, 4, 3], save=[2, 3]).play(Phase.SHOOTING)

    assert (fired(scene, ours), len(theirs)) == (["Bolter"], 8)


@pytest.mark.rule("hh3.core.shooting-attacks")
def test_only_models_that_see_a_model_in_range_fire(scene):
    outline = rectangle(14, 26, 15, 40)
    wall = Terrain(Kind.IMPASSABLE, outline, solids=(Solid(outline, 5),))
    ours, theirs = scene.muster([squad(3, RIFLE)], [squad()], terrain=[wall])
    scene.place(ours, (10, 20), (9.9, 20 - 1.2), (13, 29))
    scene.place(theirs, (35, 20))
    fire(scene.dice(hit=[1]), ours)

    assert [each.models for each in scene.events(WeaponUsed)] == [(ours.models[0],)]


@pytest.mark.rule("hh3.core.shooting-attacks")
def test_fire_groups_part_by_weapon_and_skill_and_the_dead_wait_for_the_last(scene):
    ours, theirs = scene.face_off(
        together(squad(2, RIFLE), squad(1, RIFLE, BS=5), squad(1, BOLTER)), squad(9), inches=9
    )
    scene.answer(fire_groups.RULE, "Bolter", "Rifle (BS 5)").dice(hit=[6, 1, 1, 1, 1], wound=[6], save=[1])
    fire(scene, ours)

    told = [each for each in scene.battle.events if isinstance(each, WeaponUsed | Slain)]
    assert [(each.weapon, each.attacks) for each in told[:-1]] == [("Bolter", 2), ("Rifle", 1), ("Rifle", 2)]
    assert len(theirs) == 8


def test_models_that_are_alike_may_fire_different_weapons_or_none(scene):
    ours, _ = scene.face_off(squad(4, BOLT_PISTOL, BOLTER), squad(), inches=9)
    fire(scene.answer(declaring.RULE, Shared((1, 2, 1))).dice(hit=[1] * 4), ours)

    assert scene.offered(declaring.RULE) == ["Fire Bolter", "Fire Bolt pistol", "Hold fire"]
    assert {each.weapon: len(each.models) for each in scene.events(WeaponUsed)} == {"Bolter": 1, "Bolt pistol": 2}


def test_a_weapon_fires_in_one_mode_and_the_best_is_suggested(scene):
    weapon = replace(RIFLE, modes=(*RIFLE.modes, *gun(s=8, ap=2, name="Rifle (Maximal)").modes))
    ours, _ = scene.face_off(squad(1, weapon, rules=["Firing Protocols (2)"]), squad(), inches=9)
    fire(scene.dice(hit=[1]), ours)

    assert fired(scene) == ["Rifle (Maximal)"]


@pytest.mark.rule("hh3.special.pistol", "hh3.special.firing-protocols", "hh3.unit-type.walker")
@pytest.mark.parametrize(
    ("weapons", "options", "shots"),
    [
        ([RIFLE, BOLT_PISTOL], {}, 1),
        ([BOLT_PISTOL] * 3, {}, 2),
        ([RIFLE, gun(name="A"), gun(name="B")], {"rules": ["Firing Protocols (2)"]}, 2),
        ([RIFLE, RIFLE], {"rules": ["Firing Protocols (2)"]}, 1),
        ([RIFLE, RIFLE, BOLT_PISTOL], {"kind": "Walker"}, 3),
    ],
)
def test_how_many_weapons_a_model_fires(scene, weapons, options, shots):
    ours, _ = scene.face_off(squad(1, *weapons, **options), squad(9), inches=9)
    fire(scene.dice(hit=[1] * shots), ours)

    assert sum(each.attacks for each in scene.events(WeaponUsed)) == shots


@pytest.mark.rule("hh3.core.suppressed", "hh3.unit-type.light")
@pytest.mark.parametrize(("status", "need"), [(None, 3), (SUPPRESSED, 5), (ROUTED, 5), (RUSHED, 5)])
def test_who_fires_snap_shots(scene, status, need):
    ours, _ = scene.face_off(squad(1, RIFLE, kind="Infantry (Light)"), squad(), inches=9)
    if status:
        scene.battle.give(ours.unit, status)
    fire(scene.dice(hit=[1]), ours)

    assert needs(scene) == {"Rifle": need}


@pytest.mark.rule("hh3.core.suppressed")
@pytest.mark.parametrize(("moved", "suppressed", "shots"), [(False, False, 2), (True, False, 1), (False, True, 1)])
def test_a_unit_is_stationary_unless_it_moved_or_has_a_status(scene, moved, suppressed, shots):
    ours, _ = scene.face_off(squad(1, gun("Heavy (FP)")), squad(), inches=9)
    if moved:
        scene.battle.note(ours.unit, MOVED)
    if suppressed:
        afflict(scene.battle, ours.unit, SUPPRESSED, rule="a test")
    fire(scene.dice(hit=[1] * shots), ours)

    assert scene.events(WeaponUsed)[0].attacks == shots


@pytest.mark.rule("hh3.special.limited")
def test_a_limited_weapon_runs_out(scene):
    ours, _ = scene.face_off(squad(1, gun("Limited (2)", s=8, ap=2)), squad(), inches=9)
    for _ in "12":
        fire(scene.dice(hit=[1]), ours)

    assert why_not_shoot(scene.battle, ours.id, 1).rule == "Limited"


def test_a_misfire_falls_on_the_firers_after_the_attack(scene):
    ours, _ = scene.face_off(squad(1, gun("Overload (1)", s=8, ap=2)), squad(), inches=9)
    fire(scene.dice(hit=[1], wound=[2]), ours)

    assert not len(ours)


@pytest.mark.rule("hh3.core.shooting-attacks")
@pytest.mark.parametrize(
    ("inches", "ours_has", "theirs_has", "why"),
    [
        (24.1, None, None, 'the Rifle cannot be fired: the target is 24.1" away, and it reaches 24" (Range)'),
        (9, RUSHED, None, "it may not shoot (Rushed)"),
        (9, LOCKED, None, "it may not shoot (Locked in Combat)"),
        (9, None, LOCKED, "the target is locked in combat (Select Target Unit)"),
    ],
)
def test_a_shot_that_is_not_offered_is_explained(scene, inches, ours_has, theirs_has, why):
    ours, theirs = scene.face_off(squad(1, RIFLE), squad(), inches=inches)
    scene.enter(Phase.SHOOTING)
    for piece, status in ((ours, ours_has), (theirs, theirs_has)):
        if status:
            scene.battle.give(piece.unit, status)

    assert not targets_offered(scene, ours)
    assert why_not_shoot(scene.battle, ours.id, None)
    assert str(why_not_shoot(scene.battle, ours.id, theirs.id)) == why
