"""This edition's estimates, for bots and hints."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import ClassVar

from wartable.engine.analyst import Aspect, Bearing, Claim, Customs, Footing, Hold, Purse, RangeBand, Readiness
from wartable.engine.decisions import Forecast, Intent
from wartable.engine.effects_battle import NO_FACTS
from wartable.odds.memory import remembered
from wartable.rulesets.hh2 import forecasts
from wartable.rulesets.hh2.assault import prospects
from wartable.rulesets.hh2.assault.charge_sub_phase import may_charge
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.ground import COVER_WITHIN
from wartable.rulesets.hh2.gunnery import firepower
from wartable.rulesets.hh2.missions.control import is_denial_unit
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.mortalis.doors import has_access, is_open
from wartable.rulesets.hh2.mortalis.missions.costs import purse_of
from wartable.rulesets.hh2.mortalis.passage import fits_standard_doors
from wartable.rulesets.hh2.movement.moved import ON_THE_MOVE
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.parade import SHOOTING, STRIKING, STRUCK, ranks
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import reactions_left
from wartable.rulesets.hh2.readiness import readiness
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.terms import Act, Fact
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import Carriage
from wartable.rulesets.hh2.vehicles.transports import may_carry
from wartable.table.terrain import Kind, Table

_ACTS = {Intent.MOVE: Act.MOVE, Intent.SHOOT: Act.SHOOT, Intent.CHARGE: Act.CHARGE}
_FACINGS = {Aspect.FRONT: Stat.FRONT, Aspect.SIDE: Stat.SIDE, Aspect.REAR: Stat.REAR}
_ORDINARY = Bearing()
_MISHAP = 1 / 6
_BOGGED_DOWN = 0.5
"""The share of its worth that a Vehicle is guessed to lose by failing a Dangerous Terrain test."""
_MINED, _MINED_VEHICLE = 0.18, 0.06
"""The same for ending a turn within the pull of a Grav-mine."""


@dataclass(frozen=True)
class HeresyAnalyst:
    """The engine's Analyst, for one battle."""

    battle: HeresyBattle
    customs: ClassVar[Customs] = Customs()

    def overtime(self) -> float:
        """The chance of the next roll for the battle's length."""
        return mission_of(self.battle).length.overtime(self.battle)

    def bearing(self, unit: int) -> Bearing:  # noqa: ARG002
        """No unit is set apart: characters join squads."""
        return _ORDINARY

    def support(self, unit: int, friend: int) -> Sequence[RangeBand]:  # noqa: ARG002
        """Auras are overlooked."""
        return ()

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
        return min([self.battle.stat(model, Stat.M) for model in self.battle.kinds(self.battle.units[unit])])

    def is_barred(self, unit: int, intent: Intent) -> bool:
        """Whether a rule keeps a unit from moving, shooting or charging."""
        return bool(self.battle.forbids(self.battle.units[unit], _ACTS[intent]))

    def readiness(self, unit: int) -> Readiness:
        """A unit's Wounds and Morale, and the phases in which it has yet to act."""
        return readiness(self.battle, self.battle.units[unit])

    def likeness(self, unit: int) -> Hashable:
        """All that the estimates of attacks read of a unit, as one object."""
        battle, subject = self.battle, self.battle.units[unit]
        parts = [
            (rank.likeness, rank.number, battle.name(battle.own_unit(rank.model)))
            for part in (SHOOTING, STRIKING, STRUCK)
            for rank in ranks(battle, subject, part)
        ]
        arms = [
            tuple((gun.slot, gun.weapon.modes) for gun in guns_of(battle, model)) for model in battle.kinds(subject)
        ]
        is_fearless = bool(battle.allows(subject, Act.PASS_MORALE_CHECKS, forecasts.IN_GENERAL))
        price = forecasts.points_a_wound(battle, subject)
        return remembered((*parts, *arms, is_fearless, price, self.worth(unit)), object)

    def reactions(self, player: int) -> int:
        """What is left of a player's Reaction Allotment."""
        return reactions_left(self.battle, player)

    def hold(self, unit: int) -> Hold | None:
        """A Transport unloads after half its Movement. A Building is fought from."""
        battle, model = self.battle, self.battle.units[unit].models[0]
        if not battle.profiles[model].capacity:
            return None
        lets_charge = bool(battle.allows(model, Carriage.LAUNCH_A_CHARGE))
        return Hold(self.speed(unit) / 2, lets_charge, is_building(battle, model))

    def may_board(self, unit: int, carrier: int) -> bool:
        """Whether some model of a Transport unit could take all of a unit."""
        units = self.battle.units
        return any(may_carry(self.battle, model, units[unit]) for model in units[carrier].models)

    def firepower(self, unit: int, target: int, *, moved: float, aspect: Aspect = Aspect.FRONT) -> Sequence[RangeBand]:
        """The harm expected from shooting at a target in the open, after moving a share of its Movement."""
        units = self.battle.units
        facts = ON_THE_MOVE if moved > 1 / 2 else frozenset({Fact.MOVED}) if moved else NO_FACTS
        return firepower(self.battle, units[unit], units[target], facts, _FACINGS[aspect])

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""
        return prospects.combat_forecast(self.battle, self.battle.units[unit], self.battle.units[target])

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's charge over open ground covers k inches."""
        battle, charger = self.battle, self.battle.units[unit]
        bar = battle.forbids(charger, Act.CHARGE)
        is_lasting = bar and any(bar in battle.rules_with_grants(model) for model in battle.kinds(charger))
        return _charge_chances(None if is_lasting else prospects.charge_modifier(battle, charger))

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""
        charger = self.battle.units[unit]
        in_own_turn = charger.player == self.battle.state.active
        return in_own_turn and may_charge(self.battle, charger, self.battle.units[target])

    def footing(self, unit: int) -> Sequence[Footing]:
        """The Cover Save within each piece of terrain, and the cost of any Dangerous Terrain test."""
        battle, mover = self.battle, self.battle.units[unit]
        if battle.in_a_zone_mortalis:
            return _footing(battle.table, battle.deck.hazards, _MISHAP, takes_cover=True)
        is_vehicle = is_armoured(battle, mover.models[0])
        tested = (
            battle.ground.difficult if battle.allows(mover, Act.RISK_DIFFICULT_TERRAIN) else battle.ground.dangerous
        )
        cost = 0.0 if battle.allows(mover, Going.PASS_DANGEROUS_TESTS) else _BOGGED_DOWN if is_vehicle else 1.0
        mined = _MINED_VEHICLE if is_vehicle else _MINED
        return _footing(battle.table, tested, _MISHAP * cost, mined, takes_cover=not is_vehicle)

    def barriers(self, unit: int) -> Sequence[int]:
        """The walls and machinery of a Zone Mortalis, and the doors that a unit cannot open or is too big for."""
        battle, walker = self.battle, self.battle.units[unit]
        fits = all(fits_standard_doors(battle, model) for model in battle.kinds(walker))
        locked = (
            at for at in battle.ground.doors if not (is_open(battle, at) or has_access(battle, walker.player, at))
        )
        solid = *battle.ground.walls, *battle.ground.impassable, *battle.deck.obstacles
        return *solid, *locked, *(() if fits else battle.deck.standard_doors)

    def purse(self, player: int) -> Purse | None:
        """In a Zone Mortalis, a player's Reinforcement Points."""
        return purse_of(self.battle, player) if self.battle.in_a_zone_mortalis else None


@lru_cache(maxsize=64)
def _footing(
    table: Table, tested: tuple[int, ...], hazard: float, mined: float = 0.0, *, takes_cover: bool
) -> tuple[Footing, ...]:
    return tuple(
        Footing(
            takes_cover * (7 - COVER_WITHIN.get(piece.kind, 7)) / 6,
            hazard * (at in tested),
            mined * (piece.kind is Kind.GRAV_MINE),
        )
        for at, piece in enumerate(table.terrain)
    )


@cache
def _charge_chances(modifier: int | None) -> tuple[float, ...]:
    if modifier is None:
        return ()
    return tuple(prospects.charge_chance(inches, modifier) for inches in range(prospects.LONGEST_CHARGE + 1))
