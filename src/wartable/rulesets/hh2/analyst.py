"""This edition's estimates, for bots and hints."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from wartable.engine.analyst import Claim, RangeBand
from wartable.engine.decisions import Forecast
from wartable.rulesets.hh2 import forecasts
from wartable.rulesets.hh2.assault import prospects
from wartable.rulesets.hh2.assault.charge_sub_phase import primary_targets
from wartable.rulesets.hh2.battle import NO_FACTS, HeresyBattle
from wartable.rulesets.hh2.ground import COVER_WITHIN
from wartable.rulesets.hh2.gunnery import firepower
from wartable.rulesets.hh2.missions.control import is_denial_unit
from wartable.rulesets.hh2.movement.moved import ON_THE_MOVE
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Act, Fact


@dataclass(frozen=True)
class HeresyAnalyst:
    """The engine's Analyst, for one battle."""

    battle: HeresyBattle

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""
        return forecasts.worth(self.battle, self.battle.units[unit])

    def claim(self, unit: int) -> Claim:
        """Whether a unit is a Scoring unit, a Denial unit or neither, once it is out of any transport."""
        battle, claimant = self.battle, self.battle.units[unit]
        if claimant.inside is None and not is_denial_unit(battle, claimant):
            return Claim.NONE
        return Claim.HOLDS if battle.allows(claimant, Act.SCORE) else Claim.DENIES

    def speed(self, unit: int) -> float:
        """The Movement of a unit's slowest model."""
        return min(self.battle.stat(model, Stat.M) for model in self.battle.kinds(self.battle.units[unit]))

    def is_held_fast(self, unit: int) -> bool:
        """Whether a rule keeps a unit from moving."""
        return bool(self.battle.forbids(self.battle.units[unit], Act.MOVE))

    def firepower(self, unit: int, target: int, *, moved: float) -> Sequence[RangeBand]:
        """The harm expected from shooting at a target in the open, after moving a share of its Movement."""
        units = self.battle.units
        facts = ON_THE_MOVE if moved > 1 / 2 else frozenset({Fact.MOVED}) if moved else NO_FACTS
        return firepower(self.battle, units[unit], units[target], facts)

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""
        return prospects.combat_forecast(self.battle, self.battle.units[unit], self.battle.units[target])

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's charge over open ground covers k inches."""
        battle, charger = self.battle, self.battle.units[unit]
        bar = battle.forbids(charger, Act.CHARGE)
        is_lasting = any(bar in battle.rules_with_grants(model) for model in battle.kinds(charger))
        return _charge_chances(None if is_lasting else prospects.charge_modifier(battle, charger))

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""
        charger = self.battle.units[unit]
        in_own_turn = charger.player == self.battle.state.active
        return in_own_turn and any(each.id == target for each in primary_targets(self.battle, charger))

    def shelter(self, piece: int) -> float:
        """The chance of the Cover Save within a piece of terrain, or of failing its Dangerous Terrain test."""
        terrain = self.battle.table.terrain[piece]
        return -1 / 6 if terrain.dangerous else (7 - COVER_WITHIN.get(terrain.kind, 7)) / 6


@cache
def _charge_chances(modifier: int | None) -> tuple[float, ...]:
    if modifier is None:
        return ()
    return tuple(prospects.charge_chance(inches, modifier) for inches in range(prospects.LONGEST_CHARGE + 1))
