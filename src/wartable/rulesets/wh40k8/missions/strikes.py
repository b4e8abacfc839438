"""Strikes from off the table: a marker is aimed, perhaps moved by the other player, and hits the units near it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.missions.tokens import place_token, remove_token
from wartable.engine.state import Token, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.doing import MORTAL_WOUNDS
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.table.kernels.layout import Floats
from wartable.table.labyrinth import crow_flies
from wartable.table.measure import Point, closer_than, offset, within
from wartable.table.templates import blast_outline

_WEIGHT_OF_A_NEAR_MISS = 1e-3


@dataclass(frozen=True)
class Strike:
    """One marker, and the mortal wounds that it threatens within some inches."""

    name: str
    rule: str
    wounds: Dice
    reach: float = 3.0

    def point(self, battle: Battle40k) -> Point | None:
        """Where it lies, if it is on the table."""
        token = battle.state.tokens.get(self.name)
        return token.point if token else None

    def take_up(self, battle: Battle40k, fate: str = "taken up") -> None:
        """Remove it from the table."""
        remove_token(battle, self.name, fate, rule=self.rule)

    def victims(self, battle: Battle40k) -> list[Unit]:
        """The units of either side that are within its reach."""
        point, units = battle.state.tokens[self.name].point, filter(battle.on_table, battle.units)
        return [unit for unit in units if within(float(distances(battle, point, unit.models).min()), self.reach)]

    def worth(self, battle: Battle40k, player: int) -> float:
        """What a player stands to gain if it lands where it is."""
        return sum(worth_to(battle, player, unit, self.wounds.mean) for unit in self.victims(battle))

    def best_spots(self, battle: Battle40k, player: int, apart: float) -> Iterator[float]:
        """What a player would gain at the best spot, at the best that is some inches from that, and so on."""
        spots = _grid(battle)
        appeal = self._appeal(battle, player, spots, 0)
        while len(spots):
            best = appeal.argmax()
            yield float(appeal[best])
            is_free = crow_flies(spots, spots[[best]])[:, 0] >= apart
            spots, appeal = spots[is_free], appeal[is_free]

    def aim(
        self, battle: Battle40k, player: int, *, others: Sequence["Strike"] = (), apart: float = 0.0, dodge: int = 0
    ) -> Procedure[None]:
        """A player places it, away from any of some others. The suggestion allows for a dodge by a die of some size."""
        taken, spots = np.array([at for each in others if (at := each.point(battle))]).reshape(-1, 2), _grid(battle)
        room = crow_flies(spots, taken).min(axis=1, initial=math.inf)
        apart = min(apart, np.floor(room.max()))  # a very small table

        def objection(point: Point) -> str:
            is_crowded = any(closer_than(math.dist(point, other), apart) for other in taken)
            return f'it must be at least {apart:g}" from the others' if is_crowded else ""

        yield from self._place(battle, player, f"Place {self.name}", spots[room >= apart], objection, dodge)

    def shift(self, battle: Battle40k, player: int, inches: int) -> Procedure[None]:
        """A player moves it up to some distance."""
        start = battle.state.tokens[self.name].point

        def objection(point: Point) -> str:
            return "" if within(math.dist(point, start), inches) else f'it may be moved only {inches}"'

        points = [start, *(offset(start, turn, far) for far in range(1, inches + 1) for turn in range(0, 360, 15))]
        spots = np.array([point for point in points if battle.field.contains(point)])
        yield from self._place(battle, player, f'Move {self.name} up to {inches}"', spots, objection, 0)

    def _place(
        self, battle: Battle40k, player: int, deed: str, spots: Floats, objection: Callable[[Point], str], dodge: int
    ) -> Procedure[None]:
        def check(point: Point) -> list[Fault]:
            reason = objection(point) if battle.field.contains(point) else "it must be on the battlefield"
            return [Fault(self.rule, reason)] if reason else []

        best_first = spots[(-self._appeal(battle, player, spots, dodge)).argsort(kind="stable")]
        decision = PlacePoint(
            player=player,
            rule=self.rule,
            prompt=f'{deed}. It threatens each unit within {self.reach:g}" with {self.wounds} mortal wounds',
            check=check,
            candidates=[(x, y) for x, y in best_first.tolist()],
            covers=lambda point: blast_outline(point, 2 * self.reach),
        )
        token = Token((yield from ask(decision)).point, 2 * self.reach)
        place_token(battle, self.name, token, rule=self.rule, player=player)

    def _appeal(self, battle: Battle40k, player: int, spots: Floats, dodge: int) -> Floats:
        """What each of some spots is worth to a player, if the other may then move it by a die of some size.

        A friend's base is taken for the circle round it, and an enemy's for the circle inside it.
        """
        appeal, moves = np.zeros(len(spots)), np.arange(1, dodge + 1) if dodge else np.zeros(1)
        for unit in filter(battle.on_table, battle.units):
            stake = worth_to(battle, player, unit, self.wounds.mean)
            centres = np.array([battle.field.position(model).point for model in unit.models])
            footprints = (battle.profiles[model].footprint for model in unit.models)
            radii = [min(each.length, each.width) / 2 if stake > 0 else each.radius for each in footprints]
            gaps = (crow_flies(spots, centres) - radii).min(axis=1).clip(min=0)
            hit = (gaps[:, None] + np.sign(stake) * moves <= self.reach).mean(axis=1)
            appeal += stake * (hit + _WEIGHT_OF_A_NEAR_MISS / (1 + gaps))
        return appeal


def worth_to(battle: Battle40k, player: int, unit: Unit, wounds: float) -> float:
    """What a player gains if a unit of either side suffers some mortal wounds."""
    return mortal_harm(battle, unit, wounds) * (1 if battle.are_enemies(player, unit.player) else -1)


def suffer(battle: Battle40k, unit: Unit, wounds: Dice, rule: str, *, rolled_by: int | None = None) -> Procedure[None]:
    """A unit suffers some dice of mortal wounds, which its own player rolls unless another is named."""
    player, who = (unit.player, unit) if rolled_by is None else (rolled_by, rolled_by)
    count = yield from rolls.roll(
        battle, who, wounds, MORTAL_WOUNDS, rule=rule, worth=lambda total: worth_to(battle, player, unit, total)
    )
    yield from inflict_mortal_wounds(battle, unit, count, rule=rule)


def _grid(battle: Battle40k) -> Floats:
    return np.mgrid[: int(battle.table.width) + 1.0, : int(battle.table.depth) + 1.0].reshape(2, -1).T
