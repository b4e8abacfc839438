"""This edition's registry of the procedures that special rules hook on timing points."""

from wartable.rulesets.heresy.routines import Action, Routines, own_routines, triggered
from wartable.rulesets.hh3.battle import Battle3e

_ROUTINES = Routines[Battle3e]()
routine, action = _ROUTINES.routine, _ROUTINES.action
run_routines, run_for_unit, run_for_every_unit = _ROUTINES.run, _ROUTINES.run_for_unit, _ROUTINES.run_for_every_unit
own_actions, actions_named = _ROUTINES.own_actions, _ROUTINES.actions_named

__all__ = [
    "Action",
    "action",
    "actions_named",
    "own_actions",
    "own_routines",
    "routine",
    "run_for_every_unit",
    "run_for_unit",
    "run_routines",
    "triggered",
]
