"""A battle that can set a rule aside, to show what that rule was worth."""

import copy
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Self

from wartable.effects.in_force import EffectIndex
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Ignore
from wartable.engine.effects_battle import NO_FACTS, EffectsBattle, Facts, Profile, Weapon
from wartable.odds.answer import Influence

ATTACKER, TARGET = 0, 1


class Weighing(EffectsBattle[Profile, Weapon]):
    """The first player's units attack the second's. It keeps a list of the rules that it meets."""

    _set_aside: tuple[int, str] | None = None

    @cached_property
    def rules_met(self) -> dict[tuple[int, str], str]:
        """Each rule that has been in force, by its player and its name, as it is written."""
        return {}

    def influences(
        self, lost: float, lost_on: Callable[[Self], float], but_for: Collection[str] = ()
    ) -> tuple[Influence, ...]:
        """The rules met that changed the mean Wounds lost, weightiest first. `lost_on` works the attack out again."""
        found = []
        for (player, rule), written in list(self.rules_met.items()):
            if rule not in but_for and abs(wounds := lost - lost_on(self.without(player, rule))) > 1e-9:
                found.append(Influence(rule=written, of_attacker=player == ATTACKER, wounds=wounds))
        return tuple(sorted(found, key=lambda each: -abs(each.wounds)))

    def without(self, player: int, rule: str) -> Self:
        """The same, if one player's units did not feel a rule."""
        other = self.with_state(copy.deepcopy(self.state), ())
        other._set_aside, other.rules_met = (player, rule), {}
        return other

    def in_force(
        self, model: int, timing: str, facts: Facts = NO_FACTS, weapon: Weapon | None = None
    ) -> tuple[RuleEffect, ...]:
        """The effects that apply to a model at a timing point. Their rules have now been met."""
        found = super().in_force(model, timing, facts, weapon)
        if found:
            self._meet(model, found)
        return found

    def _gather(self, model: int, weapon: Weapon | None) -> EffectIndex:
        index, player = super()._gather(model, weapon), self.unit_of(model).player
        self._meet(model, [each for each in index.given if isinstance(each.effect, Ignore)])
        if self._set_aside is None:
            return index
        return EffectIndex(each for each in index.given if (player, each.rule) != self._set_aside)

    def _meet(self, model: int, effects: Sequence[RuleEffect]) -> None:
        player = self.unit_of(model).player
        for each in effects:
            self.rules_met[player, each.rule] = each.written
