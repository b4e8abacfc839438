"""What the tests of moving have in common."""

from tests.rulesets.hh3.troops import vehicle
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, move_unit
from wartable.rulesets.hh3.terms import Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain


def area(left, right, kind=Kind.WOODS, bottom=10, top=30, **more):
    """A strip of terrain across the way east."""
    return Terrain(kind, rectangle(left, bottom, right, top), **more)


def carrier(*rules, capacity=12, kind="Vehicle (Transport)", **stats):
    return vehicle(kind=kind, rules=rules, capacity=capacity, name="Carrier", **stats)


def move(scene, piece, *paths, how="Move"):
    """A unit's turn in the Move sub-phase, with a list of waypoints for each model."""
    scene.enter(Phase.MOVEMENT)
    rule = "Rush" if how == "Rush" else "Movement"
    scene.answer(rule, lambda _: scene.steps(piece, paths))
    if how == "Rush":
        scene.answer(HOW, how)
    scene.run(move_unit(scene.battle, piece.unit))


def rules_broken(scene, terms, piece, *paths):
    """The rules that a move would break."""
    return [fault.rule for fault in terms.faults(scene.steps(piece, paths).steps)]
