"""The effects on one model or weapon, indexed by timing point."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartable.effects.conditions import Situation, all_of, holds, unless
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Aura, Ignore, Modify


class EffectIndex:
    """Answers what applies at a timing point, without looking at any effect that belongs to another."""

    def __init__(self, effects: Iterable[RuleEffect]) -> None:
        given = list(dict.fromkeys(effects))
        ignored = [each.effect for each in given if isinstance(each.effect, Ignore)]
        by_timing: dict[str, list[RuleEffect]] = defaultdict(list)
        for each in given:
            if not isinstance(each.effect, Ignore | Aura) and (kept := _unless_ignored(each, ignored)):
                by_timing[each.effect.timing].append(kept)
        self._by_timing = {timing: tuple(found) for timing, found in by_timing.items()}

    def at(self, timing: str) -> tuple[RuleEffect, ...]:
        """Every effect at a timing point, whether or not its condition is met."""
        return self._by_timing.get(timing, ())


def active(effects: Iterable[RuleEffect], situation: Situation) -> tuple[RuleEffect, ...]:
    """Those effects whose conditions are met."""
    return tuple(each for each in effects if each.effect.when is None or holds(each.effect.when, situation))


def modified(base: int, effects: Sequence[RuleEffect], *, floor: int = 0) -> int:
    """A value after its modifiers: multiples, then additions; a set value beats both.

    Several versions of one rule do not add up: the strongest applies.
    """
    times = 1
    additions: dict[str, int] = {}
    set_values = []
    for each in effects:
        if isinstance(modifier := each.effect, Modify):
            times *= modifier.times
            additions[each.rule] = max(additions.get(each.rule, 0), modifier.add, key=abs)
            if modifier.to is not None:
                set_values.append(modifier.to)
    return max(floor, set_values[-1] if set_values else base * times + sum(additions.values()))


def _unless_ignored(each: RuleEffect, ignored: list[Ignore]) -> RuleEffect | None:
    for ignore in ignored:
        if ignore.rule == each.rule and ignore.only in (None, each.effect.timing):
            if ignore.when is None:
                return None
            narrowed = replace(each.effect, when=all_of(each.effect.when, unless(ignore.when)))
            each = RuleEffect(narrowed, each.rule, each.written)
    return each
