"""The Charge sub-phase: one unit at a time declares a charge."""

from functools import partial

from wartable.effects.attack import FACES
from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.odds.answer import Charge, Odds
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault import charge_range
from wartable.rulesets.hh3.assault.charge import CHARGE_MOVE, charge
from wartable.rulesets.hh3.assault.charge_range import (
    LONGEST_CHARGE,
    charge_chances,
    charge_distance,
    charge_modifier,
    charge_targets,
    head_start,
    roll_chance,
)
from wartable.rulesets.hh3.assault.closing_in import Onset
from wartable.rulesets.hh3.assault.combats import release_locks
from wartable.rulesets.hh3.assault.prospects import assault_forecast
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, nerve
from wartable.rulesets.hh3.forecasts import worth
from wartable.rulesets.hh3.odds.in_battle import charge_odds
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.reactions.allotment import may_react, reactions_left
from wartable.rulesets.hh3.shooting.manner import OVERWATCH, VOLLEY
from wartable.rulesets.hh3.shooting.prospects import expected_harm
from wartable.rulesets.hh3.sight import gap_in_sight
from wartable.rulesets.hh3.terms import Act
from wartable.table.measure import path_length, within

_COST_OF_A_STUN = 0.15
"""The share of its worth that a unit is guessed to lose by being Stunned."""


@activation("hh3: declare a charge")
def declare_a_charge(battle: Battle3e) -> Procedure[None]:
    """The active player declares one more charge, or ends the sub-phase."""
    release_locks(battle)
    player = battle.state.active
    choices: list[tuple[Option, tuple[Unit, Unit] | None]] = [(Option("Declare no more charges", Intent.PASS), None)]
    for unit in battle.units_of(player):
        choices += [(_option(battle, unit, target), (unit, target)) for target in charge_targets(battle, unit)]
    rule, barred = charge_range.RULE, partial(_barred, battle)
    if declared := (yield from choose(choices, player=player, rule=rule, prompt="Declare a charge", barred=barred)):
        battle.schedule(declare_a_charge())
        yield from charge(battle, *declared)


def _barred(battle: Battle3e, unit: int, target: int | None) -> Fault | None:
    charger = battle.units[unit]
    if fault := charge_range.why_it_stays(battle, charger):
        return fault
    if target is not None:
        return charge_range.why_out_of_reach(battle, charger, battle.units[target])
    reason = f'it has no target in sight within {LONGEST_CHARGE}"'
    return None if charge_targets(battle, charger) else Fault(charge_range.RULE, reason)


def _option(battle: Battle3e, unit: Unit, target: Unit) -> Option:
    inches = gap_in_sight(battle, unit, target)
    label = f'Charge {battle.name(target)} with {battle.name(unit)} ({inches:.1f}")'
    forecast, odds = partial(_forecast, battle, unit, target), partial(_odds, battle, unit, target, inches)
    return Option(label, Intent.CHARGE, unit.id, target.id, inches=inches, forecast=forecast, odds=odds)


def _odds(battle: Battle3e, unit: Unit, target: Unit, inches: float) -> Odds:
    chance = roll_chance(_left_to_roll(battle, unit, target), charge_modifier(battle, unit, target))
    return charge_odds(
        battle, unit, target, Charge(inches=inches, chance=chance, by_inches=charge_chances(battle, unit))
    )


def _left_to_roll(battle: Battle3e, unit: Unit, target: Unit) -> float:
    """The inches of the shortest way into contact that the Set-up Move leaves; infinite if there is none."""
    start = head_start(battle, unit)
    furthest = start + charge_distance(max(FACES), charge_modifier(battle, unit, target))
    if within(battle.distance(unit, target), furthest):
        onset = Onset(battle, unit, target, dict.fromkeys(unit.models, furthest), CHARGE_MOVE, may_brush=True)
        if onset.first_contact:
            return path_length(onset.first_contact.path) - start
    return float("inf")


def _forecast(battle: Battle3e, unit: Unit, target: Unit) -> Forecast:
    inches = _left_to_roll(battle, unit, target)
    chance = roll_chance(inches, charge_modifier(battle, unit, target))
    inflicted, suffered = assault_forecast(battle, unit, target) if chance else Forecast()
    if LOCKED.on(target):
        suffered /= 2
    fire = Forecast() if LOCKED.on(target) or within(inches, 0) else _volleys(battle, unit, target)
    stunned = (1 - chance) * (1 - chance_to_pass(nerve(battle, unit, Stat.CL).value))
    shaken = stunned * _COST_OF_A_STUN * worth(battle, unit)
    return Forecast(chance * inflicted + fire.inflicted, chance * suffered + fire.suffered + shaken)


def _volleys(battle: Battle3e, unit: Unit, target: Unit) -> Forecast:
    ours = 0.0 if battle.forbids(unit, Act.CHARGE_IN_ORDER) else expected_harm(battle, unit, target, VOLLEY)
    is_watching = reactions_left(battle, target.player) and may_react(battle, target, unit)
    return Forecast(ours, expected_harm(battle, target, unit, OVERWATCH if is_watching else VOLLEY))
