"""A retelling that can be asked what the rules on a model might do, and what they surely do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial

from wartable.effects.conditions import Near
from wartable.effects.gathering import Rules, Source, aura_effects
from wartable.effects.in_force import EffectIndex
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine.audit.bounds import Bounds
from wartable.engine.audit.witness import Witness
from wartable.engine.events import Event, Mustered, PhaseBegan, Reacted
from wartable.engine.setup import Setup


class Doubts(Witness, ABC):
    """Where the events do not show whether a rule applies, a model has the benefit of the doubt, and no more."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        super().__init__(setup, muster)
        self.unshown: dict[int, tuple[str, ...]] = {}
        """For each model, the statuses that no event announces, and that follow from what it has done."""
        self.reacting: dict[int, Reacted] = {}
        """The Reaction that each unit has made in this phase."""

    def follow(self, event: Event) -> None:
        """Take in the next event."""
        match event:
            case PhaseBegan():
                self.reacting = {}
            case Reacted():
                self.reacting[event.unit] = event
        super().follow(event)

    @abstractmethod
    def kind(self, model: int) -> object:
        """What is equal for the models of a unit that have the same effects on them."""

    @abstractmethod
    def units_present(self) -> list[int]:
        """The units that keep their players in the battle."""

    def is_one_sided(self) -> bool:
        """Whether a player has no such unit."""
        return len(set(map(self.owner, self.units_present()))) < len(self.players)

    def reaction_of(self, unit: int) -> str:
        """The name of the Reaction that a unit has made in this phase; empty if it has made none."""
        return self.reacting[unit].rule if unit in self.reacting else ""

    def are_foes(self, unit: int, other: int) -> bool:
        """Whether two units are on different sides."""
        return self.are_enemies(self.owner(unit), self.owner(other))

    def is_its_phase(self, unit: int, phase: str) -> bool:
        """Whether it is a phase of a unit's own turn."""
        return (self.phase, self.player) == (phase, self.owner(unit))

    def kinds(self, unit: int) -> list[int]:
        """One living model of each kind in a unit."""
        return list({self.kind(model): model for model in self.living[unit]}.values())

    def value(self, model: int, quantity: str, base: int, weapon: Rules = ()) -> int:
        """The most that a quantity can be after the modifiers on a model, and on a weapon with some rules."""
        return max(value for each in self._bounds(model, quantity, weapon) for value in each.values(base))

    def least(self, model: int, quantity: str, base: int) -> int:
        """The least that it can be."""
        return min(value for each in self._bounds(model, quantity) for value in each.values(base))

    def effects(self, model: int, timing: str, weapon: Rules = ()) -> list[RuleEffect]:
        """The effects that might be on a model at a timing point."""
        return [effect for each in self._bounds(model, timing, weapon) for effect in each.possible]

    def may(self, model: int, act: str, weapon: Rules = ()) -> bool:
        """Whether a rule might allow something to a model."""
        return any(isinstance(each.effect, Allow) for each in self.effects(model, act, weapon))

    def bar(self, model: int, act: str) -> str:
        """The rule that surely forbids something to a model; empty if none does."""
        rules = [
            next((each.rule for each in bounds.sure if isinstance(each.effect, Forbid)), "")
            for bounds in self._bounds(model, act)
        ]
        return min(rules)

    def allows(self, unit: int, act: str) -> bool:
        """Whether a rule might allow something to a model of a unit."""
        return any(self.may(model, act) for model in self.kinds(unit))

    def forbids(self, unit: int, act: str) -> str:
        """The rule that surely forbids something to a model of a unit; empty if none does."""
        return next(filter(None, (self.bar(model, act) for model in self.kinds(unit))), "")

    def is_in_doubt(self, unit: int, act: str) -> bool:
        """Whether a rule about something may or may not apply to a unit."""
        readings = (self._bounds(model, act) for model in self.kinds(unit))
        return any(it.unsure or len(it.sure) != len(each[0].sure) for each in readings for it in each)

    def _bounds(self, model: int, timing: str, weapon: Rules = ()) -> list[Bounds]:
        return [Bounds.of(each.at(timing), partial(self._is_true, model)) for each in self._readings(model, weapon)]

    def _imply(self, unit: int, status: str) -> None:
        for model in self.living[unit]:
            self.unshown[model] = (*self.unshown.get(model, ()), status)

    def _auras_felt_by(self, player: int, rulebook: Source, borne: Iterable[tuple[int, str]]) -> tuple[RuleEffect, ...]:
        """`borne` has each rule of any model, after that model's player."""
        sources = {
            (each.written, self.are_enemies(player, owner)): None
            for owner, rule in borne
            for each in rulebook.effects(rule)
        }
        return tuple(each for written, enemy in sources for each in aura_effects(rulebook, written, enemy=enemy))

    @abstractmethod
    def _readings(self, model: int, weapon: Rules) -> Iterator[EffectIndex]:
        """The effects on a model, in each way that the events can be read."""

    @abstractmethod
    def _is_true(self, model: int, fact: str | Near) -> bool | None:
        """Whether a fact holds for a model; None if the events do not show it."""
