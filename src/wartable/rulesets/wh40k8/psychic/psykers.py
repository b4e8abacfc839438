"""Who is a psyker, which powers it may still attempt, and what it needs to roll."""

import re
from dataclasses import dataclass
from functools import cached_property

from wartable.dice import Dice
from wartable.dice.expression import halved
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.abilities.aiming import Doer
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.psychic.terms import SMITE, Gift, Limit, Power
from wartable.rulesets.wh40k8.rolls import modifiers_to
from wartable.rulesets.wh40k8.terms import Act, DiceTest

TWO_DICE = Dice(2)
_USED = Note("attempts made at", Lasts.PHASE)
"""On a unit, about one of its limits."""
_ATTEMPTED = Note("has attempted", Lasts.TURN)
"""On a unit and on its player, about a power."""
_FORGOTTEN = Note("has forgotten", Lasts.BATTLE)
"""On a unit, about a power."""
_HARDEST_SMITE = 11
_NUMBERING = re.compile(r"^\d\s*[.):]\s*")


@dataclass(frozen=True)
class Psyker:
    """A unit's models that can manifest or deny. However many they are, they act as one."""

    battle: Battle40k
    unit: Unit
    limit: Limit
    may_repeat: bool = False
    """Whether it may attempt a power that has been attempted in this turn."""

    @cached_property
    def models(self) -> tuple[int, ...]:
        """Those that there were when this was first asked."""
        if not self.battle.concerned(self.unit, self.limit):
            return ()
        if self.limit is Limit.MANIFEST and self.battle.forbids(self.unit, Act.MANIFEST):
            return ()
        return tuple(model for model in self.unit.models if self.battle.value(model, self.limit, 0) > 0)

    @property
    def stands(self) -> bool:
        """Whether any of those is left."""
        return any(model in self.unit.models for model in self.models)

    @property
    def attempts_left(self) -> int:
        """In this phase."""
        most = max((self.battle.value(model, self.limit, 0) for model in self.models), default=0)
        if most and self.limit is Limit.MANIFEST:
            most += self.battle.value(self.models[0], Limit.EXTRA_POWERS, 0)
        return most - (_USED.about(self.limit).of(self.unit) or 0)

    def spend(self, attempts: int = 1) -> None:
        """Use up some of its attempts."""
        self.battle.tally(self.unit, _USED.about(self.limit), attempts)

    def powers(self) -> dict[str, Power]:
        """Those that it may attempt now, by name. In matched play only Smite may be repeated by another psyker."""
        known: dict[str, Power] = {}
        for each in self.battle.in_force(self.models[0], Power.at):
            if isinstance(power := each.effect, Power):
                name = SMITE if power.is_smite else _NUMBERING.sub("", each.rule)
                known[name] = power if power.is_variant else known.get(name, power)
        return {name: power for name, power in known.items() if self._may_attempt(name)}

    def _may_attempt(self, name: str) -> bool:
        player = self.battle.state.players[self.unit.player]
        is_repeat = _attempts(name).on(player if self.battle.is_matched_play and name != SMITE else self.unit)
        return (self.may_repeat or not is_repeat) and not _FORGOTTEN.about(name).on(self.unit)

    def forget(self, name: str) -> None:
        """It can never attempt a power again."""
        self.battle.note(self.unit, _FORGOTTEN.about(name))

    def attempt(self, name: str) -> None:
        """Count an attempt at a power."""
        self.spend()
        for marked in (self.unit, self.battle.state.players[self.unit.player]):
            self.battle.tally(marked, _attempts(name))

    def warp_charge(self, name: str, power: Power) -> int:
        """In matched play Smite's rises with each attempt at it."""
        if name != SMITE or not self.battle.is_matched_play or self.battle.allows(self.unit, Gift.STEADY_SMITE):
            return power.warp_charge
        earlier = _attempts(SMITE).of(self.battle.state.players[self.unit.player]) or 0
        return min(power.warp_charge + earlier, _HARDEST_SMITE)

    def modifier(self, test: DiceTest, facts: Facts = NO_FACTS) -> int:
        """What is added to one of its tests."""
        return sum(modifiers_to(self.battle, self.models[:1], test, facts).values())

    def result(self, total: int) -> int:
        """What a Psychic test comes to."""
        return halved(total) if self.battle.allows(self.models[0], Gift.HALVED_TESTS) else total

    def casting(self, name: str, result: int) -> Doer:
        """It, as the doer of a power that has been manifested."""
        models = tuple(model for model in self.models if self.battle.models[model].position)
        extra, times = self.battle.value(models[0], Limit.RANGE, 0), self.battle.value(models[0], Limit.RANGE_TIMES, 1)
        return Doer(self.unit, models, name, extra, result, times)


def _attempts(name: str) -> Note:
    return _ATTEMPTED.about(name.casefold())
