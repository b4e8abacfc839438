"""The benefit of cover, by each type of terrain, and what else terrain does for those who stand by it."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from wartable.engine.analyst import Footing
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import table_fact
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.amendments import FireRule
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.presence import is_wholly_within
from wartable.rulesets.wh40k8.profiles import Role, Stat
from wartable.rulesets.wh40k8.shooting.terms import BY_STATUARY, Firing
from wartable.table.battlefield import Battlefield
from wartable.table.measure import TOLERANCE, closer_than, within
from wartable.table.sight import hidden, look
from wartable.table.terrain import Kind, Table

BY_A_BARRICADE = 1.0
BY_A_STATUE = 3.0
WELL_HIDDEN = 0.5
THICKET = 3.0
"""Trees are not modelled, so this many inches of a wood between two models count as hiding half of each."""

DUG_IN = Note("has Prepared Positions", Lasts.TURN)
"""On a player."""
STATUARY = Status("Imperial Statuary", Lasts.BATTLE)

_WOODS = Kind.WOODS, Kind.BATTLESCAPE
_FOR_ANYONE = Kind.RUBBLE, Kind.DEBRIS, Kind.IMPASSABLE
"""The features that are of no type in the rulebook, and so follow the core rule."""
_FOR_THE_HIDDEN = (*_FOR_ANYONE, *_WOODS, Kind.RUINS)
_FOR_INFANTRY = (*_FOR_THE_HIDDEN, Kind.CRATER)
_SHIELDS = {Kind.BARRICADE: BY_A_BARRICADE, Kind.FUEL_PIPES: BY_A_BARRICADE, Kind.STATUARY: BY_A_STATUE}
"""The pieces that INFANTRY shelter behind, with how near they must keep."""
_MINE = 1 / 6
_ADVANCES = 0.25
"""The share of its moves in which a unit is guessed to Advance or charge."""


def survey_the_terrain(battle: Battle40k) -> None:
    """Put in force the terrain rules that change characteristics."""
    if battle.table.pieces(Kind.STATUARY):
        battle.give(battle.state, STATUARY)


def is_in_cover(battle: Battle40k, firer: int, target: Unit, facts: Facts = NO_FACTS) -> bool:
    """Whether a unit has the benefit of cover against one model's shooting."""
    kinds = battle.concerned(target, Firing.COVER_ANYWHERE)
    if kinds and all(battle.allows(model, Firing.COVER_ANYWHERE, facts) for model in kinds):
        return True
    field, models = battle.field, tuple(target.models)
    if battle.forbids(target, Firing.COVER_IN_PLAIN_SIGHT) and not field.measured(_is_well_hidden, firer, models):
        return False
    if is_in_area_cover(battle, target) or (
        DUG_IN.on(battle.state.players[target.player]) and can_dig_in(battle, target)
    ):
        return True
    is_sheltered = any(rule.shelters(battle, firer, target) for rule in mission_of(battle).parts(FireRule))
    if battle.has(target, Keyword.INFANTRY):
        return is_sheltered or field.measured(_is_shielded, firer, models)
    is_on_terrain = is_sheltered or field.measured(_is_on, models, _FOR_THE_HIDDEN)
    return is_on_terrain and field.measured(_is_well_hidden, firer, models)


