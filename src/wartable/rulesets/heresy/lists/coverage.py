"""Which of the rules on an army take effect."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wartable.armies.army import Army, RuleUse
from wartable.effects.rulebook import Rulebook, name_and_argument, spelling
from wartable.errors import slip_for
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.heresy.lists.weapons import UnusableLine, WeaponLines


@dataclass(frozen=True)
class Coverage:
    """An army's rules, under their names in its edition's rulebook."""

    rulebook: Rulebook
    army: Army
    weapons: Mapping[str, WeaponLines[Any]]
    army_wide: Sequence[str]
    on_units: Sequence[Sequence[str]]
    """Each unit's own, with those of its weapons."""

    def rule_uses(self) -> list[RuleUse]:
        """Each rule once: army-wide rules, then weapons left out of play, then the rest by name.

        An army-wide rule that no unit has as its own counts as being on every unit.
        """
        names = {spelling(name): name for name in self.army_wide}
        units_with: Counter[str] = Counter()
        units_carrying: Counter[UnusableLine] = Counter()
        for unit, rules in enumerate(self.on_units):
            unusable = self._unusable_lines(unit)
            units_carrying.update(unusable)
            for name in distinct((*rules, *(rule for line in unusable for rule in line.rules))):
                units_with[names.setdefault(spelling(name), name)] += 1
        others = sorted((name for name in units_with if name not in self.army_wide), key=str.casefold)
        return [
            *(self._use(name, units_with[name] or len(self.on_units)) for name in self.army_wide),
            *(RuleUse(line.name, units, applied=False, lacks=line.reason) for line, units in units_carrying.items()),
            *(self._use(name, units_with[name]) for name in others),
        ]

    def unapplied_on(self, units: Sequence[int]) -> list[str]:
        """The rules that some units have, or have from their army, and that do not all take effect."""
        names = distinct((*self.army_wide, *(rule for unit in units for rule in self.on_units[unit])))
        return [
            *(self.rulebook.name_of(name) for name in names if not self.rulebook.is_applied(name)),
            *(line.name for unit in units for line in self._unusable_lines(unit)),
        ]

    def _use(self, name: str, units: int) -> RuleUse:
        book = self.rulebook
        return RuleUse(book.name_of(name), units, book.is_applied(name), name in self.army_wide, self._fault(name))

    def _fault(self, written: str) -> str:
        """What a rule lacks, or what is wrong with how it is written. One that is merely unknown has no fault."""
        if self.rulebook.knows(written):
            return self.rulebook.lacks(written) or ""
        name, argument = name_and_argument(written)
        if not argument and self.rulebook.knows(f"{name} (4)"):
            return "It needs its value in brackets."
        return slip_for(name, (*self.rulebook.names, *self.army.special_rules))

    def _unusable_lines(self, unit: int) -> list[UnusableLine]:
        carried = dict.fromkeys(weapon.name for model in self.army.units[unit].models for weapon in model.weapons)
        return [line for name in carried for line in self.weapons[name].unusable]
