"""The Charge sub-phase: one unit at a time declares a charge."""

from collections.abc import Callable
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.state import Unit
from wartable.odds.answer import Odds
from wartable.rulesets.hh2.assault.at_terrain import charges_at_terrain
from wartable.rulesets.hh2.assault.charge import HAS_CHARGED, OVERRUN, charge
from wartable.rulesets.hh2.assault.charge_move import ChargeMove
from wartable.rulesets.hh2.assault.charge_roll import likely_charge_modifier
from wartable.rulesets.hh2.assault.locks import release_locks
from wartable.rulesets.hh2.assault.prospects import LONGEST_CHARGE, charge_chance, charge_modifier, combat_forecast
from wartable.rulesets.hh2.assault.quarry import in_reach, is_in_reach, why_out_of_reach
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.gunnery import fire_at_range
from wartable.rulesets.hh2.morale_terms import CORE_REACTION
from wartable.rulesets.hh2.odds.in_reach import charge_odds, charge_of
from wartable.rulesets.hh2.programming import closest, is_programmed
from wartable.rulesets.hh2.reactions.allotment import reactions_left
from wartable.rulesets.hh2.shooting.terms import MAY_ALSO_CHARGE, SHOT_AT, TOO_LADEN_TO_CHARGE
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Act
from wartable.rulesets.hh2.veils import range_to, veil
from wartable.table.measure import path_length

RULE = "Declare Charge"


@activation("hh2: declare a charge")
def declare_a_charge(battle: HeresyBattle) -> Procedure[None]:
    """The active player declares one more charge, or ends the sub-phase."""
    player = battle.state.active
    choices: list[tuple[Option, Callable[[], Procedure[None] | None] | None]] = []
    free, is_compelled = [], False
    for unit in battle.units_of(player):
        targets = [each for each in primary_targets(battle, unit) if not battle.is_neutral(each)]
        if targets and _must_charge(battle, unit):
            targets, is_compelled = closest(battle, unit, targets), True
        elif battle.fixtures and not _why_it_stays(battle, unit):
            free.append(unit)
        choices += [(_option(battle, unit, target), partial(_charge, battle, unit, target)) for target in targets]
    if not is_compelled:
        choices.insert(0, (Option("Declare no more charges", Intent.PASS), None))
    choices += charges_at_terrain(battle, free, RULE, _follows_its_fire)
    barred = partial(_barred, battle)
    declared = yield from choose(choices, player=player, rule=RULE, prompt="Declare a charge", barred=barred)
    if declared is None:
        _remove_the_overrun(battle)
        return
    battle.schedule(declare_a_charge())
    yield from declared() or ()


def _charge(battle: HeresyBattle, unit: Unit, primary: Unit) -> Procedure[None]:
    yield from charge(battle, unit, [primary, *(yield from _choose_secondary_targets(battle, unit, primary))])


