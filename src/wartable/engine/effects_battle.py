"""A battle whose models have special rules, and what the effects in force make of them."""

import copy
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Sequence
from operator import itemgetter
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from wartable.effects.conditions import Near, Situation
from wartable.effects.gathering import Rules, Source, aura_effects, effect_index
from wartable.effects.in_force import EffectIndex, active, modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine.battle import Battle
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Marked, Model, State, Unit

Facts: TypeAlias = frozenset[str]
NO_FACTS: Facts = frozenset()


class _Ruled(Protocol):
    @property
    def rules(self) -> Rules: ...


Profile = TypeVar("Profile", bound=_Ruled)
Weapon = TypeVar("Weapon", bound=_Ruled)


class EffectsBattle(Battle, Generic[Profile, Weapon]):
    """Core procedures ask this what a model may do, and never which special rules it has."""

    rulebook: ClassVar[Source]

    def __init__(
        self,
        setup: Setup,
        mission: Mission[Any],
        units: Sequence[UnitCard],
        models: Sequence[ModelCard],
        profiles: Sequence[Profile],
    ) -> None:
        self.profiles = tuple(profiles)
        self._all_rules = {each: self._with_grants(each.rules) for each in set(profiles)}
        super().__init__(setup, mission, units, models)
        self._auras = [self._auras_felt_by(player) for player in range(len(setup.armies))]

    @abstractmethod
    def situation(self, model: int, facts: Facts) -> Situation:
        """What is true for a model: the facts given, and those that can be looked up."""

    def looks_up(self, asked: frozenset[str | Near], facts: Facts) -> bool:  # noqa: ARG002
        """False if the facts given are all that is true of those asked about, which is quicker to judge."""
        return True

    def _load(self, state: State) -> None:
        super()._load(state)
        self._forget()

    def _forget(self) -> None:
        self._indexes: defaultdict[int, dict[object, EffectIndex]] = defaultdict(dict)
        self._kinds: dict[int, dict[int, int]] = {}
        self.derived: defaultdict[int, dict[object, Any]] = defaultdict(dict)
        """For each unit, a store for what follows from its models and statuses. It is emptied when they change."""

    def with_units(self, *units: Unit) -> Self:
        """A battle that is only to be read, in which some units that are off the table take the place of these."""
        other = copy.copy(self)
        other.units, other.models = self.units.copy(), self.models.copy()
        other.state = replace(self.state, units=other.units, models=other.models)
        for unit in units:
            other.units[unit.id] = unit
            for model in unit.models:
                other.models[model] = replace(self.models[model], unit=unit.id)
        other._forget()
        return other

    def changed(self, marked: Marked) -> None:
        """Forget what was worked out about the units concerned."""
        marked = self.units[marked.unit] if isinstance(marked, Model) else marked
        if isinstance(marked, Unit):
            for store in (self._indexes, self._kinds, self.derived):
                store.pop(marked.id, None)
        else:
            self._forget()

    def _auras_felt_by(self, player: int) -> tuple[RuleEffect, ...]:
        sources = {
            (written, self.are_enemies(player, self.unit_of(model).player)): None
            for model in range(len(self.models))
            for written in self.rules_with_grants(model)
        }
        return tuple(each for written, enemy in sources for each in aura_effects(self.rulebook, written, enemy=enemy))

    # A unit's make-up

    def kinds(self, unit: Unit) -> dict[int, int]:
        """One model of each kind in a unit, with how many of its models are of that kind, commonest first."""
        kinds = self._kinds.get(unit.id)
        if kinds is None:
            kinds = self._kinds[unit.id] = self._sorted_into_kinds(unit.models)
        return kinds

    def stamp(self, unit: Unit) -> object:
        """An object that stands for a unit for as long as its models and statuses stay as they are."""
        return self.derived[unit.id].setdefault("stamp", object())

    def kind(self, model: int) -> object:
        """What is equal for two models of a unit if the same effects are on them: their profile and own statuses."""
        statuses = self.models[model].statuses
        return (self.profiles[model], *statuses) if statuses else self.profiles[model]

    def _sorted_into_kinds(self, models: Sequence[int]) -> dict[int, int]:
        first: dict[object, int] = {}
        counts: dict[int, int] = {}
        for model in models:
            kind = first.setdefault(self.kind(model), model)
            counts[kind] = counts.get(kind, 0) + 1
        return dict(sorted(counts.items(), key=itemgetter(1), reverse=True)) if len(counts) > 1 else counts

    def rules_with_grants(self, model: int) -> tuple[str, ...]:
        """A model's own rules, and those that they grant."""
        return self._all_rules[self.profiles[model]]

    # The effects in force

    def effects(self, model: int, weapon: Weapon | None = None) -> EffectIndex:
        """Every effect on a model, and on a weapon in its hands, whether or not its condition is met."""
        indexes = self._indexes[self.models[model].unit]
        index = indexes.get((model, weapon))
        if index is None:
            index = indexes.get((self.kind(model), weapon)) or self._gather(model, weapon)
            indexes[model, weapon] = indexes[self.kind(model), weapon] = index
        return index

    def _gather(self, model: int, weapon: Weapon | None) -> EffectIndex:
        unit, profile = self.unit_of(model), self.profiles[model]
        statuses = *self.state.statuses, *self.state.players[unit.player].statuses, *unit.statuses
        own = (*profile.rules, *statuses, *self.models[model].statuses)
        members = sorted(self.kinds(unit)) or [model]
        kinds = tuple((*self.profiles[kind].rules, *self.models[kind].statuses) for kind in members)
        return effect_index(self.rulebook, own, kinds, self._auras[unit.player], weapon.rules if weapon else ())

    def concerned(self, unit: Unit, timing: str, weapon: Weapon | None = None) -> Collection[int]:
        """A model of each kind in a unit; none, if it is plain that no effect on them is at a timing point."""
        derived = self.derived[unit.id]
        if (timings := derived.get("timings")) is None:
            timings = derived["timings"] = set().union(*(self.effects(model).by_timing for model in self.kinds(unit)))
        return self.kinds(unit) if weapon or timing in timings else ()

    def in_force(
        self, model: int, timing: str, facts: Facts = NO_FACTS, weapon: Weapon | None = None
    ) -> tuple[RuleEffect, ...]:
        """The effects that apply to a model at a timing point."""
        index = self._indexes[self.models[model].unit].get((model, weapon)) or self.effects(model, weapon)
        if timing not in index.asks:
            return index.by_timing.get(timing, ())
        if self.looks_up(index.asks[timing], facts):
            return active(index.by_timing[timing], self.situation(model, facts))
        return index.given_only(timing, facts)

    def value(self, model: int, quantity: str, base: int, facts: Facts = NO_FACTS, weapon: Weapon | None = None) -> int:
        """A quantity after the modifiers on a model."""
        modifiers = self.in_force(model, quantity, facts, weapon)
        return modified(base, modifiers) if modifiers else base

    def allows(self, who: int | Unit, act: str, facts: Facts = NO_FACTS, weapon: Weapon | None = None) -> str:
        """The rule that allows something to a model, or to any model of a unit; empty if none does."""
        for model in self.concerned(who, act, weapon) if isinstance(who, Unit) else (who,):
            for each in self.in_force(model, act, facts, weapon):
                if isinstance(each.effect, Allow):
                    return each.rule
        return ""

    def forbids(self, who: int | Unit, act: str, facts: Facts = NO_FACTS, weapon: Weapon | None = None) -> str:
        """The rule that forbids something to a model, or to any model of a unit; empty if none does."""
        for model in self.concerned(who, act, weapon) if isinstance(who, Unit) else (who,):
            for each in self.in_force(model, act, facts, weapon):
                if isinstance(each.effect, Forbid):
                    return each.rule
        return ""

    def _with_grants(self, rules: Rules) -> Rules:
        granted = (each.written for written in rules for each in self.rulebook.effects(written))
        return tuple(dict.fromkeys([*rules, *granted]))
