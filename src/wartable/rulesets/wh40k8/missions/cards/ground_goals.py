"""Goals that are met by where the armies stand at the end of the player's own turn."""

import math

from wartable.dice import D3, Dice
from wartable.effects.attack import ONE
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.mission import Prize
from wartable.engine.missions.stakes import Contest
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant, Goal, Tiers, in_words, reached
from wartable.rulesets.wh40k8.missions.cards.guesses import CERTAIN, POSSIBLE, UNLIKELY, chance_to_reach, stride
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.presence import (
    WELL_INSIDE,
    enemy_zone,
    is_wholly_within,
    is_within,
    way_in,
    way_out,
)
from wartable.table.measure import centre_of, within

_FEW = 2
"""So many units can be got out of the way, or destroyed, in a turn."""


class Advance(Goal):
    """Have no unit in one's own deployment zone."""

    def told(self, claimant: Claimant) -> str:
        return "1 VP: end your turn with nothing left in your own deployment zone."

    def reward(self, claimant: Claimant) -> Dice | None:
        return ONE if claimant.is_own_turn and claimant.units and not self._stragglers(claimant) else None

    def chance(self, claimant: Claimant) -> float:
        stragglers = self._stragglers(claimant)
        if not all(stride(claimant.battle, unit) for unit in stragglers):
            return 0.0
        return CERTAIN if not stragglers else POSSIBLE if len(stragglers) <= _FEW else UNLIKELY

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """The nearest way out, for each of the last few units."""
        battle, stragglers = claimant.battle, self._stragglers(claimant)
        zone, prizes = own_zone(battle, claimant.player), []
        for unit in stragglers if len(stragglers) <= _FEW else ():
            point = way_out(battle, zone, battle.field.middle_of(unit.models))
            prizes.append(Prize(1 / len(stragglers), point, 1.0, contest=Contest.NONE, only=(unit.id,)))
        return prizes

    def _stragglers(self, claimant: Claimant) -> list[Unit]:
        battle = claimant.battle
        return [
            unit for unit in battle.units_of(claimant.player) if is_within(battle, unit, own_zone(battle, unit.player))
        ]


class BehindEnemyLines(Goal):
    """Have units wholly in the enemy's deployment zone."""

    _tiers: Tiers = (1, ONE), (3, D3)

    def told(self, claimant: Claimant) -> str:
        return in_words(self._tiers, "end your turn with a unit wholly in the enemy's deployment zone")

    def reward(self, claimant: Claimant) -> Dice | None:
        battle, zone = claimant.battle, enemy_zone(claimant.battle, claimant.player)
        inside = sum(is_wholly_within(battle, unit, zone) for unit in claimant.units)
        return reached(self._tiers, inside) if claimant.is_own_turn else None

    def chance(self, claimant: Claimant) -> float:
        battle, zone = claimant.battle, enemy_zone(claimant.battle, claimant.player)
        if any(is_within(battle, unit, zone) for unit in claimant.units):
            return CERTAIN
        return chance_to_reach(battle, claimant.units, way_in(battle, zone), 1.0)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        point = way_in(claimant.battle, enemy_zone(claimant.battle, claimant.player))
        return [Prize(1, point, 1.0, contest=Contest.NONE, only=claimant.only)]


class HoldTheLine(Goal):
    """Have three units wholly in one's own deployment zone and no enemy in it, but not in one's first turn."""

    _units = 3

    def told(self, claimant: Claimant) -> str:
        return "1 VP: end your turn, after the first, with 3 units wholly in your own zone and no enemy in it."

    def reward(self, claimant: Claimant) -> Dice | None:
        is_held = len(self._guards(claimant)) >= self._units and not self._intruders(claimant)
        return ONE if claimant.is_own_turn and claimant.battle.state.round > 1 and is_held else None

    def chance(self, claimant: Claimant) -> float:
        wanting = max(0, self._units - len(self._guards(claimant))) + len(self._intruders(claimant))
        return POSSIBLE**wanting * (len(claimant.units) >= self._units)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """The intruders; and three guards should stay, or come back."""
        battle, zone = claimant.battle, own_zone(claimant.battle, claimant.player)
        if self.chance(claimant) < UNLIKELY:
            return []
        centres = {each.id: battle.field.middle_of(each.models) for each in claimant.units}
        nearest = sorted(centres, key=lambda unit: math.dist(centres[unit], centre_of(zone.outline)))[: self._units]
        posts = [
            Prize(
                1 / self._units, way_in(battle, zone, centres[unit]), WELL_INSIDE / 2, None, Contest.NONE, only=(unit,)
            )
            for unit in nearest
        ]
        return [*posts, *_shared_among(self._intruders(claimant))]

    def _guards(self, claimant: Claimant) -> list[Unit]:
        battle = claimant.battle
        return [unit for unit in claimant.units if is_wholly_within(battle, unit, own_zone(battle, unit.player))]

    def _intruders(self, claimant: Claimant) -> list[Unit]:
        battle, zone = claimant.battle, own_zone(claimant.battle, claimant.player)
        return [unit for unit in battle.enemies_of(claimant.player) if is_within(battle, unit, zone)]


class AreaDenial(Goal):
    """Have no enemy near the centre of the table."""

    _tiers: Tiers = (6, ONE), (12, D3)

    def told(self, claimant: Claimant) -> str:
        return in_words(self._tiers, 'end your turn with no enemy within 6" of the centre', 'if none is within {}"')

    def reward(self, claimant: Claimant) -> Dice | None:
        cleared = max((inches for inches, _ in self._tiers if not self._near(claimant, inches)), default=0)
        return reached(self._tiers, cleared) if claimant.is_own_turn and claimant.units else None

    def chance(self, claimant: Claimant) -> float:
        return POSSIBLE ** len(self._near(claimant, self._tiers[0][0]))

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """Those who are in the inner circle, or else in the outer."""
        return _shared_among(next(filter(None, (self._near(claimant, inches) for inches, _ in self._tiers)), []))

    def _near(self, claimant: Claimant, inches: float) -> list[Unit]:
        battle, centre = claimant.battle, table_centre(claimant.battle)
        enemies = battle.enemies_of(claimant.player)
        return [unit for unit in enemies if within(distances(battle, centre, unit.models).min(), inches)]


def _shared_among(enemies: list[Unit]) -> list[Prize]:
    return [Prize(1 / len(enemies), unit=unit.id) for unit in enemies]
