"""Pieces and ways of acting for the tests of shooting in a Zone Mortalis."""

from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import Phase
from wartable.table.bulkheads import door, wall
from wartable.table.measure import rectangle
from wartable.table.terrain import Solid, Terrain

HIT, ARROW = 6, 1
"""Faces of the Scatter die."""
MISSILE = gun("Heavy 1, Large Blast", s=4, name="Missile")
BYSTANDER = squad(1, A=0)


def bulkhead(control=""):
    """A Closed door at (30, 20), in a wall that crosses the whole table."""
    return door((30, 19), (30, 21), control), wall((30, 0), (30, 19), 0.5), wall((30, 21), (30, 48), 0.5)


def block(kind, left, bottom, right, top, *, height=6.0, name=""):
    outline = rectangle(left, bottom, right, top)
    return Terrain(kind, outline, name, (Solid(outline, height),))


def stand(scene, ours, at, theirs, *there, terrain):
    """Two units, each model at its place. Returns their Pieces."""
    first, second, *_ = scene.muster([ours], [theirs], terrain=terrain)
    scene.place(first, at)
    scene.place(second, *there)
    return first, second


def take_a_shot(scene, *choices):
    """Nominate the first unit, and choose its target by some labels."""
    scene.enter(Phase.SHOOTING)
    scene.answer("Choose a Target", *choices).perform(shoot_with_a_unit())
