"""Pieces of terrain such as a club owns. Each is drawn about the origin, and no two come out quite alike."""

import math
from random import Random

from msgspec.structs import replace

from wartable.table import walls
from wartable.table.measure import Outline, Point, placed, rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

STOREY = 3.0
PARAPET = 1.0
BARRICADE_HEIGHT = 0.9
DEBRIS_HEIGHT = 1.0
STATUE_HEIGHT = 5.0
HILL_HEIGHT = 2.0
PIPE_WIDTH = 0.8
WALL_INSET = 0.5
"""How far inside the edge of its base a ruin's walls run."""
_PLINTH_HEIGHT = 0.8


def stood_at(piece: Terrain, at: Point, degrees: float) -> Terrain:
    """A piece turned and then moved to a point, with its corners as they are stored."""

    def moved(outline: Outline) -> Outline:
        return tuple((round(x, 3), round(y, 3)) for x, y in placed(outline, at, degrees))

    return replace(
        piece,
        outline=moved(piece.outline),
        solids=tuple(replace(solid, outline=moved(solid.outline)) for solid in piece.solids),
        floors=tuple(replace(floor, outline=moved(floor.outline)) for floor in piece.floors),
    )


def box(length: float, breadth: float) -> Outline:
    """A rectangle about the origin."""
    return rectangle(-length / 2, -breadth / 2, length / 2, breadth / 2)


def oval(length: float, breadth: float, corners: int = 12) -> Outline:
    """An oval about the origin."""
    turns = (math.tau * corner / corners for corner in range(corners))
    return tuple((length / 2 * math.cos(turn), breadth / 2 * math.sin(turn)) for turn in turns)


def tall_ruin(random: Random, length: float, breadth: float) -> Terrain:
    """Three sides of a building, and enough of its upper floor for a squad."""
    x, y = length / 2 - WALL_INSET, breadth / 2 - WALL_INSET
    west, east = random.sample([y, random.uniform(0.1, 0.4) * y], 2)
    line = (-x, west), (-x, -y), (x, -y), (x, east)
    floor = Floor((*line, (0.0, (west + east) / 2 + 0.25 * y)), STOREY)
    solids = walls.ruined(line, STOREY + PARAPET)
    return Terrain(Kind.RUINS, _chamfered(length, breadth, 0.4), "Ruined hall", solids, (floor,))


def low_ruin(random: Random, length: float, breadth: float) -> Terrain:
    """One corner of a building, open to the sky."""
    x, y = (length / 2 - WALL_INSET) * random.choice((-1, 1)), breadth / 2 - WALL_INSET
    line = (-x, y * random.uniform(0.6, 1.0)), (-x, -y), (x * random.uniform(0.7, 1.0), -y)
    return Terrain(Kind.RUINS, _chamfered(length, breadth, 0.4), "Ruined corner", walls.ruined(line, STOREY + PARAPET))


def shell(random: Random, length: float, breadth: float) -> Terrain:
    """One corner of a building whose walls are whole, and hide even a tank. Part of its upper floor is left."""
    x, y = (length / 2 - WALL_INSET) * random.choice((-1, 1)), breadth / 2 - WALL_INSET
    line = (-x, y), (-x, -y), (x, -y)
    floor = Floor((*line, (x, -0.2 * y), (-0.2 * x, y)), STOREY)
    solids = walls.sections(line, STOREY + PARAPET)
    return Terrain(Kind.RUINS, _chamfered(length, breadth, 0.2), "Ruined hab", solids, (floor,))


def hill(random: Random, length: float, breadth: float) -> Terrain:
    """A flat-topped rise that hides infantry."""
    outline = _organic(random, length, breadth, 14, 0.12)
    return Terrain(Kind.HILL, outline, "Hill", (Solid(outline, HILL_HEIGHT),), (Floor(outline, HILL_HEIGHT),))


def battlescape(random: Random, length: float, breadth: float) -> Terrain:
    """Stumps and wreckage."""
    return Terrain(Kind.BATTLESCAPE, _organic(random, length, breadth, 14, 0.3), "Battlescape")


def woods(random: Random, length: float, breadth: float) -> Terrain:
    """A stand of trees."""
    return Terrain(Kind.WOODS, _organic(random, length, breadth, 16, 0.36), "Woods")


def thicket(random: Random, length: float, breadth: float) -> Terrain:
    """Trees that stand too close to be seen through."""
    return replace(woods(random, length, breadth), name="Thicket", density="heavy")


def crater(random: Random, length: float, breadth: float) -> Terrain:
    """A shell hole."""
    return Terrain(Kind.CRATER, _organic(random, length, breadth, 12, 0.1), "Crater")


