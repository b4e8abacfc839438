"""Who is in, on and at a Fortification."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.terms import FORTIFICATION_TYPES, GUN_PIT, ROOF
from wartable.rulesets.hh2.profiles import Stat
from wartable.table.measure import within
from wartable.table.terrain import Terrain

CONTACT = 0.1
"""The gap within which a model counts as touching a Fortification."""
GUN_REACH = 1.0
"""How near a model must be to work an emplaced gun that is a piece of terrain."""


def is_building(battle: HeresyBattle, model: int) -> bool:
    """Whether a model is a Building or another Fortification."""
    return battle.profiles[model].unit_type in FORTIFICATION_TYPES


def is_fortification(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is one, even once it is destroyed."""
    return battle.datasheets[unit.id].models[0].unit_type in FORTIFICATION_TYPES


def buildings(battle: HeresyBattle) -> list[int]:
    """The Fortifications that stand on the table as models."""
    return [unit.models[0] for unit in battle.units if battle.on_table(unit) and is_fortification(battle, unit)]


def is_garrison(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is inside a Building that is on the table."""
    inside = unit.inside
    return inside is not None and is_building(battle, inside) and battle.models[inside].position is not None


def is_battlements(piece: Terrain) -> bool:
    """Whether a piece of terrain is a Building's roof."""
    return any(floor.ledge for floor in piece.floors)


def aloft(battle: HeresyBattle, building: int) -> list[int]:
    """The models on a Building's roof."""
    number = ROOF.of(battle.models[building])
    if number is None:
        return []
    (roof,) = battle.state.added_terrain[number].floors
    level = [model.id for model in battle.models if model.position and abs(model.position.z - roof.height) < CONTACT]
    return [model for model in level if battle.field.gaps_to(roof.outline, [model])[0] < 0]


def on_the_battlements(battle: HeresyBattle, building: int) -> list[Unit]:
    """The units with a model on a Building's roof."""
    return [battle.units[unit] for unit in sorted({battle.models[model].unit for model in aloft(battle, building)})]


def buildings_beneath(battle: HeresyBattle, models: list[int]) -> list[int]:
    """The Buildings on whose battlements any of some models stand."""
    raised = {model for model in models if battle.field.position(model).z}
    return [each for each in buildings(battle) if raised.intersection(aloft(battle, each))] if raised else []


def home_of(battle: HeresyBattle, unit: Unit) -> int | None:
    """The Building that a unit is in or on."""
    if unit.inside is not None:
        return unit.inside
    if not any(model.position and model.position.z for model in battle.models_of(unit)):
        return None
    return next((each for each in buildings(battle) if unit in on_the_battlements(battle, each)), None)


def touching(battle: HeresyBattle, fortification: int) -> list[int]:
    """The warriors of any side in base contact with a Fortification, or with its gun if it is terrain."""
    own = battle.models[fortification]
    warriors = [model.id for model in battle.models if model.position and battle.printed(model.id, Stat.T)]
    if (pit := GUN_PIT.of(own)) is not None:
        gaps, reach = battle.field.gaps_to(battle.state.added_terrain[pit].outline, warriors), GUN_REACH
    elif own.position is not None:
        gaps, reach = battle.field.gaps([fortification], warriors)[0], CONTACT
    else:
        return []
    return [model for model, gap in zip(warriors, gaps, strict=True) if within(gap, reach)]


def crew(battle: HeresyBattle, fortification: int) -> list[int]:
    """The models that man a Fortification, the best shot first: those inside, or beside one that has no inside."""
    profile = battle.profiles[fortification]
    if profile.capacity and profile.unit_type == "Building":
        models = [model for unit in battle.passengers(fortification) for model in unit.models]
    else:
        player = battle.unit_of(fortification).player
        models = [model for model in touching(battle, fortification) if battle.unit_of(model).player == player]
    return sorted(models, key=lambda model: -battle.stat(model, Stat.BS))
