"""Overwatch and Hold the Line, the Reactions to being charged."""

from collections.abc import Sequence
from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.prospects import blows_struck
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.reactions.allotment import Reaction, offer_reaction, with_advanced
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.terms import Act, Fact, Timing

OVERWATCH = "Overwatch"
HOLD_THE_LINE = "Hold the Line"
HOLDING = Note("holding the line against", Lasts.PHASE)
"""The charger that a unit has braced for. If that charge fails, the note stays, and disorders every later one."""


def react_to_charge(battle: HeresyBattle, charger: Unit, targets: Sequence[Unit]) -> Procedure[None]:
    """Offer a Reaction to the targets of a charge that has been rolled for, before any model moves."""
    yield from offer_reaction(
        battle,
        charger,
        targets,
        with_advanced(
            battle,
            Timing.CHARGED,
            charger,
            lambda unit: _overwatch(battle, unit, charger) + _hold_the_line(battle, unit, charger),
        ),
    )


def _overwatch(battle: HeresyBattle, unit: Unit, charger: Unit) -> list[Reaction]:
    def shoot() -> Procedure[None]:
        attack = ShootingAttack(battle, unit, charger, Occasion.OVERWATCH)
        attack.declare()
        yield from attack.fire()
        yield from attack.conclude()

    def forecast() -> Forecast:
        return Forecast(aimed_fire(battle, unit, charger, stationary=True))

    if not can_shoot_back(battle, unit, charger, Occasion.OVERWATCH):
        return []
    label = f"{OVERWATCH} with {battle.name(unit)}"
    odds = partial(shooting_odds, battle, unit, charger, Occasion.OVERWATCH)
    option = Option(label, Intent.SHOOT, unit.id, charger.id, forecast=forecast, odds=odds)
    return [Reaction(OVERWATCH, option, shoot)]


def _hold_the_line(battle: HeresyBattle, unit: Unit, charger: Unit) -> list[Reaction]:
    def hold() -> Procedure[None]:
        if (yield from hold_or_fall_back(battle, unit, why=HOLD_THE_LINE)):
            battle.note(unit, HOLDING, charger.id)

    def forecast() -> Forecast:
        against, _ = leadership(battle, unit, frozenset({Fact.MORALE_CHECK}))
        holds = sum(chance for total, chance in Dice(2).chances() if total <= against)
        if battle.allows(unit, Act.PASS_MORALE_CHECKS):
            holds = 1.0
        blows = partial(blows_struck, battle, charger, unit)
        blunted = blows(charging=True) - blows(charging=False)
        return Forecast(suffered=(1 - holds) * worth(battle, unit) / 2 - holds * blunted)

    if is_vehicle(battle, unit):  # it takes no Morale checks
        return []
    option = Option(f"{HOLD_THE_LINE} with {battle.name(unit)}", Intent.PROTECT, unit.id, charger.id, forecast=forecast)
    return [Reaction(HOLD_THE_LINE, option, hold)]
