"""Pieces and steps for the tests of movement and transports."""

from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import Arranged
from wartable.rulesets.wh40k8.movement.phase import move_unit
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.footprints import Footprint, Shape
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

HULL = Footprint(Shape.HULL, 4.0, 3.0, 2.0)
WINGS = Footprint(Shape.OVAL, 4.7, 3.6, 5.0)
RUIN = Terrain(
    Kind.RUINS,
    rectangle(22, 5, 28, 35),
    solids=(Solid(rectangle(22, 5, 22.2, 35), 4.0),),
    floors=(Floor(rectangle(22.2, 5, 28, 35), 3.0),),
)
_TOP = rectangle(24, 12, 36, 30)
HILL = Terrain(Kind.HILL, _TOP, solids=(Solid(_TOP, 1.5),), floors=(Floor(_TOP, 1.5),))


def tank(*rules, weapons=(), **changes):
    return squad(
        1, *weapons, rules=rules, **{"keywords": ["VEHICLE"], "base": HULL, "name": "Tank", "M": 12, "W": 10} | changes
    )


def rhino(capacity="10", *rules):
    return tank(f"Transport ({capacity})", *rules, name="Rhino")


def jet(*rules, **changes):
    return tank(*rules, **{"keywords": ["VEHICLE", "FLY"], "base": WINGS, "name": "Jet", "M": (20, 50)} | changes)


def strip(kind, left=22, right=24):
    """Terrain from one long edge to the other, so that there is no way round."""
    return Terrain(kind, rectangle(left, 0, right, 48))


def move(scene, piece, gait=None):
    """Pick a unit in the Movement phase, and a way for it to move. Returns the last Decision asked."""
    scene.enter(Phase.MOVEMENT)
    if gait:
        scene.answer("Moving", gait)
    scene.run(move_unit(scene.battle, piece.unit))
    return scene.asked[-1] if scene.asked else None


def to(x, y, level=0.0):
    return lambda decision: decision.toward((x, y), level)


def at(piece, *places):
    """The answer that sets a unit's models down."""
    return Arranged(tuple(Step(model, (Position(*it),)) for model, it in zip(piece.unit.models, places, strict=True)))


def refusals(decision, answer):
    return " ".join(map(str, decision.faults(answer)))
