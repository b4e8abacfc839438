"""Grav-mines: they slow the models near them, drag them in, and explode at a touch."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely

from wartable.dice import Dice
from wartable.engine.added_terrain import add_terrain, remove_terrain
from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.apex import siting
from wartable.rulesets.hh2.apex.explosions import explode
from wartable.rulesets.hh2.apex.terms import MINEFIELD
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.facts import foes_in_combat
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Step
from wartable.table.measure import Point, Position, towards, within
from wartable.table.rehearsal import Rehearsal
from wartable.table.terrain import Kind, Terrain

RULE = MINEFIELD.name
NAME = "Grav-mine"
MOST = Dice(1, plus=1)
PULL = Dice(1, sides=3, plus=1)
REACH = 9.0
RADIUS = 0.5
"""Of the marker. Its reach is measured from its middle."""
EXPLAINED = (
    'Difficult Terrain within 9". After each player turn it drags models there D3+1" closer. Touched, it explodes: '
    'a Strength 8, AP 4 hit on every model within 9".'
)
_STRIDE = 0.2
_FROM_AN_OBJECTIVE = 6.0
"""Where one is suggested: near enough to drag off those who hold it."""
_SPACING = 10.0


def lay_mines(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player rolls for Grav-mines and places them."""
    count = yield from siting.how_many(battle, player, MOST, rule=RULE)
    solids = [shapely.Polygon(solid.outline) for piece in battle.table.terrain for solid in piece.solids]
    barred = {
        "in Impassable Terrain": siting.ground_of(battle, battle.ground.impassable),
        "inside a wall or a hill": shapely.union_all(solids),
        "on an Objective marker": siting.under_markers(siting.objectives(battle)),
    }
    sites = siting.Siting(battle, RULE, NAME, siting.disc(2 * RADIUS), barred)
    for number in range(count):
        prompt, appeal = f"Place {NAME} {number + 1} of {count}", partial(_appeal, battle, number)
        if point := (yield from sites.choose(player, prompt, appeal, shown=siting.disc(2 * REACH))):
            put_mine(battle, point)


def put_mine(battle: HeresyBattle, point: Point) -> None:
    """Put a Grav-mine on the table."""
    field = siting.put_at(siting.disc(2 * REACH), point)
    add_terrain(battle, Terrain(Kind.GRAV_MINE, field, NAME, rules=EXPLAINED), rule=RULE)
    battle.give(battle.state, MINEFIELD)


def drag_models(battle: HeresyBattle, player: int) -> Procedure[None]:
    """One roll serves for every mine. A model goes towards the nearest, and the nearest models go first."""
    mines = list(siting.middles(battle, Kind.GRAV_MINE).values())
    pulls = sorted(
        (inches, model, mine)
        for mine in mines
        for model, inches in _in_reach(battle, mine).items()
        if not is_fortification(battle, battle.unit_of(model))
    )
    by_unit: dict[int, dict[int, Point]] = {}
    for _, model, mine in pulls:
        by_unit.setdefault(battle.models[model].unit, {}).setdefault(model, mine)
    if not by_unit:
        return
    inches = yield from roll(battle, player, PULL, "pull", rule=RULE)
    foes = {unit: foes_in_combat(battle, battle.units[unit]) for unit in by_unit}
    for unit, goals in by_unit.items():
        _drag(battle, battle.units[unit], goals, inches, foes[unit])
    release_locks(battle)
    yield from explode_touched_mines(battle)


def touched_mines(battle: HeresyBattle, models: Sequence[int]) -> list[int]:
    """The numbers of the mines that any of some models is in base contact with."""
    return [
        number
        for number, mine in siting.middles(battle, Kind.GRAV_MINE).items()
        if any(within(inches, RADIUS) for inches in _in_reach(battle, mine, models).values())
    ]


def explode_touched_mines(battle: HeresyBattle) -> Procedure[None]:
    """Every mine that a model is touching goes off, and is then removed."""
    for number in touched_mines(battle, range(len(battle.models))):
        x, y = mine = siting.middles(battle, Kind.GRAV_MINE)[number]
        text = f'the {NAME} at ({x:.1f}, {y:.1f}) explodes, hitting every model within {REACH:g}"'
        battle.tell(Noted(text, opens=True, rule=RULE))
        yield from explode(battle, mine, list(_in_reach(battle, mine)), rule=RULE)
        remove_terrain(battle, number, rule=RULE)


@activation("hh2: set off grav-mines")
def set_off_mines(battle: HeresyBattle) -> Procedure[None]:
    """The same, as an activation of its own."""
    return explode_touched_mines(battle)


def _in_reach(battle: HeresyBattle, mine: Point, among: Sequence[int] | None = None) -> dict[int, float]:
    """The models within a mine's reach, with their distances. A Zooming Flyer is above it."""
    models = [battle.models[model] for model in (range(len(battle.models)) if among is None else among)]
    grounded = [model.id for model in models if model.position and not ZOOMING.on(model)]
    distances = battle.field.distances_to(mine, 0.0, grounded).tolist() if grounded else []
    return {model: inches for model, inches in zip(grounded, distances, strict=True) if within(inches, REACH)}


def _drag(battle: HeresyBattle, unit: Unit, goals: dict[int, Point], inches: int, foes: list[Unit]) -> None:
    """It is no move of the unit's own: no terrain slows or harms it, and it stays Pinned."""
    fighting = tuple(model for foe in foes for model in foe.models)
    move = march(battle, unit, inches)
    rehearsal = move.with_freedom(closed=(), crossed=battle.ground.impassable, may_touch=fighting).rehearse()
    steps = [step for model, mine in goals.items() if (step := _slide(rehearsal, model, mine, inches))]
    battle.move(unit, tuple(steps), rule=RULE, allowance=inches)


def _slide(rehearsal: Rehearsal, model: int, mine: Point, inches: float) -> Step | None:
    """As far as a model can go straight towards a mine on its own level, until it touches it."""
    start = rehearsal.field.position(model)

    def after(distance: float) -> Position:
        return Position(*towards(start.point, mine, distance), start.z, start.facing).rounded()

    furthest = 0.0
    while furthest < inches and not within(gap := rehearsal.field.gaps_to((mine,), [model])[0] - RADIUS, 0.0):
        furthest = min(inches, furthest + float(gap))
        rehearsal.set_down(model, after(furthest))
    for short in range(max(bool(furthest), round(furthest / _STRIDE))):
        path = start, after(furthest - short * _STRIDE)
        if not rehearsal.follow(model, path):
            return Step(model, path)
    rehearsal.set_down(model, start)
    return None


def _appeal(battle: HeresyBattle, number: int, points: Floats) -> Floats:
    """By each Objective in turn, clear of the other mines, and away from the layer's own way in."""
    objectives, zones = siting.objectives(battle), [shapely.Polygon(zone.outline) for zone in battle.state.zones]
    astray = np.abs(siting.apart(points, [objectives[number % len(objectives)]]) - _FROM_AN_OBJECTIVE)
    spacing = np.minimum(_SPACING, siting.apart(points, siting.middles(battle, Kind.GRAV_MINE).values()))
    from_home = shapely.distance(shapely.union_all(zones), shapely.points(points))
    appeal: Floats = spacing / 2 + from_home / 4 - astray
    return appeal
