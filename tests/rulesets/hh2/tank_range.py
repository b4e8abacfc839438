"""Props for the tests of Vehicles' shooting. Hulls are 4" by 3", and face east unless they are turned."""

from tests.rulesets.hh2.firing_range import unarmoured
from tests.rulesets.hh2.troops import gun
from wartable.engine.events import Rolled, WeaponUsed
from wartable.rulesets.hh2.movement.moved import note_move

COMBAT_SPEED, CRUISING_SPEED = 7, 8
"""Inches, for a Movement of 14."""
FLAK = gun("Heavy 1", inches=48, s=5, name="Flak")
LANCE = gun("Heavy 1", inches=48, s=9, name="Lance")
HOWITZER = gun("Ordnance 1", inches=48, s=10, name="Howitzer")


class Ones:
    """Dice for a test that asks only who fires at whom."""

    def throw(self, _purpose, count, _sides):
        return [1] * count


def deploy(scene, tank, *points, enemy=None, **options):
    """One Vehicle at (20, 20), and a lone enemy at each point. Every shot will miss."""
    ours, *theirs = scene.muster([tank], [enemy or unarmoured()] * len(points), **options)
    scene.place(ours, (20, 20))
    for piece, point in zip(theirs, points, strict=True):
        scene.place(piece, point)
    scene.battle.script = Ones()
    return ours, *theirs


def has_driven(scene, piece, inches):
    for model in piece.models:
        note_move(scene.battle, model, inches, 14)


def shots(scene):
    """Each weapon that has rolled to hit, with what it needed."""
    weapon, found = None, []
    for event in scene.battle.events:
        if isinstance(event, WeaponUsed):
            weapon = event.weapon
        elif isinstance(event, Rolled) and event.purpose == "hit":
            found += [(weapon, event.need)] * len(event.faces)
    return found


def fired_at(scene):
    """Each weapon that has been used, with the id of its target."""
    return [(used.weapon, used.target) for used in scene.events(WeaponUsed)]
