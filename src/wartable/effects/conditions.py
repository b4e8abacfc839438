"""When an effect applies. A condition is built from facts, whose names and meanings each ruleset owns."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct


class _Condition(Struct, frozen=True, cache_hash=True, tag_field="condition", tag=str.lower):
    pass


class Near(_Condition, frozen=True):
    """The model's unit is within so many inches of a friendly or an enemy model that has a rule."""

    inches: float
    rule: str
    enemy: bool


class Not(_Condition, frozen=True):
    """The opposite of a condition."""

    of: "Condition"


class AllOf(_Condition, frozen=True):
    """Every one of several conditions holds."""

    of: "tuple[Condition, ...]"


class AnyOf(_Condition, frozen=True):
    """At least one of several conditions holds."""

    of: "tuple[Condition, ...]"


Condition: TypeAlias = str | Near | Not | AllOf | AnyOf
Situation: TypeAlias = Callable[[str | Near], bool]
"""Says whether a fact is true here and now."""
_FACTS = str, Near


def all_of(*conditions: Condition | None) -> Condition | None:
    """The condition that all of these hold; None, which always holds, if there is none."""
    given = tuple(condition for condition in conditions if condition is not None)
    return AllOf(given) if len(given) > 1 else next(iter(given), None)


def any_of(*conditions: Condition) -> Condition:
    """The condition that at least one of these holds."""
    return AnyOf(conditions)


def unless(*conditions: Condition) -> Condition:
    """The condition that none of these holds."""
    return Not(AnyOf(conditions))


def holds(condition: Condition | None, situation: Situation) -> bool:
    """Whether a condition is met. It asks for no more facts than it needs, in the order written."""
    if condition is None:
        return True
    if isinstance(condition, _FACTS):
        return situation(condition)
    if isinstance(condition, Not):
        return not holds(condition.of, situation)
    decisive = isinstance(condition, AnyOf)
    for part in condition.of:  # twice as fast as `any` or `all` with a generator
        if bool(holds(part, situation)) is decisive:
            return decisive
    return not decisive


def facts_in(condition: Condition | None) -> frozenset[str | Near]:
    """All that a condition may ask about."""
    match condition:
        case None:
            return frozenset()
        case Not(of):
            return facts_in(of)
        case AllOf(parts) | AnyOf(parts):
            return frozenset[str | Near]().union(*map(facts_in, parts))
    return frozenset({condition})


def may_hold(condition: Condition | None, is_possible: Situation) -> bool:
    """False if a condition needs a fact that is not possible."""
    match condition:
        case None | Not():
            return True
        case AllOf(parts):
            return all(may_hold(part, is_possible) for part in parts)
        case AnyOf(parts):
            return any(may_hold(part, is_possible) for part in parts)
    return is_possible(condition)


def barred_by(condition: Condition | None, situation: Situation) -> str | None:
    """The true fact that an `unless` in the condition forbids, if nothing else keeps it from being met."""
    if not any(map(situation, _bars_in(condition))):
        return None
    match condition:
        case Not():
            return next(filter(situation, _bars_in(condition)))
        case AllOf(parts):
            bars = [barred_by(part, situation) for part in parts]
            if any(bars) and all(bar or holds(part, situation) for bar, part in zip(bars, parts, strict=True)):
                return next(filter(None, bars))
    return None


@lru_cache(maxsize=1024)
def _bars_in(condition: Condition | None) -> tuple[str, ...]:
    match condition:
        case Not(AnyOf(parts)):
            return tuple(part for part in parts if isinstance(part, str))
        case AllOf(parts):
            return tuple(bar for part in parts for bar in _bars_in(part))
    return ()
