"""A battle of this edition: its models' profiles, and what the effects in force make of them."""

import copy
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any, Self, TypeAlias

from msgspec.structs import replace

from wartable.effects.conditions import Situation
from wartable.effects.in_force import EffectIndex, active, modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine.analyst import Analyst
from wartable.engine.battle import Battle
from wartable.engine.events import ModelCard, UnitCard
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Marked, Marker, Model, State, Unit
from wartable.rulesets.hh2 import facts as table_facts
from wartable.rulesets.hh2 import modifiers
from wartable.rulesets.hh2.effect_index import aura_effects, effect_index
from wartable.rulesets.hh2.ground import Ground
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import LOCKED, Fact, Quantity
from wartable.table.coherency import Coherency

Facts: TypeAlias = frozenset[str]
NO_FACTS: Facts = frozenset()
_IN_GENERAL = Fact.IN_GENERAL
COHERENCY = Coherency(horizontal=2, vertical=6)


class HeresyBattle(Battle):
    """Core procedures ask this what a model may do, and never which special rules it has."""

    verdict_on_concession = "crushing victory"
    modifiers = modifiers.EXAMPLES

    def __init__(
        self,
        setup: Setup,
        mission: Mission[Any],
        armies: Sequence[Sequence[Datasheet]],
        *,
        analyst: Callable[["HeresyBattle"], Analyst],
        holder: Callable[["HeresyBattle", Marker], int | None],
    ) -> None:
        sheets = [(player, sheet) for player, army in enumerate(armies) for sheet in army]
        self.profiles = tuple(profile for _, sheet in sheets for profile in sheet.models)
        self.first_units = list(accumulate(map(len, armies), initial=0))
        """The id of each army's first unit."""
        self.datasheets = tuple(sheet for _, sheet in sheets)
        self._analyst, self._holder = analyst, holder
        self._all_rules = {each: _with_grants(each.rules) for each in set(self.profiles)}
        units = [UnitCard(sheet.name, player, sheet.role, sheet.points) for player, sheet in sheets]
        models = [_card(each, unit) for unit, (_, sheet) in enumerate(sheets) for each in sheet.models]
        super().__init__(setup, mission, units, models)
        self._auras = [self._auras_felt_by(player) for player in range(len(armies))]

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        return self._analyst(self)

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        return self._holder(self, marker)

    def is_engaged(self, unit: Unit) -> bool:
        """Whether a unit is locked in combat."""
        return LOCKED.on(unit)

    def modifier_named(self, written: str) -> str:
        """The status for a modifier such as '+1 BS', or for a special rule."""
        return modifiers.status_for(written)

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

    def lay_out(self) -> None:
        """Also sort the terrain by what it does."""
        super().lay_out()
        self.ground = Ground.of(self.table)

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
        return tuple(each for written, enemy in sources for each in aura_effects(written, enemy=enemy))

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

    def parent(self, unit: Unit) -> Unit | None:
        """The unit that a Retinue or a Dedicated Transport was bought with."""
        index = self.datasheets[unit.id].parent
        return None if index is None else self.units[self.first_units[self.unit_cards[unit.id].player] + index]

    def rules_with_grants(self, model: int) -> tuple[str, ...]:
        """A model's own rules, and those that they grant."""
        return self._all_rules[self.profiles[model]]

    def coherency(self, unit: Unit) -> Coherency:
        """How far apart a unit's models may stand."""
        inches = self.value(unit.models[0], Quantity.COHERENCY, int(COHERENCY.horizontal))
        return Coherency(float(inches), COHERENCY.vertical)

    def in_contact(self, unit: Unit, other: Unit) -> bool:
        """Whether any model of one unit is in base contact with any of another."""
        return bool(self.ground.contact.between(self.field, unit.models, other.models).any())

    def combat_of(self, unit: Unit) -> list[int]:
        """The units that are joined to one by base contact between enemies, itself included."""
        combat = [unit]
        for member in combat:
            others = [other for other in self.enemies_of(member.player) if LOCKED.on(other) and other not in combat]
            combat += [other for other in others if self.in_contact(member, other)]
        return sorted(member.id for member in combat)

    # The effects in force

    def effects(self, model: int, weapon: WeaponProfile | None = None) -> EffectIndex:
        """Every effect on a model, and on a weapon in its hands, whether or not its condition is met."""
        indexes = self._indexes[self.models[model].unit]
        index = indexes.get((model, weapon))
        if index is None:
            index = indexes.get((self.kind(model), weapon)) or self._gather(model, weapon)
            indexes[model, weapon] = indexes[self.kind(model), weapon] = index
        return index

    def _gather(self, model: int, weapon: WeaponProfile | None) -> EffectIndex:
        unit, profile = self.unit_of(model), self.profiles[model]
        statuses = *self.state.statuses, *self.state.players[unit.player].statuses, *unit.statuses
        own = (*profile.rules, *statuses, *self.models[model].statuses)
        members = sorted(self.kinds(unit)) or [model]
        kinds = tuple((*self.profiles[kind].rules, *self.models[kind].statuses) for kind in members)
        return effect_index(own, kinds, self._auras[unit.player], weapon.rules if weapon else ())

    def concerned(self, unit: Unit, timing: str, weapon: WeaponProfile | None = None) -> Collection[int]:
        """A model of each kind in a unit; none, if it is plain that no effect on them is at a timing point."""
        derived = self.derived[unit.id]
        if (timings := derived.get("timings")) is None:
            timings = derived["timings"] = set().union(*(self.effects(model).by_timing for model in self.kinds(unit)))
        return self.kinds(unit) if weapon or timing in timings else ()

    def situation(self, model: int, facts: Facts) -> Situation:
        """What is true for a model: the facts given, and those that can be looked up on the table."""
        if _IN_GENERAL in facts:
            return facts.__contains__
        return lambda fact: fact in facts or table_facts.is_true(self, model, fact)

    def in_force(
        self, model: int, timing: str, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None
    ) -> tuple[RuleEffect, ...]:
        """The effects that apply to a model at a timing point."""
        index = self._indexes[self.models[model].unit].get((model, weapon)) or self.effects(model, weapon)
        if timing not in index.asks:
            return index.by_timing.get(timing, ())
        if (facts and _IN_GENERAL in facts) or not table_facts.any_looked_up(index.asks[timing]):
            return index.given_only(timing, facts)
        return active(index.by_timing[timing], self.situation(model, facts))

    def value(
        self, model: int, quantity: str, base: int, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None
    ) -> int:
        """A quantity after the modifiers on a model."""
        modifiers = self.in_force(model, quantity, facts, weapon)
        return modified(base, modifiers) if modifiers else base

    def stat(self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> int:
        """A model's characteristic after its modifiers. Initiative is never modified below 1."""
        printed, modifiers = self.profiles[model].characteristics[stat], self.in_force(model, stat, facts, weapon)
        return modified(printed, modifiers, floor=min(printed, 1) if stat is Stat.I else 0) if modifiers else printed

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]

    def allows(self, who: int | Unit, act: str, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> str:
        """The rule that allows something to a model, or to any model of a unit; empty if none does."""
        for model in self.concerned(who, act, weapon) if isinstance(who, Unit) else (who,):
            for each in self.in_force(model, act, facts, weapon):
                if isinstance(each.effect, Allow):
                    return each.rule
        return ""

    def forbids(self, who: int | Unit, act: str, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> str:
        """The rule that forbids something to a model, or to any model of a unit; empty if none does."""
        for model in self.concerned(who, act, weapon) if isinstance(who, Unit) else (who,):
            for each in self.in_force(model, act, facts, weapon):
                if isinstance(each.effect, Forbid):
                    return each.rule
        return ""

    def majority(self, models: Sequence[int], stat: Stat, facts: Facts = NO_FACTS) -> int:
        """The value of a characteristic that most of some models have; the highest, if several tie."""
        if len(models) == 1:
            return self.stat(models[0], stat, facts)
        counts: Counter[int] = Counter()
        for model, count in self._sorted_into_kinds(models).items():
            counts[self.stat(model, stat, facts)] += count
        return max(counts, key=lambda value: (counts[value], value))


def _card(profile: ModelProfile, unit: int) -> ModelCard:
    wounds, hull_points = profile.characteristics[Stat.W], profile.characteristics[Stat.HP]
    is_leader = "Character" in profile.sub_types
    return ModelCard(profile.name, unit, profile.footprint, wounds or hull_points, is_leader, hull_points=not wounds)


def _with_grants(rules: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*rules, *(each.written for written in rules for each in RULEBOOK.effects(written))]))
