"""Setting a unit up: in a zone, and so far from the enemy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.moving import label
from wartable.engine.setting_down import SettingDown, table_centre
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.limits import JUST_OVER, enemy_models, march
from wartable.rulesets.wh40k8.movement.terms import Pace
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.battlefield import Battlefield
from wartable.table.marching import March, Steps
from wartable.table.measure import Outline, Point, bearing, within
from wartable.table.placement import file_out, spots_by, widened

_ALOFT = 6.0
"""How far from a point on a floor its models may be spread."""
_ALONG_THE_EDGES = 0.0, 90.0
"""Facings that are tried when a hull does not fit facing the middle of the table."""


@dataclass(frozen=True)
class Placement(SettingDown):
    """The terms on which one unit is set up."""

    battle: Battle40k
    clear_of_enemies: float = ENGAGEMENT_RANGE
    """It must be more than this far from every enemy model."""
    reinforcing: bool = False
    """Whether it is arriving mid-battle, so that the enemy's abilities may keep it further off."""

    @cached_property
    def limits(self) -> March:
        """Those of a move, but that the distance from the enemy is measured apart."""
        return march(self.battle, self.unit, 0).with_freedom(keep_away=0.0)

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """Facing the middle of the table; or, for a model that is not round, along one of its edges."""
        yield self.formation(point, self.limits.freedom, self.ground)
        bases = (self.battle.profiles[model].footprint for model in self.battle.kinds(self.unit))
        if self.facing is None and any(base.length != base.width for base in bases):
            for facing in _ALONG_THE_EDGES:
                yield replace(self, facing=facing).formation(point, self.limits.freedom, self.ground)

    @property
    def berth(self) -> float:
        """How far from the enemy it must be."""
        return self.clear_of_enemies

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a place is illegal, or is too near the enemy."""
        if (faults := super().faults(steps)) or not self._berths:
            return faults
        enemies, models = list(self._berths), [model for model, _ in steps]
        distances = self.limits.after(steps).distances(models, enemies)
        for enemy, inches, nearest in zip(enemies, distances.min(axis=0), distances.argmin(axis=0), strict=True):
            berth, rule = self._berths[enemy]
            if within(inches, berth):
                ours, theirs = label(self.battle, models[nearest]), label(self.battle, enemy)
                return [Fault(rule, f'{ours} would be {inches:.2f}" from the enemy {theirs}, not more than {berth:g}"')]
        return []

    def toward(self, point: Point, level: float) -> Steps | None:
        """On a floor or a hill that is at a point, with any that it has no room for below; or else on the table."""
        if level := level or self.limits.rehearse().ground_at(point):
            spots, facing = spots_by(((point,),), _ALOFT), bearing(point, table_centre(self.battle))
            move, tiers = replace(self.limits, field=self.ground), [(level, spots), (0.0, spots)]
            steps = file_out(move, self.unit.id, self.unit.models, tiers, facing)
            if not self.faults(steps):
                return steps
        return self.near(point)

    def somewhere(self, near: Point | None = None) -> Steps | None:
        """A legal place: near a point or the middle of the area, or else by one of its corners."""
        x, y = shapely.Polygon(self.area).representative_point().coords[0]
        corners = self.area[:: -(-len(self.area) // 4)]
        return self.first_fit([*([near] if near else []), (x, y), *corners])

    def make(self, near: Point | None = None, *, routine: bool = False) -> Procedure[bool]:
        """Ask the unit's player for a place, and set it up there. False if there is no room."""
        if (suggestion := self.somewhere(near)) is None:
            return False
        steps = yield from self.choose(self.unit.player, suggestion, routine=routine)
        self.battle.deploy(self.unit, steps, rule=self.rule)
        return True

    @cached_property
    def _berths(self) -> dict[int, tuple[float, str]]:
        """For each enemy model, how far from it the unit must be, and by what rule."""
        battle = self.battle
        berths = dict.fromkeys(enemy_models(battle, self.unit.player), (self.clear_of_enemies, self.rule))
        for model in berths if self.reinforcing else ():
            if (inches := battle.value(model, Pace.KEEPS_ARRIVALS_AWAY, 0)) > self.clear_of_enemies:
                berths[model] = inches, battle.in_force(model, Pace.KEEPS_ARRIVALS_AWAY)[0].rule
        return berths

    @cached_property
    def ground(self) -> Battlefield:
        """The battlefield to plan on, where each enemy model fills all the room that must be left round it."""
        return widened(self.battle.field, {model: inches + JUST_OVER for model, (inches, _) in self._berths.items()})


def outline_of(ground: shapely.Geometry) -> Outline:
    """The boundary of the largest part of some ground."""
    largest = max(shapely.get_parts(ground), key=shapely.area)
    return tuple((x, y) for x, y in shapely.get_coordinates(largest.exterior)[:-1].round(3).tolist())


def set_up(
    battle: Battle40k,
    unit: Unit,
    zone: Outline,
    *,
    rule: str,
    where: str = "on the table",
    clear_of_enemies: float = ENGAGEMENT_RANGE,
    near: Point | None = None,
    objection: Callable[[Battlefield], str] = lambda _: "",
    routine: bool = False,
) -> Procedure[bool]:
    """A unit's player sets it up wholly within a zone, which `where` puts in words. False if there is no room."""
    terms = Placement(battle, unit, rule, zone, where, objection=objection, clear_of_enemies=clear_of_enemies)
    return terms.make(near, routine=routine)
