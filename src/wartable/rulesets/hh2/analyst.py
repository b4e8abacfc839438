"""This edition's estimates, for bots and hints."""

from dataclasses import dataclass

from wartable.engine.analyst import Claim
from wartable.engine.decisions import Forecast
from wartable.rulesets.hh2 import forecasts
from wartable.rulesets.hh2.assault import prospects
from wartable.rulesets.hh2.battle import NO_FACTS, HeresyBattle
from wartable.rulesets.hh2.ground import COVER_WITHIN
from wartable.rulesets.hh2.gunnery import fire_at_range
from wartable.rulesets.hh2.missions.control import is_denial_unit, is_scoring_unit
from wartable.rulesets.hh2.movement.moved import ON_THE_MOVE
from wartable.rulesets.hh2.profiles import Stat


@dataclass(frozen=True)
class HeresyAnalyst:
    """The engine's Analyst, for one battle."""

    battle: HeresyBattle

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""
        return forecasts.worth(self.battle, self.battle.units[unit])

    def claim(self, unit: int) -> Claim:
        """Whether a unit is a Scoring unit, a Denial unit or neither."""
        if is_scoring_unit(self.battle, self.battle.units[unit]):
            return Claim.HOLDS
        return Claim.DENIES if is_denial_unit(self.battle, self.battle.units[unit]) else Claim.NONE

    def speed(self, unit: int) -> float:
        """The Movement of a unit's slowest model."""
        return min(self.battle.stat(model, Stat.M) for model in self.battle.kinds(self.battle.units[unit]))

    def firepower(self, unit: int, target: int, inches: float, *, moved: bool) -> float:
        """The harm expected from a unit's shooting at a target in the open, so far away."""
        units = self.battle.units
        return fire_at_range(self.battle, units[unit], units[target], inches, ON_THE_MOVE if moved else NO_FACTS)

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""
        return prospects.combat_forecast(self.battle, self.battle.units[unit], self.battle.units[target])

    def charge_chance(self, unit: int, inches: float) -> float:
        """The probability that a unit's charge over open ground covers a distance."""
        modifier = prospects.charge_modifier(self.battle, self.battle.units[unit])
        return 0.0 if modifier is None else prospects.charge_chance(inches, modifier)

    def shelter(self, piece: int) -> float:
        """The chance of the Cover Save within a piece of terrain, or of failing its Dangerous Terrain test."""
        terrain = self.battle.setup.table.terrain[piece]
        return -1 / 6 if terrain.dangerous else (7 - COVER_WITHIN.get(terrain.kind, 7)) / 6
