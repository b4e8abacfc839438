"""Scenery and shorthand for the tests of movement, assault and morale."""

from contextlib import contextmanager

import pytest

from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError, Picked
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge, primary_targets
from wartable.rulesets.hh2.movement.phase import move_a_unit
from wartable.rulesets.hh2.terms import LOCKED, Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

PASS, FAIL = [1, 2], [6, 6]
"""Dice for a Leadership test."""


def crater(*box):
    """Difficult Terrain, by its west, south, east and north edges."""
    return Terrain(Kind.CRATER, rectangle(*box))


def minefield(*box):
    return Terrain(Kind.ROUGH, rectangle(*box), dangerous=True)


def chasm(*box):
    """Impassable Terrain that blocks no sight."""
    return Terrain(Kind.IMPASSABLE, rectangle(*box))


def cliff(*box):
    """Impassable Terrain that blocks sight."""
    return Terrain(Kind.IMPASSABLE, rectangle(*box), solids=(Solid(rectangle(*box), 6.0),))


def barricade(*box):
    return Terrain(Kind.BARRICADE, rectangle(*box), solids=(Solid(rectangle(*box), 0.9),))


def ruin(*box, floor=3.0):
    return Terrain(Kind.RUINS, rectangle(*box), floors=(Floor(rectangle(*box), floor),))


def statue(*box, allegiance):
    return Terrain(Kind.STATUARY, rectangle(*box), solids=(Solid(rectangle(*box), 5.0),), allegiance=allegiance)


@contextmanager
def refused(rule):
    """Assert that an answer is refused, under this rule and no other."""
    with pytest.raises(IllegalAnswerError) as refusal:
        yield
    assert {fault.rule for fault in refusal.value.faults} == {rule}


def alone(scene, troops, **options):
    """A unit in a line that runs north from (20, 20), with its only enemy far away."""
    return scene.face_off(troops, troops, inches=40, **options)[0]


def lock(scene, *pieces):
    for piece in pieces:
        scene.battle.give(piece.unit, LOCKED)


def melee(scene, first, second, **options):
    """Two lines, locked in base contact, neither of which has charged."""
    pieces = scene.face_off(first, second, inches=0, **options)
    lock(scene, *pieces)
    return pieces


def xs(piece):
    """How far east each model is, to compare within a twentieth of an inch."""
    return pytest.approx([at.x for at in piece.positions], abs=0.05)


def gap(scene, piece, other):
    return scene.battle.distance(piece.unit, other.unit)


def in_contact(scene, piece, other):
    """How many of a unit's models are in base contact with another unit."""
    return len(scene.battle.ground.contact.touching(scene.battle.field, piece.unit.models, other.unit.models))


def in_coherency(scene, piece):
    return len(scene.battle.coherency(piece.unit).groups(scene.battle.field, piece.unit.models)) == 1


def may_charge(scene, piece, target):
    return target.unit in primary_targets(scene.battle, piece.unit)


def movement_phase(scene):
    """Play a whole Movement phase, in which every unit that may move is picked in turn."""
    scene.enter(Phase.MOVEMENT)
    scene.perform(move_a_unit())


def charge_sub_phase(scene, *declarations):
    scene.enter(Phase.ASSAULT)
    scene.answer("Declare Charge", *declarations).perform(declare_a_charge())


def sacrifice(scene, model):
    """Allocate the next wound that offers a choice to one model."""
    scene.answer("Allocate Wounds", lambda asked: Picked(([each.model for each in asked.options].index(model),)))


def was_asked(scene, rule):
    return any(decision.rule == rule for decision in scene.asked)


def blows(scene):
    """Each unit that struck, with its Initiative step and its number of attacks, in order."""
    struck = scene.events(events.WeaponUsed, melee=True)
    return [(each.unit, int(each.rule.split()[-1]), each.attacks) for each in struck]


def needed(scene, purpose):
    return [roll.need for roll in scene.events(events.Rolled, purpose=purpose)]


def charge_distances(scene):
    return [roll.total for roll in scene.events(events.Rolled, purpose="charge")]


def leaderships(scene):
    """The value that each test was taken against; None for an automatic result."""
    return [test.against for test in scene.events(events.Tested)]


def why_not(scene, rule):
    return " ".join(event.why for event in scene.events(events.NotApplied, rule=rule))
