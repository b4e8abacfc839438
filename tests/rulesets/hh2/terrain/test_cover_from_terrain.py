import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    WAIST_HIGH,
    Sixes,
    area,
    needed,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine.answers import IllegalAnswerError
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Terrain


def cover_of(scene, piece, target_unit=None, *, pinned=False):
    """The save that a lone model rolls when it is wounded from 10 inches to the west; None if it has none."""
    firer, target = scene.face_off(squad(1, RIFLE), target_unit or unarmoured(), inches=10, terrain=[piece])
    if pinned:
        scene.battle.give(target.unit, PINNED)
    return shot_once(scene, firer, target)


def shot_once(scene, firer, target):
    scene.battle.script = Sixes()
    scene.shoot(firer, target)
    return next(iter(needed(scene, "save")), None)


def case(kind, save, rule):
    return pytest.param(kind, save, marks=pytest.mark.rule(f"hh2.terrain.{rule}"))


PIECES = [
    case(Kind.DEBRIS, 6, "terrain-pieces"),
    case(Kind.BARRICADE, 5, "barricades-walls-and-defence-lines"),
    case(Kind.FUEL_PIPES, 5, "barricades-walls-and-defence-lines"),
    case(Kind.STATUARY, 4, "imposing-statuary"),
]
AREAS = [
    case(Kind.RUBBLE, 6, "area-terrain"),
    case(Kind.BATTLESCAPE, 6, "area-terrain"),
    case(Kind.RUINS, 5, "ruins"),
    case(Kind.CRATER, 6, "craters"),
    case(Kind.WOODS, 6, "jungles-and-woods"),
]


@pytest.mark.parametrize(("kind", "save"), [*PIECES, case(Kind.RUINS, 5, "ruins")])
def test_a_piece_gives_its_save_to_a_model_that_it_obscures(scene, kind, save):
    assert cover_of(scene, wall(30, height=WAIST_HIGH, kind=kind)) == save


@pytest.mark.rule("hh2.terrain.terrain-pieces")
@pytest.mark.parametrize("x", [20.7, 31.7], ids=["at the firer's feet", "behind the target"])
def test_a_piece_that_obscures_nothing_gives_no_cover(scene, x):
    assert cover_of(scene, wall(x, height=WAIST_HIGH, kind=Kind.BARRICADE)) is None


@pytest.mark.rule("hh2.terrain.terrain-pieces")
def test_standing_on_the_base_of_a_piece_is_not_cover(scene):
    assert cover_of(scene, area(Kind.DEBRIS)) is None


@pytest.mark.parametrize(("kind", "save"), AREAS)
def test_an_area_gives_its_save_to_a_model_within_it_though_in_full_view(scene, kind, save):
    assert cover_of(scene, area(kind)) == save


@pytest.mark.rule("hh2.terrain.area-terrain")
@pytest.mark.parametrize(
    ("west", "east", "save"),
    [(31.4, 40, 6), (31.6, 40, None), (23, 28, None)],
    ids=["a toe in", "just outside", "beyond it"],
)
def test_any_part_of_the_base_within_the_boundary_is_enough(scene, west, east, save):
    assert cover_of(scene, area(Kind.RUBBLE, west=west, east=east)) == save


@pytest.mark.rule("hh2.terrain.area-terrain")
def test_ground_that_is_merely_difficult_gives_no_cover(scene):
    assert cover_of(scene, area(Kind.ROUGH)) is None


@pytest.mark.parametrize("kind", [pytest.param(each.values[0], marks=each.marks) for each in [*AREAS, PIECES[0]]])
def test_areas_and_the_bases_of_pieces_are_difficult_terrain(scene, kind):
    _, warrior = scene.face_off(squad(), squad(), inches=10, terrain=[area(kind)])
    scene.next_turn()

    with pytest.raises(IllegalAnswerError):
        scene.move(warrior, by=(5.1, 0))
    scene.move(warrior, by=(5, 0))

    assert warrior.positions[0].x == 36


@pytest.mark.rule("hh2.terrain.ruins")
def test_an_upper_floor_is_within_its_ruin(scene):
    outline = rectangle(30.4, 18, 35, 22)
    ruin = Terrain(Kind.RUINS, outline, floors=(Floor(outline, 3),))
    firer, target = scene.muster([squad(1, RIFLE)], [unarmoured()], terrain=[ruin])
    scene.place(firer, (10, 20))
    scene.place(target, (31, 20, 3))

    assert shot_once(scene, firer, target) == 5


@pytest.mark.rule("hh2.terrain.craters")
@pytest.mark.parametrize(("kind", "save"), [(Kind.CRATER, 4), (Kind.WOODS, 6)])
def test_a_crater_shelters_a_pinned_unit_better(scene, kind, save):
    assert cover_of(scene, area(kind), pinned=True) == save


@pytest.mark.rule("hh2.terrain.craters")
def test_a_pinned_model_outside_the_crater_gains_nothing(scene):
    assert cover_of(scene, area(Kind.CRATER, south=25), pinned=True) is None


@pytest.mark.rule("hh2.terrain.area-terrain")
def test_a_model_with_two_kinds_of_cover_has_the_better(scene):
    terrain = [area(Kind.WOODS), wall(30, height=WAIST_HIGH, kind=Kind.BARRICADE)]
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(), inches=10, terrain=terrain)

    assert shot_once(scene, firer, target) == 5


@pytest.mark.rule("hh2.unit-type.skirmish")
@pytest.mark.parametrize(("kind", "save"), [(Kind.RUINS, 4), (Kind.ROUGH, None)])
def test_skirmishers_improve_the_cover_that_terrain_gives(scene, kind, save):
    assert cover_of(scene, area(kind), unarmoured(kind="Infantry (Skirmish)")) == save
