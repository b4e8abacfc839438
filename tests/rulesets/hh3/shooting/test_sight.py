import pytest

from tests.rulesets.hh3.troops import squad, titan, vehicle
from wartable.rulesets.hh3.facings import facing_seen
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.sight import can_see, parts_seen
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.table.measure import rectangle
from wartable.table.piece_entries import read_piece
from wartable.table.terrain import Kind, Solid, Terrain


def area(kind, left, right):
    return Terrain(kind, rectangle(left, 0, right, 48))


def wall(x, height):
    outline = rectangle(x, 0, x + 0.5, 48)
    return Terrain(Kind.IMPASSABLE, outline, solids=(Solid(outline, height),))


def mutual_sight(scene, ours, theirs):
    there, back = can_see(scene.battle, ours.unit, theirs.unit), can_see(scene.battle, theirs.unit, ours.unit)
    assert there == back
    return there


@pytest.mark.rule("hh3.core.line-of-sight", "hh3.titan.line-of-sight")
@pytest.mark.parametrize(
    ("between", "seen"), [(squad(), True), (vehicle(), False), (titan(), True), (vehicle(kind="Vehicle (Flyer)"), True)]
)
def test_of_models_only_vehicles_on_the_ground_block_sight(scene, between, seen):
    ours, screen, theirs = scene.muster([squad(), between], [squad()])
    for piece, x in ((ours, 10), (screen, 20), (theirs, 30)):
        scene.place(piece, (x, 20))

    assert mutual_sight(scene, ours, theirs) is seen


@pytest.mark.rule("hh3.core.line-of-sight")
@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        ([area(Kind.WOODS, 24, 27)], True),
        ([area(Kind.WOODS, 24, 27.1)], False),
        ([area(Kind.WOODS, 22, 24), area(Kind.RUINS, 26, 28)], True),
        ([area(Kind.WOODS, 27.5, 40)], True),
        ([area(Kind.WOODS, 27.3, 40)], False),
        ([area(Kind.CRATER, 21, 30)], True),
        ([wall(25, 1)], True),
        ([wall(25, 3)], False),
    ],
)
def test_walls_and_more_than_three_inches_of_one_medium_area_block_sight(scene, terrain, seen):
    assert mutual_sight(scene, *scene.face_off(squad(), squad(), inches=10, terrain=terrain)) is seen


@pytest.mark.parametrize(("inches", "seen"), [(1, False), (0, True)])
def test_in_heavy_area_terrain_only_models_that_touch_see_each_other(scene, inches, seen):
    thicket = read_piece({"kind": "woods", "density": "heavy", "at": [20, 20], "size": 12})

    assert mutual_sight(scene, *scene.face_off(squad(), squad(), inches=inches, terrain=[thicket])) is seen


@pytest.mark.rule("hh3.titan.line-of-sight")
@pytest.mark.parametrize(
    ("facing", "terrain", "hidden"),
    [(180, [], []), (0, [], [Part.HEAD]), (180, [wall(35, 9)], [Part.LEGS]), (180, [area(Kind.WOODS, 28, 36)], [])],
)
def test_a_profile_must_itself_be_seen(scene, facing, terrain, hidden):
    ours, theirs = scene.muster([squad()], [titan()], terrain=terrain)
    scene.place(ours, (10, 20))
    scene.place(theirs, (40, 20, 0, facing))

    seen = parts_seen(scene.battle, ours.models, theirs.models[0])
    assert [part for part in (Part.HEAD, Part.CARAPACE, Part.ARMS, Part.LEGS) if part not in seen] == hidden


@pytest.mark.parametrize(
    ("places", "facing"),
    [([(10, 20), (10, 22), (20, 30)], Stat.REAR), ([(10, 20), (20, 30)], Stat.SIDE), ([(28, 26)], Stat.FRONT)],
)
def test_most_firers_decide_the_facing_and_the_defender_settles_a_tie(scene, places, facing):
    ours, theirs = scene.muster([squad(len(places))], [vehicle()])
    scene.place(ours, *places)
    scene.place(theirs, (20, 20))

    assert facing_seen(scene.battle, ours.models, theirs.models[0]) is facing