def rubble(random: Random, length: float, breadth: float) -> Terrain:
    """A field of broken masonry."""
    return Terrain(Kind.RUBBLE, _organic(random, length, breadth, 12, 0.34), "Rubble")


def minefield(random: Random, length: float, breadth: float) -> Terrain:
    """Ground that is dangerous to cross."""
    return Terrain(Kind.ROUGH, _organic(random, length, breadth, 9, 0.2), "Minefield", dangerous=True)


def rock(random: Random, length: float, breadth: float) -> Terrain:
    """An outcrop that hides even a dreadnought."""
    outline = _organic(random, length, breadth, 7, 0.2)
    return Terrain(Kind.IMPASSABLE, outline, "Rocks", (Solid(outline, round(random.uniform(3.5, 5.0), 1)),))


def blockhouse(random: Random, length: float, breadth: float) -> Terrain:
    """A sealed building."""
    outline = _chamfered(length, breadth, random.uniform(0.4, 0.9))
    return Terrain(Kind.IMPASSABLE, outline, "Blockhouse", (Solid(outline, round(random.uniform(3.2, 4.0), 1)),))


def wreck(random: Random, length: float, breadth: float) -> Terrain:
    """A burnt-out tank that cannot be crossed."""
    outline = _chamfered(length, breadth, random.uniform(0.2, 0.5))
    return Terrain(Kind.IMPASSABLE, outline, "Wreck", (Solid(outline, 2.5),))


def barricade(random: Random, length: float, breadth: float) -> Terrain:
    """A low wall whose ends are swept back, towards y, by about `breadth`."""
    front, swept = length / 2 * random.uniform(0.45, 0.6), breadth / 2
    line = (-length / 2, swept), (-front, -swept), (front, -swept), (length / 2, swept)
    return Terrain(Kind.BARRICADE, walls.footing(line), "Barricade", walls.sections(line, BARRICADE_HEIGHT))


def fuel_pipes(random: Random, length: float, breadth: float) -> Terrain:
    """A run of pipe with a dog-leg, about `breadth` across."""
    bend, aside = length * random.uniform(-0.15, 0.15), breadth / 2
    line = (-length / 2, aside), (bend - aside, aside), (bend + aside, -aside), (length / 2, -aside)
    solids = walls.sections(line, BARRICADE_HEIGHT, thickness=PIPE_WIDTH)
    return Terrain(Kind.FUEL_PIPES, walls.footing(line, PIPE_WIDTH), "Fuel pipes", solids)


def tank_traps(random: Random, length: float, breadth: float) -> Terrain:
    """A belt of girders, between which a model can stand and see."""
    return Terrain(Kind.TANK_TRAPS, _chamfered(length, breadth, random.uniform(0.3, 0.5)), "Tank traps")


def tanglewire(random: Random, length: float, breadth: float) -> Terrain:
    """A belt of wire."""
    return Terrain(Kind.TANGLEWIRE, _chamfered(length, breadth, random.uniform(0.3, 0.5)), "Tanglewire")


def debris(random: Random, length: float, breadth: float) -> Terrain:
    """A fallen load, on a base of wreckage."""
    load = placed(box(length * 0.55, breadth * 0.35), (0.0, 0.0), random.uniform(-20, 20))
    return Terrain(Kind.DEBRIS, _organic(random, length, breadth, 8, 0.15), "Debris", (Solid(load, DEBRIS_HEIGHT),))


def statue(random: Random, length: float, breadth: float) -> Terrain:
    """A figure on a plinth, as yet dedicated to no cause."""
    plinth = box(length, breadth)
    figure = Solid(oval(length * 0.6, breadth * 0.6, 6), round(STATUE_HEIGHT + random.random(), 1), _PLINTH_HEIGHT)
    return Terrain(Kind.STATUARY, plinth, "Statue", (Solid(plinth, _PLINTH_HEIGHT), figure))


def _chamfered(length: float, breadth: float, cut: float) -> Outline:
    x, y = length / 2, breadth / 2
    half = (cut - x, -y), (x - cut, -y), (x, cut - y), (x, y - cut)
    return (*half, *((-across, -along) for across, along in half))


def _organic(random: Random, length: float, breadth: float, corners: int, roughness: float) -> Outline:
    """An oval with bays eaten out of it, to a depth of at most `roughness` of its radius."""
    lobes, phase = random.choice((3, 3, 4)), random.uniform(0, math.tau)
    outline = []
    for corner, (x, y) in enumerate(oval(length, breadth, corners)):
        bay = (1 + math.sin(phase + lobes * math.tau * corner / corners)) / 2
        share = 1 - roughness * (0.75 * bay + 0.25 * random.random())
        outline.append((x * share, y * share))
    return tuple(outline)
