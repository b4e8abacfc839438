"""Where the procedures of other rules break into the attack sequence."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Particular
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.attacks.uses import Use
from wartable.rulesets.wh40k8.battle import Battle40k

_Effect = TypeVar("_Effect", bound=Particular)
_OnHit: TypeAlias = Callable[[Battle40k, int, Unit, int, _Effect, str], Procedure[None] | None]
"""Given an attacking model, its target, the hits of all who rolled with it, one of its effects and that one's name."""
_Intercept: TypeAlias = Callable[[Battle40k, Unit, Unit | None, _Effect, str], Procedure[bool]]
"""Given the wounded unit, the attacker, an effect and its name. It gives True if it has dealt with the wound."""
_AfterSaves: TypeAlias = Callable[[Battle40k, Unit, Sequence[int], Facts], Procedure[None]]
"""Given a unit, the totals of some of its saving throws after all modifiers, and the facts of the attack."""
_ON_HIT: dict[type, _OnHit[Any]] = {}
_INTERCEPTIONS: dict[type, _Intercept[Any]] = {}
_AFTER_SAVES: list[_AfterSaves] = []


def on_hit(kind: type[_Effect]) -> Callable[[_OnHit[_Effect]], _OnHit[_Effect]]:
    """Register what a kind of effect at `AttackTiming.HIT` does to a unit that is hit."""

    def register(run: _OnHit[_Effect]) -> _OnHit[_Effect]:
        _ON_HIT[kind] = run
        return run

    return register


def interception(kind: type[_Effect]) -> Callable[[_Intercept[_Effect]], _Intercept[_Effect]]:
    """Register how a kind of effect at WOUNDED, UNSAVED or LOSING may keep a wound from a unit that has it."""

    def register(run: _Intercept[_Effect]) -> _Intercept[_Effect]:
        _INTERCEPTIONS[kind] = run
        return run

    return register


def after_saves(run: _AfterSaves) -> _AfterSaves:
    """Register what follows any saving throws, once their wounds are resolved."""
    _AFTER_SAVES.append(run)
    return run


def report_hits(battle: Battle40k, use: Use, target: Unit, hits: int, facts: Facts) -> Procedure[None]:
    """Run what a weapon's abilities do when it hits."""
    for each in battle.in_force(use.model, AttackTiming.HIT, facts, use.weapon):
        yield from _ON_HIT[type(each.effect)](battle, use.model, target, hits, each.effect, each.rule) or ()


def interceptors(battle: Battle40k, unit: Unit, timing: AttackTiming, facts: Facts) -> list[RuleEffect]:
    """The effects that may keep a wound from a unit at a timing point."""
    models = battle.concerned(unit, timing)
    return list(dict.fromkeys(each for model in models for each in battle.in_force(model, timing, facts)))


def is_intercepted(
    battle: Battle40k, unit: Unit, attacker: Unit | None, timing: AttackTiming, facts: Facts
) -> Procedure[bool]:
    """Whether one of those effects deals with a wound."""
    for each in interceptors(battle, unit, timing, facts):
        if (yield from _INTERCEPTIONS[type(each.effect)](battle, unit, attacker, each.effect, each.rule)):
            return True
    return False


def report_saves(battle: Battle40k, unit: Unit, totals: Sequence[int], facts: Facts) -> Procedure[None]:
    """Run what follows some saving throws."""
    for run in _AFTER_SAVES:
        yield from run(battle, unit, totals, facts)
