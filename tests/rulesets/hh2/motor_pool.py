"""Shorthand for the tests of Vehicles on the move, and of their passengers."""

from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine.answers import Arranged
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.movement.phase import move_unit
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.transports import board
from wartable.table.marching import Step

SPEED = "Vehicle Speed"


def parked(scene, troops=None, *, at=(20, 20), **options):
    """A Vehicle that faces east, with its only enemy far to the east."""
    tank, enemy = scene.muster([troops or vehicle()], [squad()], **options)
    scene.place(tank, *((at[0], at[1] + 5 * file) for file in range(len(tank))))
    scene.place(enemy, (70, 20))
    return tank


def transport(capacity=12, *, kind="Vehicle (Transport)", **changes):
    return vehicle(kind=kind, name="Rhino", Capacity=capacity, **changes)


def riding(scene, passengers=None, carrier=None, enemies=None, **options):
    """A unit inside a Transport that stands at (20, 20) and faces east, and an enemy far to the east."""
    riders, rhino, enemy = scene.muster(
        [passengers or squad(5), carrier or transport()], [enemies or squad()], **options
    )
    scene.place(rhino, (20, 20))
    scene.line_up(enemy, 70)
    board(scene.battle, riders.unit, rhino.models[0])
    return riders, rhino, enemy


def drive(scene, piece, speed, *waypoints, rule="Movement"):
    """Move a Vehicle through some (x, y, z, facing) at a speed."""
    scene.answer(SPEED, speed).answer(rule, scene.steps(piece, [waypoints] + [None] * (len(piece) - 1)))
    activate(scene, piece)


def head_for(scene, piece, speed, point):
    """Let a unit of Vehicles find its own way towards a point."""
    scene.answer(SPEED, speed).answer("Movement", lambda asked: asked.toward(point))
    activate(scene, piece)


def activate(scene, piece):
    scene.enter(Phase.MOVEMENT)
    scene.run(move_unit(scene.battle, piece.unit))


def set_down(piece, *positions):
    return Arranged(tuple(Step(model, (at,)) for model, at in zip(piece.unit.models, positions, strict=True)))


def pace(scene, piece):
    return set(movement_facts(scene.battle, piece.models[0]))
