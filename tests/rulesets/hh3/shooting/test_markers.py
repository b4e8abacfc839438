import pytest

from tests.rulesets.hh3.shooting.gunnery import fire, fired, targets_offered
from tests.rulesets.hh3.troops import gun, squad, together, vehicle
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import AreaCovered, Destroyed, Rolled
from wartable.rulesets.hh3.shooting import blasts, templates
from wartable.rulesets.hh3.shooting.manner import AIMED, RETURN_FIRE
from wartable.rulesets.hh3.shooting.prospects import can_shoot
from wartable.table.measure import rectangle
from wartable.table.templates import Teardrop
from wartable.table.terrain import Floor, Kind, Solid, Terrain

MORTAR = gun('Blast (3")', "Barrage (2)", inches=48, fp=2, name="Mortar")
FLAMER = gun("Template", inches=Teardrop.TEMPLATE, name="Flamer")
WALL = Terrain(Kind.IMPASSABLE, rectangle(24, 0, 25, 48), solids=(Solid(rectangle(24, 0, 25, 48), 5),))


def wound_dice(scene):
    return [len(each.faces) for each in scene.events(Rolled, purpose="wound")]


def two_floors(scene, weapon):
    """Two of the target stand on the ground, and a third over their heads."""
    outline = rectangle(24, 18, 28, 22)
    ours, theirs = scene.muster(
        [squad(1, weapon)], [squad(3)], terrain=[Terrain(Kind.RUBBLE, outline, floors=(Floor(outline, 3),))]
    )
    scene.place(ours, (20, 20))
    scene.place(theirs, (24.6, 20), (25.7, 20), (24.6, 20.1, 3))
    return ours, theirs


@pytest.mark.rule("hh3.special.blast")
def test_one_marker_serves_a_fire_group_and_scatters_once_for_all_its_misses(scene):
    ours, _ = scene.face_off(squad(4, gun('Blast (3")')), squad(5), inches=9)
    scene.dice(hit=[3, 3, 2, 2], scatter=[6, 1], direction=[270], distance=[2], wound=[1] * 8)
    fire(scene, ours)

    assert [(len(each.models), each.centre) for each in scene.events(AreaCovered)] == [(3, (30, 21.5)), (1, (30, 19.5))]
    assert wound_dice(scene) == [2 * 3 + 2 * 1]


@pytest.mark.rule("hh3.special.blast")
def test_hits_on_other_units_even_friends_follow_the_attack(scene):
    ours, friends, theirs = scene.muster([squad(1, gun('Blast (3")', s=8, ap=2)), squad()], [squad()])
    for piece, x in ((ours, 10), (friends, 28.5), (theirs, 30)):
        scene.place(piece, (x, 20))
    fire(scene.dice(hit=[3], wound=[2, 2]), ours)

    assert [each.unit for each in scene.events(Destroyed)] == [theirs.id, friends.id]


@pytest.mark.parametrize(
    ("weapon", "rule", "point", "why"),
    [(gun('Blast (3")'), blasts.RULE, (25, 21), "the hole must be"), (FLAMER, templates.RULE, (20, 30), "must touch")],
)
def test_a_marker_or_a_template_must_be_on_the_target(scene, weapon, rule, point, why):
    ours, _ = scene.face_off(squad(1, weapon), squad(), inches=4)

    with pytest.raises(IllegalAnswerError, match=why):
        fire(scene.answer(rule, Pointed(point)), ours)


@pytest.mark.rule("hh3.special.blast", "hh3.special.template", "hh3.special.barrage")
@pytest.mark.parametrize(
    ("weapon", "dice", "struck"),
    [(gun('Blast (3")'), [6], (1, 2)), (FLAMER, [], (1, 2)), (gun('Blast (3")', "Barrage (1)"), [6], (3,))],
)
def test_only_one_level_is_hit(scene, weapon, dice, struck):
    ours, _ = two_floors(scene, weapon)
    fire(scene.dice(hit=dice, wound=[1] * len(struck)), ours)

    assert scene.events(AreaCovered)[0].models == struck


@pytest.mark.rule("hh3.special.barrage")
def test_an_unseen_barrage_scatters_for_each_shot_and_no_other_weapon_fires(scene):
    ours, _ = scene.face_off(together(squad(1, MORTAR), squad(1, gun())), squad(), inches=9, terrain=[WALL])
    fire(scene.dice(scatter=[5, 1], direction=[90], distance=[3, 4], wound=[1]), ours)

    assert fired(scene) == ["Mortar"]
    assert [each.centre for each in scene.events(AreaCovered)] == [(30, 20), (30, 27)]


@pytest.mark.rule("hh3.special.barrage")
@pytest.mark.parametrize(("terrain", "dice", "lost"), [([], {"hit": [6]}, 1), ([WALL], {"scatter": [5]}, 0)])
def test_an_unseen_barrage_strikes_the_side_and_a_seen_one_the_facing(scene, terrain, dice, lost):
    shell = gun('Blast (3")', "Barrage (1)", s=8)
    ours, theirs = scene.face_off(squad(1, shell), vehicle(Side=13), inches=9, terrain=terrain)
    fire(scene.dice(**dice, penetration=[3]), ours)

    assert theirs.wounds == [5 - lost]


@pytest.mark.rule("hh3.special.template")
def test_a_template_hits_each_model_beneath_as_often_as_its_firepower(scene):
    ours, theirs = scene.muster([squad(1, gun("Template", inches=Teardrop.TEMPLATE, fp=2))], [squad(4)])
    scene.place(ours, (20, 20))
    scene.place(theirs, *((x, 20) for x in (24, 26, 28, 30)))
    fire(scene.dice(wound=[1] * 6), ours)

    assert wound_dice(scene) == [6]


@pytest.mark.rule("hh3.special.template")
@pytest.mark.parametrize(
    ("template", "target_at", "friend_at", "fires"),
    [
        (Teardrop.TEMPLATE, 28, 18, True),
        (Teardrop.TEMPLATE, 28, 23, False),
        (Teardrop.TEMPLATE, 36, 18, False),
        (Teardrop.HELLSTORM, 36, 18, True),
    ],
)
def test_a_template_must_reach_its_target_and_touch_no_friend(scene, template, target_at, friend_at, fires):
    ours, friend, theirs = scene.muster([squad(1, gun("Template", inches=template)), squad()], [squad()])
    for piece, x in ((ours, 20), (friend, friend_at), (theirs, target_at)):
        scene.place(piece, (x, 20))

    assert bool(targets_offered(scene, ours)) is fires


@pytest.mark.rule("hh3.special.barrage")
def test_a_barrage_must_see_its_target_in_a_reaction(scene):
    ours, theirs = scene.face_off(squad(1, MORTAR), squad(), inches=9, terrain=[WALL])

    assert [can_shoot(scene.battle, ours.unit, theirs.unit, each) for each in (AIMED, RETURN_FIRE)] == [True, False]


@pytest.mark.rule("hh3.special.blast")
@pytest.mark.parametrize(("y", "armour"), [(20, 12), (14, 9)])
def test_a_blast_strikes_the_side_if_its_firer_sees_two_facings(scene, y, armour):
    ours, theirs = scene.muster([squad(1, gun('Blast (3")', s=6))], [vehicle(Side=9, Rear=12)])
    scene.place(ours, (12, y))
    scene.place(theirs, (20, 20))
    fire(scene.dice(hit=[6], penetration=[1]), ours)

    assert [each.need for each in scene.events(Rolled, purpose="penetration")] == [armour]
