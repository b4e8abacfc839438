"""Titans in a scene, and hits that have already got through their armour."""

from tests.rulesets.hh3.troops import gun, mounted, squad, titan
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, move_unit
from wartable.rulesets.hh3.terms import Phase
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans.arcs import why_not
from wartable.rulesets.hh3.titans.harm import suffer
from wartable.rulesets.hh3.titans.tables import Strike
from wartable.table.measure import rectangle
from wartable.table.terrain import Terrain

HEAD, CARAPACE, ARMS, LEGS, GUN, CARRIAGE = Part
CANNON = gun(inches=60, s=10, ap=2, d=5, traits=["Strategic"], name="Cannon")
DEFENSOR = gun(s=6, traits=["Tactical"], name="Defensor")
BOTH_ARMS = mounted(CANNON, "Arm (Left)"), mounted(CANNON, "Arm (Right)")
HEAVY_HIT = Strike(10, 5)
"""On a Crippled Profile, a die of 2 or more brings Secondary Explosions."""


def stage(scene, engine=None, *others, friends=(), terrain=()):
    """Player 0's Titan faces east at (20, 24), its feet from x = 17 to 23 and y = 20 to 28.

    Each other unit is a datasheet and the point from which it is lined up. Friends come first among the Pieces.
    """
    others = others or [(squad(), (60, 40))]
    ours = [engine or titan(), *(sheet for sheet, _ in friends)]
    pieces = scene.muster(ours, [sheet for sheet, _ in others], terrain=terrain)
    for piece, (_, point) in zip(pieces, [(None, (20, 24)), *friends, *others], strict=True):
        if point:
            scene.line_up(piece, *point)
    return pieces


def strike(scene, engine, part, hit, by=None):
    """One hit, and the end of the attack."""
    scene.run(suffer(scene.battle, engine.unit, part, hit, rule="Test", by=by and by.unit))
    scene.run(remove_casualties(scene.battle, engine.unit))


def cripple(scene, engine, *parts):
    for part in parts:
        strike(scene, engine, part, Strike(10, 99))


def explode(scene, engine, part, by=None):
    """Secondary Explosions on a Profile that is Crippled."""
    strike(scene.dice(critical_damage=[2]), engine, part, HEAVY_HIT, by)


def bears(battle, model, weapon, target):
    return not why_not(battle, model, weapon, target)


def hull_points(engine):
    return list(engine.battle.parts_left(engine.battle.models[engine.models[0]]).values())


def move(scene, engine, *path, how=None):
    """The Titan goes through some positions."""
    scene.enter(Phase.MOVEMENT)
    scene.answer("Rush" if how == "Rush" else "Movement", *([scene.steps(engine, [path])] if path else []))
    scene.answer(HOW, *([how] if how else []))
    scene.run(move_unit(scene.battle, engine.unit))


def ground(kind, *bounds, **more):
    return Terrain(kind, rectangle(*bounds), **more)
