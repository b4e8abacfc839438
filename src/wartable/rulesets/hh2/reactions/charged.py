"""Overwatch and Hold the Line, the Reactions to being charged."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.prospects import blows_struck
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.leadership import chance_to_pass
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.morale_terms import CHARGE_DECLARED
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.reactions.allotment import REACTIONS_MADE, Reaction, offer_reaction, with_advanced
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back
from wartable.rulesets.hh2.routines import own_routines
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.terms import Fact, Timing

OVERWATCH = "Overwatch"
HOLD_THE_LINE = "Hold the Line"
HOLDING = Note("holding the line against", Lasts.PHASE)
"""The charger that a unit has braced for. If that charge fails, the note stays, and disorders every later one."""


def react_to_declaration(battle: HeresyBattle, charger: Unit, targets: Sequence[Unit]) -> Procedure[bool]:
    """Offer the targets of a charge any Reaction that comes before its roll. Returns whether one was made."""
    ready = [unit for unit in targets if own_routines(battle, unit, CHARGE_DECLARED) and not REACTIONS_MADE.on(unit)]
    if ready:
        yield from offer_reaction(battle, charger, ready, with_advanced(battle, CHARGE_DECLARED, charger, lambda _: []))
    return any(map(REACTIONS_MADE.on, ready))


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
        holds = chance_to_pass(battle, unit, Fact.MORALE_CHECK)
        blows = partial(blows_struck, battle, charger, unit)
        blunted = blows(charging=True) - blows(charging=False)
        return Forecast(suffered=(1 - holds) * worth(battle, unit) / 2 - holds * blunted)

    if is_vehicle(battle, unit):  # it takes no Morale checks
        return []
    option = Option(f"{HOLD_THE_LINE} with {battle.name(unit)}", Intent.PROTECT, unit.id, charger.id, forecast=forecast)
    return [Reaction(HOLD_THE_LINE, option, hold)]
