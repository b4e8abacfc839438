"""The Charge phase: one unit at a time declares a charge."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.forecasts import worth
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge.charge import LONGEST_ROLL, charge
from wartable.rulesets.wh40k8.charge.charge_move import least_roll
from wartable.rulesets.wh40k8.charge.eligibility import RULE, charge_targets, why_it_stays, why_not_a_target
from wartable.rulesets.wh40k8.charge.prospects import assault, chance_of, circumstances, hindrance
from wartable.rulesets.wh40k8.fight.terms import BEGAN_ENGAGED, CHARGE_RANGE, PILE_IN_MOVE
from wartable.rulesets.wh40k8.shooting.overwatch import overwatch_harm
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.measure import within

FURTHER_TARGETS = "Multiple Charges"


@activation("wh40k8: declare a charge")
def declare_a_charge(battle: Battle40k) -> Procedure[None]:
    """The active player declares one more charge, or makes no more."""
    player = battle.state.active
    choices: list[tuple[Option, tuple[Unit, Unit] | None]] = [(Option("Declare no more charges", Intent.PASS), None)]
    for unit in battle.units_of(player):
        if battle.is_engaged(unit):
            battle.note(unit, BEGAN_ENGAGED)
        choices += [(_option(battle, unit, target), (unit, target)) for target in charge_targets(battle, unit)]
    barred = partial(_barred, battle)
    if declared := (yield from choose(choices, player=player, rule=RULE, prompt="Declare a charge", barred=barred)):
        unit, target = declared
        battle.schedule(declare_a_charge())
        yield from charge(battle, unit, [target, *(yield from _further_targets(battle, unit, target))])


def _option(battle: Battle40k, unit: Unit, target: Unit) -> Option:
    inches = battle.distance(unit, target)
    label = f'Charge {battle.name(target)} with {battle.name(unit)} ({inches:.1f}")'
    forecast = partial(_forecast, battle, unit, target)
    return Option(label, Intent.CHARGE, unit.id, target.id, inches=inches, forecast=forecast)


def _barred(battle: Battle40k, unit: int, target: int | None) -> Fault | None:
    charger = battle.units[unit]
    if fault := why_it_stays(battle, charger):
        return fault
    if target is not None:
        return why_not_a_target(battle, charger, battle.units[target])
    return None if charge_targets(battle, charger) else Fault(RULE, f'it has no target within {CHARGE_RANGE}"')


def _forecast(battle: Battle40k, unit: Unit, target: Unit) -> Forecast:
    guards, need = _way_to(battle, unit, target)
    targets, whole = [target, *guards], worth(battle, unit)
    facts = circumstances(battle, unit, targets)
    chance = 0.0 if need is None else chance_of(battle, unit, need - hindrance(battle, targets), facts)
    overwatch = min(whole, sum(overwatch_harm(battle, each, unit) for each in targets))
    inflicted, suffered = assault(battle, unit, target)
    return Forecast(chance * inflicted * (1 - overwatch / whole), min(whole, overwatch + chance * suffered))


def _way_to(battle: Battle40k, unit: Unit, target: Unit) -> tuple[list[Unit], int | None]:
    """The other units that are best made targets too, since they would bar the way; and the roll that is needed."""
    alone = least_roll(battle, unit, [target], [target], LONGEST_ROLL)
    if alone is not None and alone < battle.distance(unit, target):
        return [], alone
    berth = 2 * (ENGAGEMENT_RANGE + max(map(battle.field.radius, unit.models)))
    guards = [each for each in _others(battle, unit, target) if within(battle.distance(each, target), berth)]
    need = least_roll(battle, unit, [target, *guards], [target], (alone or LONGEST_ROLL + 1) - 1) if guards else None
    if need is None:
        return [], alone
    for guard in guards[::-1]:
        fewer = [each for each in guards if each is not guard]
        if fewer and least_roll(battle, unit, [target, *fewer], [target], need):
            guards = fewer
    return guards, need


def _others(battle: Battle40k, unit: Unit, target: Unit) -> list[Unit]:
    return [enemy for enemy in charge_targets(battle, unit) if enemy is not target]


def _further_targets(battle: Battle40k, unit: Unit, target: Unit) -> Procedure[list[Unit]]:
    """This is routine unless another enemy is near enough to the first to be brought into the same fight."""
    if not (others := _others(battle, unit, target)):
        return []
    guards, _ = _way_to(battle, unit, target)
    labels = (f'{battle.name(other)} ({battle.distance(unit, other):.1f}")' for other in others)
    decision = Pick(
        player=unit.player,
        rule=FURTHER_TARGETS,
        prompt='Add any further targets. Each may fire Overwatch, and no other enemy can be approached within 1"',
        unit=unit.id,
        routine=not any(within(battle.distance(target, other), PILE_IN_MOVE + ENGAGEMENT_RANGE) for other in others),
        options=[Option(label, Intent.CHARGE, unit.id, other.id) for label, other in zip(labels, others, strict=True)],
        least=0,
        most=len(others),
        default=tuple(others.index(guard) for guard in guards),
    )
    return [others[index] for index in (yield from ask(decision)).options]
