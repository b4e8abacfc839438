"""Gathers the effects on a model from its own rules, its unit's, its statuses, auras and its weapon."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from wartable.effects.conditions import Near, all_of
from wartable.effects.in_force import EffectIndex
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Aura, Scope

Rules: TypeAlias = tuple[str, ...]


class Source(Protocol):
    """Where a ruleset's rules are looked up."""

    def effects(self, written: str) -> tuple[RuleEffect, ...]:
        """The effects of a rule as an army list writes it."""

    def __hash__(self) -> int: ...


@lru_cache(maxsize=8192)
def effect_index(
    source: Source, own: Rules, unit: tuple[Rules, ...], auras: tuple[RuleEffect, ...], weapon: Rules
) -> EffectIndex:
    """The effects on a model. `unit` holds the rules of each kind of model in its unit, and `own` its statuses too."""
    in_unit = [_effects(source, rules) for rules in unit]
    shared_by_all = set.intersection(*({each.rule for each in effects} for effects in in_unit))
    return EffectIndex(
        [
            *(
                each
                for each in _effects(source, own)
                if each.effect.scope is not Scope.ALL or each.rule in shared_by_all
            ),
            *(each for effects in in_unit for each in effects if each.effect.scope is Scope.ANY),
            *auras,
            *_effects(source, weapon),
        ]
    )


@cache
def aura_effects(source: Source, written: str, *, enemy: bool) -> tuple[RuleEffect, ...]:
    """What a rule does to the friends or to the enemies of its bearer, each on condition that they are near one."""
    felt = []
    for each in source.effects(written):
        if isinstance(aura := each.effect, Aura) and aura.enemy == enemy:
            when = all_of(aura.gives.when, Near(aura.inches, written, enemy))
            felt.append(RuleEffect(replace(aura.gives, when=when), each.rule, each.written))
    return tuple(felt)


def _effects(source: Source, rules: Iterable[str]) -> list[RuleEffect]:
    return [each for written in rules for each in source.effects(written)]
