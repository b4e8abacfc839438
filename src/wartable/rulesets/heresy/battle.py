"""A battle of either edition: majorities, coherency, base contact and combats."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Generic, TypeVar

from wartable.engine.effects_battle import NO_FACTS, EffectsBattle, Facts, Profile, Weapon
from wartable.engine.state import Unit
from wartable.rulesets.heresy.terms import COHERENCY_DISTANCE, LOCKED
from wartable.table.closing import Contact
from wartable.table.coherency import Coherency

COHERENCY = Coherency(horizontal=2, vertical=6)

Stat = TypeVar("Stat", bound=str)


class AgeOfDarknessBattle(EffectsBattle[Profile, Weapon], Generic[Profile, Weapon, Stat]):
    """What the procedures that both editions share may ask of a battle."""

    @property
    @abstractmethod
    def contact(self) -> Contact:
        """When two models count as being in base contact."""

    @abstractmethod
    def stat(self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: Weapon | None = None) -> int:
        """A model's characteristic after its modifiers."""

    def standing(self, unit: Unit) -> list[int]:
        """A unit's models, less the dead that wait to be removed."""
        return [model for model in unit.models if self.models[model].wounds]

    def majority(self, models: Sequence[int], stat: Stat, facts: Facts = NO_FACTS) -> int:
        """The value of a characteristic that most of some models have; the highest, if several tie."""
        if len(models) == 1:
            return self.stat(models[0], stat, facts)
        counts: Counter[int] = Counter()
        for model, count in self._sorted_into_kinds(models).items():
            counts[self.stat(model, stat, facts)] += count
        return max(counts, key=lambda value: (counts[value], value))

    def is_engaged(self, unit: Unit) -> bool:
        """Whether a unit is locked in combat."""
        return LOCKED.on(unit)

    def coherency(self, unit: Unit) -> Coherency:
        """How far apart a unit's models may stand."""
        inches = self.value(unit.models[0], COHERENCY_DISTANCE, int(COHERENCY.horizontal))
        return Coherency(float(inches), COHERENCY.vertical)

    def in_contact(self, unit: Unit, other: Unit) -> bool:
        """Whether any model of one unit is in base contact with any of another."""
        return bool(self.contact.between(self.field, unit.models, other.models).any())

    def combat_of(self, unit: Unit) -> list[int]:
        """The locked units that are joined to one by base contact between enemies, itself included."""
        combat = [unit]
        for member in combat:
            others = [other for other in self.enemies_of(member.player) if LOCKED.on(other) and other not in combat]
            combat += [other for other in others if self.in_contact(member, other)]
        return sorted(member.id for member in combat)
