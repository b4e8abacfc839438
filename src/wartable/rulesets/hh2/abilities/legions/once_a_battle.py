"""What every Legion's Advanced Reaction shares: it is for units wholly of the Legion, and is made once a battle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh2.special_rules.legions.advanced_reactions import RIPOSTES
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte

SPENT = Note("has made its Advanced Reaction", Lasts.BATTLE)
"""On a player, about the Reaction."""
_LEGIONS = {name: legion for legion, (_, name) in RIPOSTES.items()}

_Step: TypeAlias = Callable[[], Procedure[None] | None]


class Plan(NamedTuple):
    """How a unit would make its Legion's Reaction now."""

    intent: Intent
    forecast: Callable[[], Forecast]
    at_once: _Step
    afterwards: _Step | None = None
    inches: float = 0.0


_Planner: TypeAlias = Callable[[HeresyBattle, Unit, Unit], Plan | None]


def riposte(name: Riposte) -> Callable[[_Planner], _Planner]:
    """Register how a unit would make a Legion's Reaction to an enemy; None if it cannot."""

    def register(planner: _Planner) -> _Planner:
        advanced_reaction(name)(lambda battle, unit, enemy: _offer(battle, unit, enemy, name, planner))
        return planner

    return register


@contextmanager
def for_now(battle: HeresyBattle, unit: Unit, status: Status) -> Iterator[None]:
    """A unit has a status for the length of a procedure."""
    battle.give(unit, status)
    yield
    battle.lift(unit, status)


def _offer(battle: HeresyBattle, unit: Unit, enemy: Unit, name: Riposte, planner: _Planner) -> list[Reaction]:
    player, spent = battle.state.players[unit.player], SPENT.about(name)
    if spent.on(player) or not all_have(battle, unit, _LEGIONS[name].trait):
        return []
    plan = planner(battle, unit, enemy)
    if plan is None:
        return []

    def begin() -> Procedure[None] | None:
        battle.note(player, spent)
        return plan.at_once()

    label = f"{name} with {battle.name(unit)} (once a battle)"
    option = Option(label, plan.intent, unit.id, enemy.id, inches=plan.inches, forecast=plan.forecast)
    return [Reaction(name.value, option, begin, plan.afterwards)]
