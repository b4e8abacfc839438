"""The effects on an attack or on a defence, sorted by what they do."""

from collections import defaultdict
from collections.abc import Iterable

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Incoming, ModifyRoll, Roll
from wartable.rulesets.wh40k8.attacks.terms import (
    Change,
    Exposed,
    Figure,
    Knack,
    Knacks,
    OnHighRoll,
    Protection,
    Result,
)


class Edge:
    """What abilities give one side of an attack."""

    def __init__(self, effects: Iterable[RuleEffect]) -> None:
        self.effects = list(effects)
        self.knacks: dict[Knacks, str] = {}
        """Each with the ability that gives it."""
        self._figures: dict[Figure, list[tuple[int, str]]] = defaultdict(list)
        self._triggers: dict[str, list[tuple[OnHighRoll, str]]] = defaultdict(list)
        self._modifiers: dict[str, int] = defaultdict(int)
        for each in self.effects:
            if isinstance(each.effect, Knack):
                self.knacks.setdefault(each.effect.what, each.written)
            elif isinstance(each.effect, Change | Protection):
                self._figures[each.effect.what].append((each.effect.value, each.written))
            elif isinstance(each.effect, OnHighRoll):
                self._triggers[each.effect.roll].append((each.effect, each.written))
            elif isinstance(each.effect, ModifyRoll):
                self._modifiers[each.effect.roll] += each.effect.by

    def values(self, figure: Figure) -> list[int]:
        """What each ability gives for a figure."""
        return [value for value, _ in self._figures[figure]]

    def total(self, figure: Figure) -> int:
        """What they add up to."""
        return sum(self.values(figure))

    def rules(self, *figures: Figure) -> tuple[str, ...]:
        """The abilities that give some figures."""
        return tuple(dict.fromkeys(rule for figure in figures for _, rule in self._figures[figure]))

    def modifier(self, roll: Roll) -> int:
        """What is added to a roll."""
        return self._modifiers[roll]

    def triggers(self, roll: Roll) -> tuple[str, ...]:
        """The abilities that a high roll may set off."""
        return tuple(dict.fromkeys(rule for _, rule in self._triggers[roll]))

    def results(self, roll: Roll, face: int) -> list[Result]:
        """What a natural face sets off."""
        return [each.result for each, _ in self._triggers[roll] if each.is_met(face, self.modifier(roll))]


def modifying(roll: Roll, by: int, rule: str) -> RuleEffect:
    """A modifier that comes from a core rule."""
    return RuleEffect(ModifyRoll(roll, by), rule, rule)


def turned_on_the_attacker(effects: Iterable[RuleEffect]) -> list[RuleEffect]:
    """What a target's abilities do to the attacks that are made against it."""
    incoming = ((each.effect.applies, each) for each in effects if isinstance(each.effect, Incoming | Exposed))
    return [RuleEffect(effect, each.rule, each.written) for effect, each in incoming]
