"""A bulkhead with one door in it, and a squad before it."""

from tests.rulesets.hh2.troops import squad
from wartable.engine.events import TerrainAltered
from wartable.table.bulkheads import door, opened, wall

WALLS = wall((20, 0), (20, 19)), wall((20, 21), (20, 48))
DOOR = door((20, 19), (20, 21))
OPEN = opened(DOOR)
FILE = (17, 20), (15, 20)


def stand(scene, *terrain, at=FILE, enemy=((40, 40),), **kind):
    """The door is piece 0, if the terrain is left out. The bases are an inch across."""
    terrain = terrain or (DOOR, *WALLS)
    ours, theirs, *_ = scene.muster([squad(len(at), **kind)], [squad(len(enemy))], terrain=terrain)
    scene.place(ours, *at)
    scene.place(theirs, *enemy)
    return ours, theirs


def changes(scene):
    return [event.change for event in scene.events(TerrainAltered)]
