"""The Cover Saves that a unit has against shooting."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import itemgetter

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2 import ground
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import Cover
from wartable.rulesets.hh2.mortalis.cover import USUAL_COVER, cover_behind
from wartable.rulesets.hh2.shooting.terms import FiringQuantity
from wartable.rulesets.hh2.terms import PINNED, Quantity
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, Position
from wartable.table.sight import NOTHING, Sight, hidden, look
from wartable.table.terrain import Kind, Terrain

OBSCURED_ENOUGH = 0.25

Covers = dict[int, Cover | None]
_Save = tuple[int, str]
_SCREENED = ground.DEFAULT_COVER, "intervening models"


def saves_in_sight(
    battle: HeresyBattle, field: Battlefield, firers: Sequence[int], target: Unit, sight: Sight
) -> dict[int, list[_Save]]:
    """Every Cover Save that the table gives each model of a unit, as some firers see it.

    A Vehicle has none for standing in terrain, and other models must hide as much of it as terrain would have to.
    """
    terrain, areas = battle.table.terrain, battle.ground.areas + battle.ground.debris
    behind = cover_behind if battle.in_a_zone_mortalis else _in_the_open_field
    hidden_by = np.where(sight.obscured >= OBSCURED_ENOUGH, sight.behind, NOTHING).T.tolist()
    screened, in_areas = sight.screened, field.in_terrain(target.models, areas)
    if is_armoured(battle, target.models[0]):
        in_areas[:] = False
        if screened.any():
            screened = screened & (hidden(field, firers, target.models) >= OBSCURED_ENOUGH)
    saves: dict[int, list[_Save]] = {}
    screens = screened.sum(axis=0).tolist()
    for model, pieces, is_inside, screen in zip(target.models, hidden_by, in_areas.tolist(), screens, strict=True):
        found = [_within(terrain[area].kind, target) for area in compress(areas, is_inside)]
        found += [behind(terrain[piece]) for piece in sorted(set(pieces)) if piece != NOTHING]
        if found and battle.in_force(model, Quantity.TERRAIN_COVER):
            found = [(battle.value(model, Quantity.TERRAIN_COVER, save), source) for save, source in found]
        saves[model] = [*found, _SCREENED] if screen else found
    return saves


def best_cover(battle: HeresyBattle, model: int, saves: list[_Save], denied_by: str = "") -> Cover | None:
    """The best of some Cover Saves, and of any that a model carries with it."""
    if own := battle.in_force(model, FiringQuantity.COVER_IN_THE_OPEN):
        saves = [*saves, (battle.value(model, FiringQuantity.COVER_IN_THE_OPEN, ground.DEFAULT_COVER), own[-1].rule)]
    return Cover(*min(saves, key=itemgetter(0)), denied_by) if saves else None


def cover_from(battle: HeresyBattle, point: Point, firer: int, target: Unit, denied_by: str = "") -> Covers:
    """The best Cover Save of each model of a unit, as if a firer stood at a point. No model there is in its way."""
    field = battle.field.copy()
    standing = field.standing()
    for model in set(standing[field.gaps_to((point,), standing) < 0].tolist()) - set(target.models):
        field.remove(model)
    field.place(firer, Position(*point), battle.models[firer].unit)
    saves = saves_in_sight(battle, field, [firer], target, look(field, [firer], target.models))
    return {model: best_cover(battle, model, found, denied_by) for model, found in saves.items()}


def _within(kind: Kind, target: Unit) -> _Save:
    gone_to_ground = kind is Kind.CRATER and PINNED.on(target)
    return ground.PINNED_IN_A_CRATER if gone_to_ground else ground.COVER_WITHIN.get(
        kind, USUAL_COVER
    ), f"in {kind.noun}"


def _in_the_open_field(piece: Terrain) -> _Save:
    return _behind(piece.kind)


@cache
def _behind(kind: Kind) -> _Save:
    return ground.COVER_BEHIND.get(kind, ground.DEFAULT_COVER), f"behind {kind.noun}"
