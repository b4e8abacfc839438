"""Runs the procedures that abilities hook on timing points."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Particular
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.rolling import roll_off
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.terms import Timing

_Effect = TypeVar("_Effect", bound=Particular)
_Run: TypeAlias = Callable[[Battle40k, int, _Effect, str], Procedure[None] | None]
"""Given a model, one of its effects and the ability's name."""
Action: TypeAlias = tuple[Option, Callable[[], Procedure[None] | None]]
"""Something that a unit could do, and the doing of it."""
_Offer: TypeAlias = Callable[[Battle40k, int, _Effect, str], list[Action]]
_Due: TypeAlias = tuple[int, RuleEffect]
_ROUTINES: dict[type, _Run[Any]] = {}
_ACTIONS: dict[type, _Offer[Any]] = {}
_OUTSIDE_A_TURN = (Timing.BEFORE_THE_FIRST_TURN, Timing.START_OF_ROUND)


def routine(kind: type[_Effect]) -> Callable[[_Run[_Effect]], _Run[_Effect]]:
    """Register what happens when a kind of effect comes to its timing point."""

    def register(run: _Run[_Effect]) -> _Run[_Effect]:
        _ROUTINES[kind] = run
        return run

    return register


def action(kind: type[_Effect]) -> Callable[[_Offer[_Effect]], _Offer[_Effect]]:
    """Register what a kind of effect lets a unit do in place of something else."""

    def register(offer: _Offer[_Effect]) -> _Offer[_Effect]:
        _ACTIONS[kind] = offer
        return offer

    return register


def own_actions(battle: Battle40k, unit: Unit, timing: str) -> list[Action]:
    """What a unit's abilities let it do at a timing point."""
    due = _due(battle, unit, timing)
    return [it for model, each in due for it in _ACTIONS[type(each.effect)](battle, model, each.effect, each.rule)]


def run_for_model(battle: Battle40k, model: int, timing: str) -> Procedure[None]:
    """Run what one model's abilities do at a timing point."""
    for each in battle.in_force(model, timing):
        yield from _run(battle, model, each)


def run_for_unit(battle: Battle40k, unit: Unit, timing: str) -> Procedure[None]:
    """Run what a unit's abilities do at a timing point: each once, for the first model that has it."""
    for model, each in _due(battle, unit, timing):
        if not battle.models[model].slain:
            yield from _run(battle, model, each)


def run_for_every_unit(battle: Battle40k, timing: Timing) -> Procedure[None]:
    """Run all that happens at once, in an order that the active player chooses; outside a turn, a roll-off's winner."""
    due = [each for unit in battle.units if battle.on_table(unit) for each in _due(battle, unit, timing)]
    owners = list(dict.fromkeys(battle.owner(model) for model, _ in due))
    player = battle.state.active
    if owners and timing in _OUTSIDE_A_TURN:
        player = owners[0] if len(owners) == 1 else (yield from roll_off(battle, "the order of abilities"))
    while due := [(model, each) for model, each in due if battle.models[model].position]:
        prompt = "Choose the next ability to resolve"
        first = yield from choose(_in_turn(battle, due), player=player, rule="Sequencing", prompt=prompt, routine=True)
        yield from _run(battle, *due.pop(first))


def _in_turn(battle: Battle40k, due: Iterable[_Due]) -> list[tuple[Option, int]]:
    units = ((battle.unit_of(model), each.rule) for model, each in due)
    return [(Option(f"{rule} ({battle.name(unit)})", unit=unit.id), at) for at, (unit, rule) in enumerate(units)]


def _due(battle: Battle40k, unit: Unit, timing: str) -> list[_Due]:
    first: dict[RuleEffect, int] = {}
    for model in battle.concerned(unit, timing):
        for each in battle.in_force(model, timing):
            first.setdefault(each, model)
    return [(model, each) for each, model in first.items()]


def _run(battle: Battle40k, model: int, each: RuleEffect) -> Procedure[None]:
    yield from _ROUTINES[type(each.effect)](battle, model, each.effect, each.rule) or ()
