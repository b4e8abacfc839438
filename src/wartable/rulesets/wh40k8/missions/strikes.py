"""Strikes from off the table: a marker is aimed, perhaps moved by the other player, and hits the units near it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.narrative.bombardment import harm
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Outline, Point, closer_than, offset, within

REACH = 3.0
_THOUSANDTHS = 1000
_WEIGHT_OF_A_NEAR_MISS = 1e-3
_X, _Y = Note("x of", Lasts.BATTLE), Note("y of", Lasts.BATTLE)


@dataclass(frozen=True)
class Strike:
    """One marker, and the mortal wounds that it threatens."""

    name: str
    rule: str
    wounds: Dice

    def point(self, battle: Battle40k) -> Point | None:
        """Where it lies, if it is on the table."""
        x, y = (axis.about(self.name).of(battle.state) for axis in (_X, _Y))
        return None if x is None or y is None else (x / _THOUSANDTHS, y / _THOUSANDTHS)

    def take_up(self, battle: Battle40k) -> None:
        """Remove it from the table."""
        for axis in (_X, _Y):
            del battle.state.notes[axis.about(self.name).name]

    def overlays(self, battle: Battle40k) -> list[Overlay]:
        """The ground that it threatens."""
        return [Overlay("marker", _circle(point), self.name)] if (point := self.point(battle)) else []

    def victims(self, battle: Battle40k) -> list[Unit]:
        """The units of either side that are within 3" of it."""
        point, units = self._where(battle), filter(battle.on_table, battle.units)
        return [unit for unit in units if within(float(distances(battle, point, unit.models).min()), REACH)]

    def worth(self, battle: Battle40k, player: int) -> float:
        """What a player stands to gain if it lands where it is."""
        return sum(self._stake(battle, player, unit) for unit in self.victims(battle))

    def aim(
        self, battle: Battle40k, player: int, *, others: Sequence[Point] = (), apart: float = 0.0, dodge: int = 0
    ) -> Procedure[None]:
        """A player places it, away from some others. The suggestion allows for a dodge by a die of some size."""

        def objection(point: Point) -> str:
            is_crowded = any(closer_than(math.dist(point, other), apart) for other in others)
            return f'it must be at least {apart:g}" from the others' if is_crowded else ""

        while not any(not objection(point) for point in _grid(battle)):
            apart -= 1  # a very small table
        yield from self._place(battle, player, f"Place the {self.name}", _grid(battle), objection, dodge)

    def shift(self, battle: Battle40k, player: int, inches: int) -> Procedure[None]:
        """A player moves it up to some distance."""
        start = self._where(battle)

        def objection(point: Point) -> str:
            return "" if within(math.dist(point, start), inches) else f'it may be moved only {inches}"'

        points = [start, *(offset(start, turn, far) for far in range(1, inches + 1) for turn in range(0, 360, 15))]
        yield from self._place(battle, player, f'Move the {self.name} up to {inches}"', points, objection, 0)

    def inflict(self, battle: Battle40k, player: int, unit: Unit, wounds: Dice) -> Procedure[None]:
        """A player rolls the mortal wounds that a unit suffers."""
        a_wound = battle.datasheets[unit.id].points_a_wound * (1 if battle.are_enemies(player, unit.player) else -1)
        left = sum(model.wounds for model in battle.models_of(unit))
        rolled = yield from rolls.roll(
            battle, player, wounds, "mortal wounds", rule=self.rule, worth=lambda each: a_wound * min(each, left)
        )
        yield from inflict_mortal_wounds(battle, unit, rolled, rule=self.rule)

    def _place(
        self,
        battle: Battle40k,
        player: int,
        prompt: str,
        points: Sequence[Point],
        objection: Callable[[Point], str],
        dodge: int,
    ) -> Procedure[None]:
        def check(point: Point) -> list[Fault]:
            is_on = 0 <= point[0] <= battle.table.width and 0 <= point[1] <= battle.table.depth
            reason = objection(point) if is_on else "it must be on the battlefield"
            return [Fault(self.rule, reason)] if reason else []

        legal = [point for point in points if not check(point)]
        best_first = [legal[at] for at in (-self._appeal(battle, player, legal, dodge)).argsort(kind="stable")]
        decision = PlacePoint(
            player=player, rule=self.rule, prompt=prompt, check=check, candidates=best_first, covers=_circle
        )
        verb = "moves the {} to" if self.point(battle) else "places the {} at"
        x, y = (yield from ask(decision)).point
        for axis, inches in ((_X, x), (_Y, y)):
            battle.note(battle.state, axis.about(self.name), round(inches * _THOUSANDTHS))
        battle.tell(Noted(f"{verb.format(self.name)} ({x:.0f}, {y:.0f})", player=player, rule=self.rule))

    def _appeal(self, battle: Battle40k, player: int, points: Sequence[Point], dodge: int) -> Floats:
        """What each of some points is worth to a player, if the other may then move it by a die of some size."""
        spots, appeal = shapely.points(points), np.zeros(len(points))
        for unit in filter(battle.on_table, battle.units):
            bases = [battle.profiles[each].footprint.outline(battle.field.position(each)) for each in unit.models]
            beyond = shapely.distance(shapely.MultiPolygon(list(map(shapely.Polygon, bases))), spots) - REACH
            stake = self._stake(battle, player, unit)
            moves = np.arange(1, dodge + 1) if dodge else np.zeros(1)
            hit = (beyond[:, None] + np.sign(stake) * moves <= 0).mean(axis=1)
            appeal += stake * (hit + _WEIGHT_OF_A_NEAR_MISS / (1 + REACH + beyond))
        return appeal

    def _stake(self, battle: Battle40k, player: int, unit: Unit) -> float:
        return harm(battle, unit, self.wounds) * (1 if battle.are_enemies(player, unit.player) else -1)

    def _where(self, battle: Battle40k) -> Point:
        point = self.point(battle)
        assert point is not None, "it is aimed first"
        return point


def _grid(battle: Battle40k) -> list[Point]:
    return [
        (float(x), float(y)) for x in range(int(battle.table.width) + 1) for y in range(int(battle.table.depth) + 1)
    ]


def _circle(centre: Point) -> Outline:
    return tuple(offset(centre, degrees, REACH) for degrees in range(0, 360, 10))
