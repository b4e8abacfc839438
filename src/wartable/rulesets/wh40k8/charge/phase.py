"""The Charge phase: one unit at a time declares a charge."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge import forecasts
from wartable.rulesets.wh40k8.charge.approach import way_to
from wartable.rulesets.wh40k8.charge.charge import charge
from wartable.rulesets.wh40k8.charge.eligibility import RULE, charge_targets, why_it_stays, why_not_a_target
from wartable.rulesets.wh40k8.fight.terms import BEGAN_ENGAGED, CHARGE_RANGE, PILE_IN_MOVE
from wartable.rulesets.wh40k8.missions.mission import mission_of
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
        yield from mission_of(battle).after_move(battle, unit)


def _option(battle: Battle40k, unit: Unit, target: Unit) -> Option:
    inches = battle.distance(unit, target)
    label = f'Charge {battle.name(target)} with {battle.name(unit)} ({inches:.1f}")'
    forecast, odds = partial(forecasts.forecast, battle, unit, target), partial(forecasts.odds, battle, unit, target)
    return Option(label, Intent.CHARGE, unit.id, target.id, inches=inches, forecast=forecast, odds=odds)


def _barred(battle: Battle40k, unit: int, target: int | None) -> Fault | None:
    charger = battle.units[unit]
    if fault := why_it_stays(battle, charger):
        return fault
    if target is not None:
        return why_not_a_target(battle, charger, battle.units[target])
    return None if charge_targets(battle, charger) else Fault(RULE, f'it has no target within {CHARGE_RANGE}"')


def _further_targets(battle: Battle40k, unit: Unit, target: Unit) -> Procedure[list[Unit]]:
    """This is routine unless another enemy is near enough to the first to be brought into the same fight."""
    others = [enemy for enemy in charge_targets(battle, unit) if enemy is not target]
    if not others:
        return []
    guards, _ = way_to(battle, unit, target)
    labels = (f'{battle.name(other)} ({battle.distance(unit, other):.1f}")' for other in others)
    decision = Pick(
        player=unit.player,
        rule=FURTHER_TARGETS,
        prompt=f"Charge any others as well as {battle.name(target)}? Each may fire Overwatch",
        unit=unit.id,
        routine=not any(within(battle.distance(target, other), PILE_IN_MOVE + ENGAGEMENT_RANGE) for other in others),
        options=[Option(label, Intent.CHARGE, unit.id, other.id) for label, other in zip(labels, others, strict=True)],
        least=0,
        most=len(others),
        default=tuple(others.index(guard) for guard in guards),
    )
    return [others[index] for index in (yield from ask(decision)).options]
