"""A Defence Line is laid out as terrain, one Blast-shield after another."""

import math
from collections.abc import Callable

import shapely

from wartable.engine.added_terrain import add_terrain
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.terms import BLAST_SHIELD, GUN_PIT
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.table import walls
from wartable.table.measure import Outline, Point, bearing, centre_of, offset, rectangle, within
from wartable.table.pieces import BARRICADE_HEIGHT
from wartable.table.terrain import Kind, Terrain

RULE = "Defence Line"
SECTIONS = (5.0, 5.0, 5.0, 5.0, 2.5, 2.5, 2.5, 2.5)
"""The lengths of its four double and four single Blast-shields."""
GUN_WIDTH = 2.0
GUN_FROM_THE_LINE = 6.0
_ADVANCES = (4.0, 2.0, 0.0, -2.0, -4.0, 6.0, 8.0)
"""How far ahead of the middle of its zone the line is suggested, the likeliest first."""
_ASIDE = (0.0, 6.0, -6.0, 12.0, -12.0)
_BENDS = (0, 30, -30, 60, -60, 90, -90)
_GUN_BEHIND = (2.0, 3.5, -2.0)


def lay_defence_line(battle: HeresyBattle, placement: Placement) -> Procedure[None]:
    """Its player chooses where it begins. Each section then runs from the nearer end of the line towards a point."""
    unit, ahead, middle = placement.unit, placement.facing or 0.0, centre_of(placement.area)
    starts = [offset(offset(middle, ahead, on), ahead + 90, aside) for aside in _ASIDE for on in _ADVANCES]
    start = yield from _place(
        placement, "Choose where the line begins", lambda at: _faults(placement, _pit(at)), starts
    )
    if start is None:
        return
    line = [start]
    for length in SECTIONS:
        yield from _extend(battle, placement, line, length)
    battle.give(battle.state, BLAST_SHIELD)
    if weapons := battle.profiles[unit.models[0]].weapons:

        def faults(at: Point) -> list[Fault]:
            if not within(min(math.dist(at, joint) for joint in line), GUN_FROM_THE_LINE):
                return [Fault(RULE, f'the gun must be within {GUN_FROM_THE_LINE:g}" of a joint in the line')]
            return _faults(placement, _pit(at))

        spots = [offset(joint, ahead + 180, inches) for inches in _GUN_BEHIND for joint in (start, *line)]
        if spot := (yield from _place(placement, f"Place the {weapons[0].name}", faults, spots)):
            pit = add_terrain(battle, Terrain(Kind.DEBRIS, _pit(spot), weapons[0].name), rule=RULE)
            battle.note(battle.models[unit.models[0]], GUN_PIT, pit)


def _extend(battle: HeresyBattle, placement: Placement, line: list[Point], length: float) -> Procedure[None]:
    """Add a section to one end of a line. The suggestions go to the left and the right in turn."""

    def section(towards: Point) -> tuple[Point, Point]:
        end = min(line[0], line[-1], key=lambda end: math.dist(end, towards))
        x, y = offset(end, bearing(end, towards), length)
        return end, (round(x, 3), round(y, 3))

    def faults(towards: Point) -> list[Fault]:
        if any(math.dist(section(towards)[1], joint) < min(SECTIONS) / 2 for joint in line):
            return [Fault(RULE, "the section would double back on the line")]
        return _faults(placement, walls.footing(section(towards)))

    ahead = placement.facing or 0.0
    ends = [(line[0], ahead + 90), (line[-1], ahead - 90)][:: 1 if len(line) % 2 else -1]
    points = [offset(end, along + bend, length) for bend in _BENDS for end, along in ends]
    if towards := (
        yield from _place(placement, f'Point a {length:g}" section from an end of the line', faults, points)
    ):
        end, tip = laid = section(towards)
        line.insert(0 if end == line[0] else len(line), tip)
        shield = Terrain(Kind.BARRICADE, walls.footing(laid), BLAST_SHIELD.name, walls.sections(laid, BARRICADE_HEIGHT))
        add_terrain(battle, shield, rule=RULE)


def _place(
    placement: Placement, prompt: str, check: Callable[[Point], list[Fault]], points: list[Point]
) -> Procedure[Point | None]:
    """The point that the player chooses; None if no legal one can be suggested."""
    unit, rounded = placement.unit, [(round(x, 3), round(y, 3)) for x, y in points]
    legal = [point for point in rounded if not check(point)]
    if not legal:
        placement.battle.tell(NotApplied("there is no room for a part of it", unit.id, rule=RULE))
        return None
    decision = PlacePoint(player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, check=check, candidates=legal)
    return (yield from ask(decision)).point


def _pit(at: Point) -> Outline:
    half = GUN_WIDTH / 2
    return rectangle(at[0] - half, at[1] - half, at[0] + half, at[1] + half)


def _faults(placement: Placement, outline: Outline) -> list[Fault]:
    battle, shape = placement.battle, shapely.Polygon(outline)
    if not shapely.Polygon(placement.area).covers(shape):
        return [Fault(RULE, f"it would not be wholly {placement.where}")]
    closed = (shapely.Polygon(battle.table.terrain[piece].outline) for piece in battle.ground.impassable)
    if battle.field.under_template(outline) or any(shape.intersects(each) for each in closed):
        return [Fault(RULE, "it would stand on a model, or in Impassable Terrain")]
    return []
