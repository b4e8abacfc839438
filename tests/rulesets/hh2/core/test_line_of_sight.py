import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    WAIST_HIGH,
    may_target,
    wall,
)
from tests.rulesets.hh2.troops import squad
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Terrain

pytestmark = pytest.mark.rule("hh2.core.line-of-sight")


@pytest.mark.parametrize(
    ("screen", "seen"),
    [(wall(25), False), (wall(30, height=WAIST_HIGH), True), (wall(25, south=20), True)],
    ids=["behind it", "over it", "round it"],
)
def test_any_part_of_the_body_in_view_is_line_of_sight(scene, screen, seen):
    firer, target = scene.face_off(squad(1, RIFLE), squad(), inches=10, terrain=[screen])

    assert may_target(scene, firer, target) is seen


def test_a_model_sees_through_its_own_unit(scene):
    firers, target = scene.muster([squad(1, RIFLE) + squad(base="100mm, 5in tall")], [squad()])
    scene.place(firers, (20, 20), (23, 20))
    scene.place(target, (32, 20))

    assert may_target(scene, firers, target)


@pytest.mark.parametrize("friendly", [True, False])
def test_a_model_of_any_other_unit_blocks_sight(scene, friendly):
    giant = [squad(base="100mm, 5in tall")]
    firer, blocker, target = scene.muster([squad(1, RIFLE), *giant * friendly], [*giant * (not friendly), squad()])
    for piece, x in ((firer, 20), (blocker, 25), (target, 32)):
        scene.line_up(piece, x)

    assert not may_target(scene, firer, target)


@pytest.mark.parametrize(("height", "seen"), [(0, False), (6, True)])
def test_a_high_vantage_point_sees_over_a_wall(scene, height, seen):
    outline = rectangle(19, 19, 20.6, 21)
    tower = Terrain(Kind.RUINS, outline, floors=(Floor(outline, 6),))
    firer, target = scene.muster([squad(1, RIFLE)], [squad()], terrain=[tower, wall(24, height=3)])
    scene.place(firer, (20, 20, height))
    scene.place(target, (34, 20))

    assert may_target(scene, firer, target) is seen
