"""Buildings in a battle: their battlements, whose side they count as on, and their fall."""

from wartable.engine.added_terrain import add_terrain, remove_terrain
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.buildings import plots, site_of
from wartable.table.marching import Step
from wartable.table.measure import placed, within
from wartable.table.scenery import FLOOR_THICKNESS
from wartable.table.terrain import Floor, Kind, Terrain

RULE = "Buildings"
BATTLEMENTS = "Battlements"
ROOF = Note("battlements", Lasts.BATTLE)
"""On a Building: the number of the added piece of terrain."""
LEDGE = 1.5
"""How far from its walls the centre of a model may be as it climbs to the battlements."""


def raise_buildings(battle: Battle3e) -> None:
    """Stand each of the table's Buildings on its plot, with battlements on top."""
    for unit, plot in zip(filter(battle.is_neutral, battle.units), plots(battle.setup.table), strict=True):
        building = unit.models[0]
        battle.deploy(unit, (Step(building, (site_of(plot),)),), rule=RULE)
        floor = Floor(plot.outline, round(battle.profiles[building].footprint.height + FLOOR_THICKNESS, 3), LEDGE)
        roof = add_terrain(battle, Terrain(Kind.RUINS, plot.outline, BATTLEMENTS, floors=(floor,)), rule=BATTLEMENTS)
        battle.note(battle.models[building], ROOF, roof)


def battlements_of(battle: Battle3e, building: int) -> Floor | None:
    """The roof of a model that has one to stand on."""
    roof = ROOF.of(battle.models[building])
    return None if roof is None else battle.state.added_terrain[roof].floors[0]


def take_sides(battle: Battle3e, building: Unit) -> None:
    """A neutral Building counts as its occupants'. Empty, it counts as the reactive player's, so it can be attacked."""
    occupants = battle.passengers(building.models[0])
    building.player = occupants[0].player if occupants else battle.opponents(battle.state.active)[0]
    battle.changed(building)


def collapse(battle: Battle3e, building: int) -> None:
    """A Building that has been removed leaves a ruin, and those on its roof come down with it."""
    model, unit = battle.models[building], battle.unit_of(building)
    if model.fell_at is None:
        return
    battle.tell(Noted("collapses into Medium Area Terrain", unit.id, rule=RULE))
    if not battle.is_neutral(unit):
        outline = placed(battle.profiles[building].footprint.corners(), model.fell_at.point, model.fell_at.facing)
        add_terrain(battle, Terrain(Kind.RUINS, outline, f"Ruin of {battle.name(unit)}"), rule=RULE)
    if roof := battlements_of(battle, building):
        for other in filter(battle.on_table, battle.units):
            _bring_down(battle, other, roof)
        remove_terrain(battle, model.notes.pop(ROOF.name).value, rule=RULE)


def _bring_down(battle: Battle3e, unit: Unit, roof: Floor) -> None:
    places = {model: battle.field.position(model) for model in unit.models}
    above = battle.field.gaps_to(roof.outline, unit.models) < 0
    steps = tuple(
        Step(model, (at, at._replace(z=0.0)))
        for (model, at), is_above in zip(places.items(), above, strict=True)
        if is_above and within(abs(at.z - roof.height), 0.0)
    )
    battle.move(unit, steps, rule=RULE, allowance=roof.height)
