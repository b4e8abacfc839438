"""What declared effects come to, when the events do not show whether all of their conditions are met."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self, TypeAlias

from wartable.effects.conditions import AllOf, Condition, Near, Not
from wartable.effects.in_force import modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify

Evidence: TypeAlias = Callable[[str | Near], bool | None]
"""Says whether a fact is true; None if the events do not show it."""


class Bounds(NamedTuple):
    """The effects at a timing point that surely apply, and the others that might."""

    sure: list[RuleEffect]
    unsure: list[RuleEffect]

    @classmethod
    def of(cls, effects: Iterable[RuleEffect], evidence: Evidence) -> Self:
        """Sort some effects by what is known of their conditions."""
        judged = [(each, _holds(each.effect.when, evidence)) for each in effects]
        return cls([each for each, holds in judged if holds], [each for each, holds in judged if holds is None])

    @property
    def possible(self) -> list[RuleEffect]:
        """All that might apply."""
        return self.sure + self.unsure

    def values(self, base: int) -> list[int]:
        """Some values that a quantity might have, with the least and the greatest among them."""
        modifiers = [(each, each.effect) for each in self.unsure if isinstance(each.effect, Modify)]
        gains = [each for each, it in modifiers if it.to is None and it.add >= 0]
        losses = [each for each, it in modifiers if it.to is None and it.add < 0]
        settings = [[each] for each, it in modifiers if it.to is not None]
        return [modified(base, self.sure + more) for more in (gains, losses, *settings)]


def _holds(condition: Condition | None, evidence: Evidence) -> bool | None:
    if condition is None:
        return True
    if isinstance(condition, str | Near):
        return evidence(condition)
    if isinstance(condition, Not):
        return None if (inner := _holds(condition.of, evidence)) is None else not inner
    parts, decisive = {_holds(part, evidence) for part in condition.of}, not isinstance(condition, AllOf)
    return decisive if decisive in parts else None if None in parts else not decisive
