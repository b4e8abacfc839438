"""Gaining the four Tactical Statuses, and being rid of them."""

from collections.abc import Sequence

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Status
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import check
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.routines import own_routines, run_for_unit
from wartable.rulesets.hh3.terms import ROUTED, TACTICAL_STATUSES, Act, Fact, Quantity, Timing

REPAIR = "Repair Test"
REPAIRED_ON = 6


def statuses_of(unit: Unit) -> list[Status]:
    """A unit's Tactical Statuses."""
    return [status for status in TACTICAL_STATUSES if status.on(unit)]


def immunity(battle: Battle3e, unit: Unit, status: Status) -> str:
    """The rule that keeps every model of a unit from gaining a status; empty if some can."""
    acts = (Act.SUFFER_STATUSES, Act.ROUT) if status is ROUTED else (Act.SUFFER_STATUSES,)
    rules = [max(battle.forbids(model, act) for act in acts) for model in battle.kinds(unit)]
    return rules[0] if rules and all(rules) else ""


def afflict(battle: Battle3e, unit: Unit, status: Status, *, rule: str) -> bool:
    """Give a unit a Tactical Status, and say whether it is new. Being Routed ends the others, and keeps them off."""
    if not unit.models or status.on(unit) or ROUTED.on(unit):
        return False
    if immune := immunity(battle, unit, status):
        battle.tell(NotApplied(f"{immune} is never {status.name}", unit.id, rule=rule))
        return False
    if suffers_otherwise(battle, unit, status, rule=rule):
        return False
    for other in statuses_of(unit) if status is ROUTED else ():
        battle.lift(unit, other, rule=ROUTED.name)
    battle.give(unit, status, rule=rule)
    return True


def suffers_otherwise(battle: Battle3e, unit: Unit, status: Status, *, rule: str) -> bool:
    """Whether a unit's own rules put something else in the place of a status. If so, that follows."""
    if does := bool(own_routines(battle, unit, Timing.INSTEAD_OF_A_STATUS)):
        battle.tell(Noted(f"would be {status.name}, and pays another price", unit.id, rule=rule))
        battle.schedule(suffer_instead(unit.id))
    return does


@activation("hh3: suffer in place of a status")
def suffer_instead(battle: Battle3e, unit: int) -> Procedure[None]:
    """What a unit's own rules make of a Tactical Status."""
    return run_for_unit(battle, battle.units[unit], Timing.INSTEAD_OF_A_STATUS)


def is_at_risk(battle: Battle3e, unit: Unit, status: Status) -> bool:
    """Whether a unit must Check when something would give it a status. Vehicles never do."""
    is_spared = not unit.models or battle.is_vehicle(unit) or status.on(unit) or ROUTED.on(unit)
    return not (is_spared or immunity(battle, unit, status))


def holds_against(
    battle: Battle3e,
    unit: Unit,
    status: Status,
    *,
    why: str,
    modifier: int = 0,
    facts: Facts = NO_FACTS,
    models: Sequence[int] | None = None,
) -> Procedure[bool]:
    """Whether a unit passes the Check that avoids a status, or need make none. The status is not given."""
    if not is_at_risk(battle, unit, status):
        return True
    facts |= {Fact.AVOIDING_A_STATUS, status.name}
    return (yield from check(battle, unit, stat_for(status), why=why, modifier=modifier, facts=facts, models=models))[0]


def check_or_suffer(battle: Battle3e, unit: Unit, status: Status, *, why: str, modifier: int = 0) -> Procedure[bool]:
    """A unit gains a status unless it passes a Check. Says whether it has gained it."""
    held = yield from holds_against(battle, unit, status, why=why, modifier=modifier)
    return not held and afflict(battle, unit, status, rule=why)


@activation("hh3: statuses sub-phase")
def remove_statuses(battle: Battle3e) -> Procedure[None]:
    """Each of the active player's units on the table tries to be rid of its statuses."""
    for unit in filter(statuses_of, battle.units_of(battle.state.active)):
        if battle.allows(unit, Act.REPAIR_STATUSES):
            yield from _repair(battle, unit)
            continue
        for status in statuses_of(unit):
            facts, why = frozenset({Fact.SHEDDING_A_STATUS, status.name}), f"to end being {status.name}"
            if (yield from check(battle, unit, stat_for(status), why=why, facts=facts)).passed:
                battle.lift(unit, status, rule="Removing Statuses")


def stat_for(status: Status) -> Stat:
    """The characteristic that Checks about a status are made against."""
    return Stat.LD if status is ROUTED else Stat.CL


def _repair(battle: Battle3e, unit: Unit) -> Procedure[None]:
    need = max(2, battle.value(unit.models[0], Quantity.REPAIR_TEST, REPAIRED_ON))
    if (yield from roll(battle, unit, D6, "repair", rule=REPAIR)) >= need:
        choices = [(Option(f"No longer {status.name}", unit=unit.id), status) for status in statuses_of(unit)]
        prompt = f"Choose what {battle.name(unit)} repairs"
        status = yield from choose(choices, player=unit.player, rule=REPAIR, prompt=prompt, unit=unit.id)
        battle.lift(unit, status, rule=REPAIR)
