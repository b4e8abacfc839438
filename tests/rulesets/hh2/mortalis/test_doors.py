import pytest

from tests.rulesets.hh2.troops import squad
from wartable.engine.events import Moved, TerrainAltered
from wartable.rulesets.hh2.movement.normal_move import normal_move
from wartable.table.bulkheads import door, wall

WALLS = wall((20, 0), (20, 19)), wall((20, 21), (20, 48))
DOOR = door((20, 19), (20, 21))
FILE = (17, 20), (15, 20)


def stand(scene, hatch=DOOR, at=FILE, walls=WALLS, **kind):
    """A squad to the west of a bulkhead with one door in it, and an enemy far to the east."""
    ours, theirs = scene.muster([squad(len(at), **kind)], [squad(1)], terrain=[hatch, *walls])
    scene.place(ours, *at)
    scene.place(theirs, (40, 40))
    return ours, theirs


def changes(scene):
    return [event.change for event in scene.events(TerrainAltered)]


@pytest.mark.rule("hh2.zone-mortalis.doors", "hh2.zone-mortalis.door-control")
def test_a_path_through_a_closed_door_opens_it_in_the_middle_of_the_move(scene):
    ours, _ = stand(scene)

    scene.move(ours, by=(7, 0))

    up_to_it, opening, onward = (each for each in scene.battle.events if isinstance(each, Moved | TerrainAltered))
    assert [(model, path[-1].x) for model, path in up_to_it.steps] == [(0, pytest.approx(19.3, abs=0.005))]
    assert (up_to_it.pauses, opening.change, opening.unit, onward.pauses) == (True, "door opens", 0, False)
    assert [at.x for at in ours.positions] == [24, 22]


def test_the_suggestion_for_a_point_beyond_a_door_goes_through_it(scene):
    ours, _ = stand(scene, at=[(17, 21.5), (17, 19), (15.5, 20)])
    walk = normal_move(scene.battle, ours.unit)

    scene.run(walk.take(walk.toward((24, 20), 0.0)))

    assert changes(scene) == ["door opens"]
    assert min(at.x for at in ours.positions) > 20