def is_in_area_cover(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit stands in terrain that covers it from every side."""
    return battle.field.measured(_is_on, tuple(unit.models), _areas_for(battle, unit))


def stragglers(battle: Battle40k, unit: Unit) -> Sequence[int] | None:
    """The models without which a unit would be in area cover; None if no casualties could put it there."""
    if not battle.on_table(unit) or battle.forbids(unit, Firing.COVER_IN_PLAIN_SIGHT):
        return None
    exposed = battle.field.measured(_outside, tuple(unit.models), _areas_for(battle, unit))
    return exposed if len(exposed) < len(unit.models) else None


def can_dig_in(battle: Battle40k, unit: Unit) -> bool:
    """Whether Prepared Positions are any use to a unit: it is not too big, and is wholly in its deployment zone."""
    is_too_big = battle.has(unit, Keyword.TITANIC) or battle.has(unit, Keyword.AIRCRAFT)
    zone = battle.zone_of(unit.player)
    if zone is None or is_too_big or battle.unit_cards[unit.id].role in (Role.FORTIFICATION, Role.FLYER):
        return False
    return is_wholly_within(battle, unit, zone)


def is_by(battle: Battle40k, models: Sequence[int], kind: Kind, inches: float) -> bool:
    """Whether any of some models is within a distance of a kind of terrain."""
    pieces = battle.table.pieces(kind)
    return bool(pieces) and within(battle.field.distance(models, battle.field.terrain_rows(pieces)), inches)


def is_behind(battle: Battle40k, firer: int, unit: Unit, kind: Kind) -> bool:
    """Whether all of a unit keeps close to a kind of wall, and is behind it as one model sees things."""
    is_close = all(is_by(battle, [model], kind, _SHIELDS[kind]) for model in unit.models)
    return is_close and battle.field.measured(_is_shielded, firer, tuple(unit.models))


def shelter(battle: Battle40k, unit: Unit) -> float:
    """The share of its failed saves that cover spares a unit, against weapons with an AP of -1."""
    saves = (battle.stat(model, Stat.SV) for model in battle.kinds(unit))
    return next((1 / save for save in saves if save), 0.0)


def footing(battle: Battle40k, unit: Unit) -> Sequence[Footing]:
    """What each piece of terrain means to a unit: its cover, and the toll of its mines."""
    hazard = _MINE * _ADVANCES / battle.datasheets[unit.id].models[0].wounds
    return _footing(battle.table, _areas_for(battle, unit), shelter(battle, unit), hazard)


@table_fact(BY_STATUARY)
def _is_by_statuary(battle: Battle40k, model: int) -> bool:
    unit = battle.unit_of(model)
    return battle.on_table(unit) and is_by(battle, unit.models, Kind.STATUARY, BY_A_STATUE)


@lru_cache(maxsize=256)
def _footing(table: Table, kinds: tuple[Kind, ...], spared: float, hazard: float) -> tuple[Footing, ...]:
    return tuple(
        Footing(spared * (piece.kind in kinds), hazard * (piece.kind is Kind.BATTLESCAPE)) for piece in table.terrain
    )


def _areas_for(battle: Battle40k, unit: Unit) -> tuple[Kind, ...]:
    return _FOR_INFANTRY if battle.has(unit, Keyword.INFANTRY) else _FOR_ANYONE


def _is_on(field: Battlefield, models: tuple[int, ...], kinds: tuple[Kind, ...]) -> bool:
    """Whether every model has some of its base on terrain of some kinds."""
    return not _outside(field, models, kinds)


def _outside(field: Battlefield, models: tuple[int, ...], kinds: tuple[Kind, ...]) -> tuple[int, ...]:
    on_each = field.in_terrain(models, field.table.pieces(*kinds)).tolist()
    return tuple(model for model, pieces in zip(models, on_each, strict=True) if not any(pieces))


def _is_well_hidden(field: Battlefield, firer: int, models: tuple[int, ...]) -> bool:
    shares = hidden(field, [firer], models)[0].tolist()
    return all(
        share >= WELL_HIDDEN or within(THICKET, _depth_of_woods(field, firer, model))
        for model, share in zip(models, shares, strict=True)
    )


def _depth_of_woods(field: Battlefield, firer: int, model: int) -> float:
    line = shapely.LineString([field.position(firer).point, field.position(model).point])
    woods = (field.table.terrain[piece].outline for piece in field.table.pieces(*_WOODS))
    return sum(float(line.intersection(shapely.Polygon(outline)).length) for outline in woods)


def _is_shielded(field: Battlefield, firer: int, models: tuple[int, ...]) -> bool:
    """Whether a unit keeps close to a barricade or a statue that is nearer the firer, and is partly obscured."""
    shields = field.measured(_shields_of, models)
    if not shields or not closer_than(field.distance([firer], shields), field.distance([firer], models)):
        return False
    return bool(look(field, [firer], models).obscured.any())


def _shields_of(field: Battlefield, models: tuple[int, ...]) -> list[int]:
    """The rows of the pieces that a unit keeps close to; none unless all its models do."""
    pieces = field.table.pieces(*_SHIELDS)
    rows, limits = field.terrain_rows(pieces), [_SHIELDS[field.table.terrain[each].kind] + TOLERANCE for each in pieces]
    near = field.distances(models, rows) <= limits
    shields: list[int] = rows[near.any(axis=0)].tolist()
    return shields if near.any(axis=1).all() else []
