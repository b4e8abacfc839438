"""Which player controls an objective marker."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import shapely

from wartable.engine.events import MarkersHeld
from wartable.engine.state import Marker, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cities.terms import CRITICAL_RUIN
from wartable.rulesets.wh40k8.missions.terms import HOUSED_IN, OUTRANKS, RELIC_BEARER
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.terms import Act
from wartable.table.kernels.layout import Floats
from wartable.table.measure import TOLERANCE, Point
from wartable.table.terrain import Kind, Table

RULE = "Objective Markers"
CONTROL_REACH = 3.0


def may_control(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit's models count at a marker. In matched play a Flyer's do not."""
    is_grounded = not battle.is_matched_play or battle.unit_cards[unit.id].role != Role.FLYER
    return is_grounded and not battle.forbids(unit, Act.HOLD_OBJECTIVES)


@lru_cache(maxsize=256)
def ground_level(table: Table, point: Point) -> float:
    """A marker lies on top of a hill, and on the ground floor of anything else."""
    floors = (floor for piece in table.terrain if piece.kind is Kind.HILL for floor in piece.floors)
    return max(
        (each.height for each in floors if shapely.intersects_xy(shapely.Polygon(each.outline), *point)), default=0.0
    )


def distances(battle: Battle40k, point: Point, models: list[int]) -> Floats:
    """From a point on the ground to each of some models."""
    return battle.field.distances_to(point, ground_level(battle.setup.table, point), models)


def house_of(battle: Battle40k, marker: Marker) -> int | None:
    """The standing building that a marker is inside, if it is in one."""
    building = HOUSED_IN.about(marker.id).of(battle.state)
    return None if building is None or battle.models[building].slain else building


def reach_of(battle: Battle40k, marker: Marker) -> float:
    """How far from a marker a model is sure to count."""
    building = house_of(battle, marker)
    return CONTROL_REACH + (0 if building is None else battle.profiles[building].footprint.width / 2)


def holder(battle: Battle40k, marker: Marker) -> int | None:
    """The player who would control a marker if it were judged now."""
    if (bearer := RELIC_BEARER.of(battle.state)) is not None:
        return battle.owner(bearer)
    if (ruin := CRITICAL_RUIN.about(marker.id).of(battle.state)) is not None:
        return _majority(battle, occupants(battle, ruin))
    return _strongest(battle, _in_reach(battle, marker))


def occupants(battle: Battle40k, piece: int) -> list[int]:
    """The models that have any of their bases on or in a piece of terrain."""
    models = battle.field.standing()
    inside: list[int] = models[battle.field.in_terrain(models.tolist(), [piece])[:, 0]].tolist()
    return inside


def controllers(battle: Battle40k, marker: Marker, player: int, only: int | None = None) -> list[int]:
    """The units with which a player controls a marker; none if they do not. `only` is the one model that may count."""
    near = [each for each in _in_reach(battle, marker) if only in (None, each) or battle.owner(each) != player]
    if _strongest(battle, near) != player:
        return []
    return sorted({battle.models[model].unit for model in near if battle.owner(model) == player})


def tell_who_holds(battle: Battle40k) -> None:
    """Put on record who controls each marker."""
    held = ((marker.id, holder(battle, marker)) for marker in battle.state.markers)
    battle.tell(MarkersHeld(tuple((marker, player) for marker, player in held if player is not None), rule=RULE))


@dataclass(frozen=True)
class Favour:
    """Units of a Battlefield Role control a marker against any number of others."""

    role: Role

    def __call__(self, battle: Battle40k) -> None:
        """Mark them."""
        for unit in battle.units:
            if battle.unit_cards[unit.id].role == self.role:
                battle.note(unit, OUTRANKS)


def _in_reach(battle: Battle40k, marker: Marker) -> list[int]:
    """For a marker in a building, they are its garrison and the models near its walls."""
    models = battle.field.standing()
    if (building := house_of(battle, marker)) is None:
        near = models[distances(battle, marker.point, models.tolist()) <= CONTROL_REACH + TOLERANCE].tolist()
    else:
        near = models[battle.field.distances([building], models.tolist())[0] <= CONTROL_REACH + TOLERANCE].tolist()
        near += [model for unit in battle.passengers(building) for model in unit.models]
    return [model for model in near if may_control(battle, battle.unit_of(model))]


def _strongest(battle: Battle40k, models: list[int]) -> int | None:
    """The one player with a favoured role there; or else with Objective Secured; or else outnumbering the rest."""
    favoured = {battle.owner(model) for model in models if OUTRANKS.on(battle.unit_of(model))}
    secured = {battle.owner(model) for model in models if battle.allows(model, Act.SECURE_OBJECTIVES)}
    return next((players.pop() for players in (favoured, secured) if len(players) == 1), _majority(battle, models))


def _majority(battle: Battle40k, models: list[int]) -> int | None:
    counts = Counter(map(battle.owner, models))
    return next((player for player, count in counts.items() if 2 * count > len(models)), None)
