import pytest

from tests.rulesets.hh2.firing_range import (
    area,
    fired,
    flamer,
    needed,
    refusals,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine.events import AreaCovered
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.terrain import Kind


def column(scene, firer_unit, target_unit, *xs, terrain=()):
    """A firer at x = 20, and its targets in single file to the east of it."""
    firer, target = scene.muster([firer_unit], [target_unit], terrain=terrain)
    scene.line_up(firer, 20)
    scene.place(target, *((x, 20) for x in xs))
    return firer, target


@pytest.mark.rule("hh2.weapon-type.template")
def test_a_template_hits_every_model_beneath_it_without_a_roll(scene):
    firer, target = column(scene, squad(1, flamer()), unarmoured(4), 24, 26, 28.8, 30)
    scene.dice(wound=[4, 4, 4])

    scene.shoot(firer, target)

    assert (len(firer), target.wounds) == (1, [0, 0, 0, 1])


@pytest.mark.rule("hh2.weapon-type.template")
def test_a_hellstorm_reaches_twice_as_far(scene):
    firer, target = column(scene, squad(1, flamer(inches="Hellstorm")), unarmoured(2), 36, 38)
    scene.dice(wound=[4])

    scene.shoot(firer, target)

    assert target.wounds == [0, 1]


@pytest.mark.rule("hh2.weapon-type.template")
def test_a_template_is_turned_to_cover_as_many_of_the_target_as_it_can(scene):
    firer, target = scene.muster([squad(1, flamer())], [unarmoured(3)])
    scene.place(firer, (20, 20))
    scene.place(target, (27, 18.2), (27, 21.8), (23, 25))
    scene.dice(wound=[1, 1])

    scene.shoot(firer, target)

    assert scene.events(AreaCovered)[0].models == tuple(target.models[:2])


@pytest.mark.rule("hh2.weapon-type.template")
def test_a_template_may_not_touch_a_model_of_the_firers_own_unit(scene):
    firers, target = scene.muster([squad(1, flamer()) + squad()], [unarmoured()])
    scene.place(firers, (20, 20), (22, 20))
    scene.place(target, (26, 20))

    scene.shoot(firers, target)

    assert (fired(scene), list(refusals(scene))) == ([], ["Flamer"])


@pytest.mark.rule("hh2.weapon-type.template")
def test_another_enemy_unit_beneath_the_template_is_hit_too(scene):
    firer, target, bystander = scene.muster([squad(1, flamer())], [unarmoured(), unarmoured(T=5)])
    scene.place(firer, (20, 20))
    scene.place(target, (24, 20))
    scene.place(bystander, (27, 21))
    scene.dice(wound=[4, 5])

    scene.shoot(firer, target)

    assert (needed(scene, "wound"), len(target), len(bystander)) == ([4, 5], 0, 0)


@pytest.mark.rule("hh2.weapon-type.template")
def test_all_a_units_templates_are_laid_before_any_casualty_is_removed(scene):
    firers, target = scene.face_off(squad(2, flamer()), unarmoured(), inches=4)
    scene.dice(wound=[4, 4])

    scene.shoot(firers, target)

    assert [covered.models for covered in scene.events(AreaCovered)] == [tuple(target.models)] * 2


@pytest.mark.rule("hh2.weapon-type.template")
def test_a_template_allows_neither_cover_nor_shrouded(scene):
    ruins = area(Kind.RUINS, west=23)
    firer, target = column(scene, squad(1, flamer()), unarmoured(rules=["Shrouded (2+)"]), 25, terrain=[ruins])
    scene.dice(wound=[4])

    scene.shoot(firer, target)

    assert (len(target), set(refusals(scene))) == (0, {"Cover Save", "Shrouded"})


@pytest.mark.rule("hh2.weapon-type.template")
def test_its_wounds_go_only_to_models_in_sight(scene):
    firer, target = column(scene, squad(1, flamer()), unarmoured(2), 24, 26, terrain=[wall(25)])
    scene.dice(wound=[4, 4])

    scene.shoot(firer, target)

    assert target.wounds == [0, 1]


@pytest.mark.rule("hh2.special.wall-of-death")
@pytest.mark.parametrize(("template", "face", "hits"), [("Template", 1, 1), ("Template", 5, 3), ("Hellstorm", 5, 5)])
def test_a_template_that_snap_shoots_inflicts_a_random_number_of_hits(scene, template, face, hits):
    firer, target = scene.face_off(squad(1, flamer(inches=template)), unarmoured(W=6), inches=8)
    scene.battle.give(firer.unit, PINNED)
    scene.dice(hits=[face], wound=[4] * hits)

    scene.shoot(firer, target)

    assert (target.wounds, scene.events(AreaCovered)) == ([6 - hits], [])


@pytest.mark.rule("hh2.special.wall-of-death")
def test_a_wall_of_death_needs_a_model_of_the_target_within_eight_inches(scene):
    firer, target = scene.face_off(squad(1, flamer(inches="Hellstorm")), unarmoured(), inches=8.1)
    scene.battle.give(firer.unit, PINNED)

    scene.shoot(firer, target)

    assert fired(scene) == []


@pytest.mark.rule("hh2.special.wall-of-death")
def test_a_wall_of_death_reaches_a_charging_unit_at_any_distance(scene):
    charger, firer = scene.face_off(unarmoured(), squad(1, flamer()), inches=11)
    scene.dice(charge=[6, 6], hits=[1], wound=[4])

    scene.charge(charger, firer, reaction="Overwatch")

    assert len(charger) == 0
