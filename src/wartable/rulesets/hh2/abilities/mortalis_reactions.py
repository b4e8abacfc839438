"""Suppress, Displace and Brace, the Reactions of a Zone Mortalis."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar

from msgspec.structs import replace

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.state import Mark, Unit
from wartable.rulesets.hh2.abilities.legions.once_a_battle import for_now
from wartable.rulesets.hh2.abilities.legions.slipping_away import is_mobile, ways_from
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.prospects import charge_chance, charge_modifier, combat_forecast
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound, worth
from wartable.rulesets.hh2.gunnery import aimed_fire, fire_at_range
from wartable.rulesets.hh2.leadership import chance_to_pass
from wartable.rulesets.hh2.morale import morale_check, stands_despite_failing
from wartable.rulesets.hh2.morale_terms import BRACED, DISPLACE, SUPPRESSING
from wartable.rulesets.hh2.movement.fall_back import recoil
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.movement.terms import BEFORE_A_REACTION_MOVE
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh2.reactions.moving import REACH, reaction_move
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back, shoot_in_reaction
from wartable.rulesets.hh2.routines import own_routines, run_routines
from wartable.rulesets.hh2.shooting.field_of_fire import has_in_range
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.terms import Fact
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.sight import can_see

_LOST_WHEN_PINNED = 0.3
"""A guess at the share of its worth that a unit would have earned in the turn for which it is Pinned."""
_LOST_WHEN_BEATEN = 0.4
"""The same, for what a unit that loses a combat goes on to lose by breaking."""
_LOST_WITH_THE_GROUND = 0.05
_USUAL_RECOIL = 3.5


@advanced_reaction(SUPPRESSING.name)
def _suppress(battle: HeresyBattle, unit: Unit, mover: Unit) -> list[Reaction]:
    def shoot() -> Procedure[None]:
        with for_now(battle, unit, SUPPRESSING):
            yield from shoot_in_reaction(battle, unit, mover)

    def forecast() -> Forecast:
        harm = aimed_fire(supposed, firer, mover, stationary=True)
        wounds_it = 1 - math.exp(-harm / points_a_wound(battle, mover))
        pins_it = wounds_it * (1 - chance_to_pass(battle, mover, Fact.PINNING_TEST))
        return Forecast(harm + pins_it * _LOST_WHEN_PINNED * worth(battle, mover))

    if not has_in_range(battle, unit, mover, REACH):
        return []
    supposed, firer = _supposing(battle, unit, SUPPRESSING)
    if not can_shoot_back(supposed, firer, mover):
        return []
    label, odds = (
        f"{SUPPRESSING.name} with {battle.name(unit)}",
        partial(shooting_odds, supposed, firer, mover, Occasion.REACTION),
    )
    return [
        Reaction(SUPPRESSING.name, Option(label, Intent.SHOOT, unit.id, mover.id, forecast=forecast, odds=odds), shoot)
    ]


def _supposing(battle: HeresyBattle, unit: Unit, status: Status) -> tuple[HeresyBattle, Unit]:
    """A battle that is only to be read, and a unit in it, as they would be if the unit had a status."""
    marked = replace(unit, statuses=unit.statuses | {status.name: Mark(status.lasts, battle.state.turn)})
    return battle.with_units(marked), marked


@dataclass(frozen=True, kw_only=True)
class _Displacement(FreeMove):
    """Its suggestion is the move that escapes most of one enemy's fire."""

    firer: Unit
    routine: ClassVar[bool] = True

    def default(self) -> Steps:
        return self._best[1]

    @property
    def share_escaped(self) -> float:
        """How much of the enemy's fire the suggested move avoids."""
        return self._best[0]

    @cached_property
    def _best(self) -> tuple[float, Steps]:
        best: tuple[float, Steps] = 0.0, ()
        before = self._exposure(self.battle.field)
        for goal in ways_from(self.battle, self.unit, self.firer) if before else ():
            steps = self.toward(goal, 0.0)
            if (escaped := 1 - self._exposure(self.ways[0].after(steps)) / before) > best[0]:
                best = escaped, steps
            if escaped == 1:
                break
        return best

    def _exposure(self, field: Battlefield) -> float:
        battle, firer, models = self.battle, self.firer, self.unit.models
        return sum(
            fire_at_range(battle, firer, self.unit, field.distance([model], models), movement_facts(battle, model))
            for model in firer.models
            if can_see(field, [model], models)
        )


@advanced_reaction(DISPLACE)
def _displace(battle: HeresyBattle, unit: Unit, firer: Unit) -> list[Reaction]:
    def planned() -> _Displacement:
        return _Displacement(battle, unit, DISPLACE, dict.fromkeys(unit.models, float(inches)), firer=firer)

    def displace() -> Procedure[None]:
        yield from run_routines(battle, unit, own_routines(battle, unit, BEFORE_A_REACTION_MOVE))
        if (yield from planned().make()) and unit.models and not can_see(battle.field, firer.models, unit.models):
            battle.tell(Noted("has lost sight of its target, and may choose no other", firer.id, rule=DISPLACE))

    def forecast() -> Forecast:
        return Forecast(suffered=-planned().share_escaped * aimed_fire(battle, firer, unit))

    inches = reaction_move(battle, unit)
    if not inches or is_vehicle(battle, unit) or not is_mobile(battle, unit):
        return []
    option = Option(
        f"{DISPLACE} with {battle.name(unit)}", Intent.PROTECT, unit.id, firer.id, inches=inches, forecast=forecast
    )
    return [Reaction(DISPLACE, option, displace)]


@advanced_reaction(BRACED.name)
def _brace(battle: HeresyBattle, unit: Unit, charger: Unit) -> list[Reaction]:
    def brace() -> Procedure[None]:
        if (yield from morale_check(battle, unit, why=BRACED.name)):
            battle.give(unit, BRACED)
        elif not (yield from stands_despite_failing(battle, unit)):
            yield from recoil(battle, unit, charger, rule=BRACED.name)

    def forecast() -> Forecast:
        holds = chance_to_pass(battle, unit, Fact.MORALE_CHECK)
        apart, modifier = battle.distance(charger, unit), charge_modifier(battle, charger) or 0
        arrives, still_arrives = (charge_chance(apart + more, modifier) for more in (0.0, _USUAL_RECOIL))
        taken, dealt = combat_forecast(battle, charger, unit)
        loses = taken / (taken + dealt) if taken and holds < 1 else 0.0
        steadied = arrives * loses * _LOST_WHEN_BEATEN * worth(battle, unit)
        evaded = (arrives - still_arrives) * (taken - dealt) - _LOST_WITH_THE_GROUND * worth(battle, unit)
        return Forecast(suffered=-holds * steadied - (1 - holds) * evaded)

    if is_vehicle(battle, unit):
        return []
    option = Option(f"{BRACED.name} with {battle.name(unit)}", Intent.PROTECT, unit.id, charger.id, forecast=forecast)
    return [Reaction(BRACED.name, option, brace)]
