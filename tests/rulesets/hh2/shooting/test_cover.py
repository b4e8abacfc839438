import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    WAIST_HIGH,
    area,
    needed,
    refusals,
    saves,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.events import Rolled
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Terrain


@pytest.mark.rule("hh2.shooting.cover-saves")
def test_a_cover_save_is_taken_against_any_ap(scene):
    low_wall = wall(30, height=WAIST_HIGH, kind=Kind.DEBRIS)
    firer, target = scene.face_off(squad(1, gun("Assault 1", ap=1)), squad(), inches=10, terrain=[low_wall])
    scene.dice(hit=[3], wound=[4], save=[6])

    scene.shoot(firer, target)

    assert (len(target), saves(scene)) == (1, [("Cover Save (behind debris)", 6)])


@pytest.mark.rule("hh2.shooting.cover-saves")
@pytest.mark.parametrize(("share", "cover"), [(0.05, []), (0.25, [6])])
def test_a_model_must_be_a_quarter_obscured(scene, share, cover):
    ledge = wall(30.4, height=2 * share, kind=Kind.DEBRIS)
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(base="25.4mm, 2in tall"), inches=10, terrain=[ledge])
    scene.dice(hit=[3], wound=[4], save=[1] * len(cover))

    scene.shoot(firer, target)

    assert needed(scene, "save") == cover


@pytest.mark.rule("hh2.shooting.cover-saves")
def test_being_obscured_from_one_of_the_attackers_is_enough(scene):
    corner = wall(26, 10, 21, height=1.2, kind=Kind.DEBRIS)
    firers, target = scene.muster([squad(2, RIFLE)], [unarmoured()], terrain=[corner])
    scene.place(firers, (20, 20), (20, 23))
    scene.place(target, (30, 21))
    scene.dice(hit=[1, 3], wound=[4], save=[6])

    scene.shoot(firers, target)

    assert len(target) == 1


@pytest.mark.rule("hh2.shooting.cover-saves")
def test_cover_belongs_to_the_model_and_not_to_its_unit(scene):
    ruins = area(Kind.RUINS, north=20.5)
    firer, target = scene.face_off(squad(1, gun("Assault 2")), unarmoured(2), inches=10, terrain=[ruins])
    scene.dice(hit=[3, 3], wound=[4, 4], save=[1])

    scene.shoot(firer, target)

    assert (len(target), [roll.model for roll in scene.events(Rolled, purpose="save")]) == (0, target.models[:1])


@pytest.mark.rule("hh2.shooting.intervening-models")
@pytest.mark.parametrize(
    ("screen", "cover"),
    [
        ([(25, 20.3), (25, 22)], True),
        ([(25, 19), (25, 21)], True),
        ([(25, 21), (25, 23)], False),
    ],
    ids=["partly hidden", "through a gap", "past the end"],
)
def test_a_third_unit_in_the_way_gives_cover(scene, screen, cover):
    firer, third, target = scene.muster([squad(1, RIFLE)], [squad(2), unarmoured()])
    scene.place(firer, (20, 20))
    scene.place(third, *screen)
    scene.place(target, (30, 20))
    scene.dice(hit=[3], wound=[4], save=[6] * cover)

    scene.shoot(firer, target)

    assert saves(scene) == [("Cover Save (intervening models)", 6)] * cover


@pytest.mark.rule("hh2.shooting.intervening-models")
def test_a_firer_that_is_high_enough_shoots_over_a_third_unit(scene):
    outline = rectangle(19, 19, 20.6, 21)
    tower = Terrain(Kind.RUINS, outline, floors=(Floor(outline, 6),))
    firer, third, target = scene.muster([squad(1, RIFLE)], [squad(2), unarmoured()], terrain=[tower])
    scene.place(firer, (20, 20, 6))
    scene.place(third, (25, 19), (25, 21))
    scene.place(target, (32, 20))
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firer, target)

    assert len(target) == 0


@pytest.mark.rule("hh2.shooting.intervening-models")
def test_neither_the_firers_nor_the_targets_own_models_give_cover(scene):
    firers, targets = scene.muster([squad(1, gun("Assault 2")) + squad()], [unarmoured(2)])
    scene.place(firers, (20, 20), (22, 20))
    scene.place(targets, (30, 20), (32, 20))
    scene.dice(hit=[3, 3], wound=[4, 4])

    scene.shoot(firers, targets)

    assert len(targets) == 0


@pytest.mark.rule("hh2.shooting.cover-saves")
def test_overwatch_allows_no_cover_save_and_says_so(scene):
    charger, firer = scene.face_off(unarmoured(), squad(1, RIFLE), inches=8, terrain=[area(Kind.RUINS, 15, 15, 22, 25)])
    scene.dice(charge=[1, 1], hit=[3], wound=[4])

    scene.charge(charger, firer, reaction="Overwatch")

    assert (len(charger), refusals(scene)["Cover Save"]) == (0, "Overwatch denies it")
