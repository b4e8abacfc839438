"""Fortifications for tests."""

from tests.rulesets.hh2.troops import Troops, gun, squad
from wartable.armies.army import ModelEntry
from wartable.rulesets.hh2.buildings.raising import add_battlements
from wartable.rulesets.hh2.vehicles.transports import board

CANNON = gun("Heavy 1", inches=48, s=10, ap=3, name="Cannon")


def fortification(name="Imperial Bunker", *rules, count=1, kind="", **profile):
    return Troops((ModelEntry(name, profile, count, kind, rules=rules),), role="Fortification", name=name, points=85)


def siege(scene, garrison, attackers=None, *, building=None, manned=True, at=40):
    """The first player's Building at (20, 20), facing east, with a unit in it or behind it, and an enemy in front."""
    walls, ours, theirs = scene.muster([building or fortification(), garrison], [attackers or squad(1, CANNON)])
    scene.place(walls, (20, 20))
    add_battlements(scene.battle, walls.models[0])
    if manned:
        board(scene.battle, ours.unit, walls.models[0])
    else:
        scene.line_up(ours, 16)
    scene.line_up(theirs, at)
    return walls, ours, theirs
