"""Squadrons: units of several Vehicles."""

from dataclasses import replace

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.debris import slowed_by_debris
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.vehicles.driving import top_speed
from wartable.table.marching import Step, Steps
from wartable.table.measure import towards

_PACES = (0.25, 0.5, 0.75, 1.0)
"""The shares of their Movement with which the others try to keep up, in turn."""


def escorted(battle: HeresyBattle, lead: Step) -> Steps:
    """One Vehicle's move, and then the least by the others that keeps them in coherency; none if they cannot."""
    unit = battle.unit_of(lead.model)
    speeds = {model: float(top_speed(battle, model)) for model in unit.models if model != lead.model}
    move = slowed_by_debris(battle, unit, march(battle, unit, speeds))
    groups_now, following = move.groups_after(()), replace(move, field=move.after((lead,)))
    if following.groups_after(()) <= groups_now:
        return (lead,)
    starts = {model: battle.field.position(model).point for model, inches in speeds.items() if inches}
    for pace in _PACES if starts else ():
        goals = {model: towards(start, lead.path[-1].point, pace * speeds[model]) for model, start in starts.items()}
        steps = following.legal_part(following.in_turn(goals, 0.0, together=False))
        if following.groups_after(steps) <= groups_now:
            return lead, *steps
    return ()
