"""The effects on one model or weapon, indexed by timing point."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from wartable.effects.conditions import Condition, Near, Situation, all_of, facts_in, holds, unless
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Aura, Ignore, Incoming, Modify


class EffectIndex:
    """Answers what applies at a timing point, without looking at any effect that belongs to another."""

    def __init__(self, effects: Iterable[RuleEffect]) -> None:
        self.given = given = tuple(dict.fromkeys(effects))
        ignores = [(each.rule, each.effect) for each in given if isinstance(each.effect, Ignore)]
        by_timing: dict[str, list[RuleEffect]] = defaultdict(list)
        overruled: dict[str, list[tuple[RuleEffect, str]]] = defaultdict(list)
        for each in given:
            if isinstance(each.effect, Ignore | Aura):
                continue
            timing = each.effect.timing
            against = [(by, it.when) for by, it in ignores if it.rule == each.rule and it.only in (None, timing)]
            if outright := [by for by, when in against if when is None]:
                overruled[timing].append((each, outright[0]))
            else:
                by_timing[timing].append(_except(each, tuple(when for _, when in against if when)) if against else each)
        self.by_timing = {timing: tuple(found) for timing, found in by_timing.items()}
        self.asks = {timing: asked for timing, found in self.by_timing.items() if (asked := _asked_by(found))}
        """For each timing point at which what applies depends on the situation, the facts that it depends on."""
        self._overruled = {timing: tuple(found) for timing, found in overruled.items()}

    def at(self, timing: str) -> tuple[RuleEffect, ...]:
        """Every effect at a timing point, whether or not its condition is met."""
        return self.by_timing.get(timing, ())

    def given_only(self, timing: str, facts: frozenset[str]) -> tuple[RuleEffect, ...]:
        """The effects that apply at a timing point, if some facts are all that is true."""
        asked = self.asks.get(timing)
        return _active_given(self.by_timing[timing], asked & facts) if asked else self.at(timing)

    def overruled(self, timing: str) -> tuple[tuple[RuleEffect, str], ...]:
        """The effects at a timing point that the bearer always ignores, each with the rule that says so."""
        return self._overruled.get(timing, ())


def active(effects: Iterable[RuleEffect], situation: Situation) -> tuple[RuleEffect, ...]:
    """Those effects whose conditions are met."""
    return tuple([each for each in effects if holds(each.effect.when, situation)])


def on_the_attack(felt: Iterable[RuleEffect]) -> tuple[RuleEffect, ...]:
    """Those of a defender's effects that are on incoming attacks, as effects of the attack."""
    return tuple([_turned(each) for each in felt if isinstance(each.effect, Incoming)])


def modified(base: int, effects: Sequence[RuleEffect], *, floor: int = 0) -> int:
    """A value after its modifiers: multiples, divisions, then additions; a set value beats both.

    Several versions of one rule do not add up: the strongest applies.
    """
    times = over = 1
    additions: dict[str, int] = {}
    set_values = []
    for each in effects:
        if isinstance(modifier := each.effect, Modify):
            times *= modifier.times
            over *= modifier.over
            rule = modifier.stacks_as or each.rule
            additions[rule] = max(additions.get(rule, 0), modifier.add, key=abs)
            if modifier.to is not None:
                set_values.append(modifier.to)
    return max(floor, set_values[-1] if set_values else base * times // over + sum(additions.values()))


@lru_cache(maxsize=16_384)
def _active_given(effects: tuple[RuleEffect, ...], facts: frozenset[str | Near]) -> tuple[RuleEffect, ...]:
    return active(effects, facts.__contains__)


@lru_cache(maxsize=4096)
def _asked_by(effects: tuple[RuleEffect, ...]) -> frozenset[str | Near]:
    return frozenset[str | Near]().union(*(facts_in(each.effect.when) for each in effects))


@lru_cache(maxsize=4096)
def _except(each: RuleEffect, conditions: tuple[Condition, ...]) -> RuleEffect:
    """An effect that lapses while any of some conditions holds."""
    narrowed = replace(each.effect, when=all_of(each.effect.when, unless(*conditions)))
    return RuleEffect(narrowed, each.rule, each.written)


@lru_cache(maxsize=2048)
def _turned(defender: RuleEffect) -> RuleEffect:
    assert isinstance(defender.effect, Incoming)
    return RuleEffect(defender.effect.applies, defender.rule, defender.written)
