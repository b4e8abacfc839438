"""Deploying a Fortification."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import shapely

from wartable.engine.added_terrain import add_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.heresy.goals import grid, nearest_first
from wartable.rulesets.heresy.presence import LEFT_OFF
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.defence_line import lay_defence_line
from wartable.rulesets.hh2.buildings.garrison import CONTACT, buildings
from wartable.rulesets.hh2.buildings.terms import BATTLEMENTS, FORTIFICATION_TYPES, ROOF, BuildingAct
from wartable.rulesets.hh2.missions.company import bought_with
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import EMBARKED
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Step, Steps
from wartable.table.measure import Point, Position, centre_of, offset, placed, within
from wartable.table.scenery import FLOOR_THICKNESS
from wartable.table.terrain import Floor, Kind, Terrain

LEDGE = 1.5
"""How far from its walls the centre of a model may be as it climbs to a Building's battlements."""
_PARAPET = 0.05
"""How far inside the walls the battlements lie, so that a model which touches a wall is not in them."""
_SEAM = 0.02
_PITCH = 4.0


def in_parts(army: Sequence[Datasheet]) -> list[Datasheet]:
    """An army with each part of a multi-part Fortification as a unit. The further parts come last."""
    first, further = [], []
    for number, sheet in enumerate(army):
        if len(sheet.models) > 1 and all(each.unit_type in FORTIFICATION_TYPES for each in sheet.models):
            shared = replace(sheet, points=sheet.points / len(sheet.models), slot=sheet.slot or f"parts of {number}")
            head, *rest = (replace(shared, models=(each,)) for each in sheet.models)
            first.append(head)
            further += rest
        else:
            first.append(sheet)
    return first + further


def other_parts(battle: HeresyBattle, building: int) -> list[int]:
    """The standing Buildings that were bought as one choice with another: its own parts, and its Network."""

    def choice(model: int) -> tuple[int, str, str]:
        unit = battle.unit_of(model).id
        return battle.unit_cards[unit].player, battle.datasheets[unit].slot, battle.datasheets[unit].detachment

    others = buildings(battle) if choice(building)[1] else []
    return [each for each in others if each != building and choice(each) == choice(building)]


def adjoining(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The other parts of a multi-part Fortification, which must stand with this one, wherever they are now."""
    parts = [each for each in bought_with(battle, unit) if battle.name(each) == battle.name(unit)]
    return [each for each in parts if battle.allows(each.models[0], BuildingAct.ADJOIN)]


def raise_fortification(battle: HeresyBattle, placement: Placement) -> Procedure[None]:
    """Set a Fortification down. It never goes into Reserve: one that has no room is left out of the battle."""
    unit, building = placement.unit, placement.unit.models[0]
    if not is_armoured(battle, building):
        battle.note(unit, LEFT_OFF)
        yield from lay_defence_line(battle, placement)
        return
    parts = other_parts(battle, building)
    is_a_further_part = any(battle.name(battle.unit_of(part)) == battle.name(unit) for part in parts)
    if is_a_further_part and battle.allows(building, BuildingAct.ADJOIN):
        placement = replace(placement, objection=lambda field: _why_apart(field, building, parts))
        suggestion = next((steps for steps in _abutting(battle, building, parts) if not placement.faults(steps)), None)
    elif unit.id in battle.issued:
        placement, suggestion = _leaving_room(battle, placement)
    else:
        suggestion = placement.near(centre_of(placement.area))
    if suggestion is None:
        _leave_out(battle, unit, placement.rule)
        return
    battle.deploy(unit, (yield from placement.choose(unit.player, suggestion)))
    add_battlements(battle, building)


def add_battlements(battle: HeresyBattle, building: int) -> None:
    """The roof of a Building that has battlements is the upper level of a Ruin."""
    if battle.allows(building, BuildingAct.BEAR_BATTLEMENTS):
        footprint, at = battle.profiles[building].footprint, battle.field.position(building)
        outline = placed(footprint.corners(_PARAPET), at.point, at.facing)
        floor = Floor(outline, round(at.z + footprint.height + FLOOR_THICKNESS, 3), LEDGE)
        roof = Terrain(Kind.RUINS, outline, BATTLEMENTS, floors=(floor,))
        battle.note(battle.models[building], ROOF, add_terrain(battle, roof, rule=BATTLEMENTS))


def _leaving_room(battle: HeresyBattle, placement: Placement) -> tuple[Placement, Steps | None]:
    """The terms for a first part, and a suggestion. The other parts must fit beside it, if they can anywhere."""
    building, others = placement.unit.models[0], len(bought_with(battle, placement.unit))
    size, middle = battle.profiles[building].footprint, centre_of(placement.area)

    def objection(field: Battlefield) -> str:
        at, room = field.position(building), 0
        for turn in (90, -90, 180, 0):
            pitch = (size.width if turn % 180 else size.length) + _SEAM
            spots = (offset(at.point, at.facing + turn, pitch * part) for part in range(1, others + 1))
            line = ((Step(building, (Position(*spot, at.z, at.facing).rounded(),)),) for spot in spots)
            room += len(list(takewhile(lambda steps: not placement.faults(steps), line)))
        return "" if room >= others else "it must leave room beside it for its other parts"

    roomy = replace(placement, objection=objection)
    ground = shapely.Polygon(placement.area)
    sites = [site for site in nearest_first(grid(battle, _PITCH), middle) if shapely.contains_xy(ground, *site)]
    suggestion = roomy.first_fit([middle, *sites])
    return (roomy, suggestion) if suggestion else (placement, placement.near(middle))


def _why_apart(field: Battlefield, building: int, parts: list[int]) -> str:
    return "" if within(field.distance([building], parts), CONTACT) else "it must touch another of its parts"


def _abutting(battle: HeresyBattle, building: int, parts: list[int]) -> list[Steps]:
    """The places flush against each part: to its sides, and failing those before and behind it."""
    own, spots = battle.profiles[building].footprint, list[tuple[Point, Position]]()
    for turn in (90, -90, 180, 0):
        for part in parts:
            at, other = battle.field.position(part), battle.profiles[part].footprint
            span = own.width + other.width if turn % 180 else own.length + other.length
            spots.append((offset(at.point, at.facing + turn, span / 2 + _SEAM), at))
    return [(Step(building, (Position(*point, at.z, at.facing).rounded(),)),) for point, at in spots]


def _leave_out(battle: HeresyBattle, unit: Unit, rule: str) -> None:
    battle.note(unit, LEFT_OFF)
    battle.tell(NotApplied("it has no room in its zone, and is left out of the battle", unit.id, rule=rule))
    for passengers in battle.passengers(unit.models[0]):
        battle.withdraw(passengers, rule=rule)
        battle.lift(passengers, EMBARKED, rule=rule)