def primary_targets(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The units that a unit may declare a charge against.

    One that has shot may charge only what it shot at, or the passengers of a Transport that it has destroyed.
    """
    if _why_it_stays(battle, unit):
        return []
    return [enemy for enemy in in_reach(battle, unit) if _follows_its_fire(unit, enemy)]


def may_charge(battle: HeresyBattle, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit is one of those."""
    is_a_target = battle.on_table(enemy) and battle.are_enemies(unit.player, enemy.player)
    if not is_a_target or _why_it_stays(battle, unit):
        return False
    return _follows_its_fire(unit, enemy) and is_in_reach(battle, unit, enemy)


def _follows_its_fire(unit: Unit, enemy: Unit) -> bool:
    return SHOT_AT.of(unit) in (None, enemy.id) or MAY_ALSO_CHARGE.about(enemy.id).on(unit)


def _why_it_stays(battle: HeresyBattle, unit: Unit) -> Fault | None:
    if not battle.on_table(unit):
        return Fault(RULE, "it is not on the table")
    if HAS_CHARGED.on(unit):
        return Fault(RULE, "it has already declared a charge")
    if TOO_LADEN_TO_CHARGE.on(unit):
        return Fault(RULE, "it has fired a weapon that forbids a charge")
    if rule := battle.forbids(unit, Act.CHARGE):
        return Fault(rule, "it may not charge")
    return Fault(RULE, "it cannot move, or cannot fight") if charge_modifier(battle, unit) is None else None


def _barred(battle: HeresyBattle, unit: int, target: int | None) -> Fault | None:
    charger = battle.units[unit]
    if fault := _why_it_stays(battle, charger):
        return fault
    targets = primary_targets(battle, charger)
    if target is None:
        return None if targets else Fault(RULE, f'it has no target in sight within {LONGEST_CHARGE}"')
    enemy = battle.units[target]
    if enemy not in in_reach(battle, charger):
        return Fault(RULE, why_out_of_reach(battle, charger, enemy))
    if enemy not in targets:
        return Fault(RULE, "it may charge only the unit that it shot at")
    if _must_charge(battle, charger) and enemy not in closest(battle, charger, targets):
        return Fault(RULE, "it must charge the closest enemy")
    return None


def _must_charge(battle: HeresyBattle, unit: Unit) -> bool:
    return is_programmed(battle, unit) or bool(battle.allows(unit, AssaultAct.CHARGE_THE_CLOSEST))


def _option(battle: HeresyBattle, unit: Unit, target: Unit) -> Option:
    inches = range_to(battle, unit, target)
    label = f'Charge {battle.name(target)} with {battle.name(unit)} ({inches:.1f}")'
    forecast, odds = partial(_forecast, battle, unit, target), partial(_odds, battle, unit, target)
    return Option(label, Intent.CHARGE, unit.id, target.id, inches=inches, forecast=forecast, odds=odds)


def _needed(battle: HeresyBattle, unit: Unit, target: Unit) -> tuple[float, int | None]:
    """How far the nearest model must go, and what is added to the roll; None if it has no way there."""
    shortest = ChargeMove(battle, unit, [target], LONGEST_CHARGE).initial_charger
    if not shortest:
        return range_to(battle, unit, target), None
    return path_length(shortest.path) + veil(battle, target), likely_charge_modifier(battle, unit, target)


def _odds(battle: HeresyBattle, unit: Unit, target: Unit) -> Odds:
    return charge_odds(battle, unit, target, charge_of(*_needed(battle, unit, target)))


def _forecast(battle: HeresyBattle, unit: Unit, target: Unit) -> Forecast:
    inches, modifier = _needed(battle, unit, target)
    chance = 0 if modifier is None else charge_chance(inches, modifier)
    inflicted, suffered = combat_forecast(battle, unit, target)
    if FALLING_BACK.on(target):
        inflicted = (inflicted + worth(battle, target)) / 2
    if LOCKED.on(target):
        suffered /= 2
    can_react = reactions_left(battle, target.player) and not any(
        battle.forbids(target, act) for act in (Act.REACT, CORE_REACTION)
    )
    overwatch = fire_at_range(battle, target, unit, battle.distance(unit, target), frozenset()) if can_react else 0.0
    return Forecast(chance * inflicted, chance * suffered + overwatch)


def _choose_secondary_targets(battle: HeresyBattle, unit: Unit, primary: Unit) -> Procedure[list[Unit]]:
    others = [enemy for enemy in in_reach(battle, unit) if enemy is not primary]
    if not others:
        return []
    decision = Pick(
        player=unit.player,
        rule="Primary and Secondary Targets",
        prompt="Add any Secondary Targets, which makes the charge Disordered",
        unit=unit.id,
        routine=True,
        options=[Option(battle.name(other), Intent.CHARGE, unit.id, other.id) for other in others],
        least=0,
        most=len(others),
        default=(),
    )
    return [others[index] for index in (yield from ask(decision)).options]


def _remove_the_overrun(battle: HeresyBattle) -> None:
    for unit in battle.units:
        if OVERRUN.on(unit) and unit.models:
            destroy(battle, unit, rule="Regrouping when Assaulted")
    release_locks(battle)
