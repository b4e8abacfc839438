"""Which of the rules on an army take effect."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.armies.army import Army, RuleUse, UnitEntry
from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.own_rules import OwnRules
from wartable.rulesets.hh2.lists.rule_names import distinct
from wartable.rulesets.hh2.lists.weapons import UnusableLine, WeaponLines, armoury
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.special_rules import RULEBOOK


def rule_uses(army: Army) -> list[RuleUse]:
    """Each rule on an army once: army-wide rules, then weapons left out of play, then the rest by name.

    An army-wide rule that no unit has as its own counts as being on every unit.
    """
    weapons = armoury(army)
    army_wide = OwnRules.of(army).resolve(distinct(army.rules))
    names = {spelling(name): name for name in army_wide}
    units_with: Counter[str] = Counter()
    units_carrying: Counter[UnusableLine] = Counter()
    for unit, datasheet in zip(army.units, datasheets(army), strict=True):
        unusable = _unusable_lines(unit, weapons)
        units_carrying.update(unusable)
        for name in distinct((*_rules_on(datasheet), *(rule for line in unusable for rule in line.rules))):
            units_with[names.setdefault(spelling(name), name)] += 1
    return [
        *(_use(name, units_with[name] or len(army.units), army_wide=True) for name in army_wide),
        *(RuleUse(line.name, units, applied=False, lacks=line.reason) for line, units in units_carrying.items()),
        *(_use(name, units_with[name]) for name in sorted(units_with, key=str.casefold) if name not in army_wide),
    ]


def unapplied_on(army: Army, units: Sequence[int]) -> list[str]:
    """The rules that some of an army's units have, or have from their army, and that do not all take effect."""
    weapons, sheets, names = armoury(army), datasheets(army), list(OwnRules.of(army).resolve(distinct(army.rules)))
    unusable = [line.name for unit in units for line in _unusable_lines(army.units[unit], weapons)]
    names += [rule for unit in units for rule in _rules_on(sheets[unit])]
    return [*(RULEBOOK.name_of(name) for name in distinct(names) if not RULEBOOK.is_applied(name)), *unusable]


def _use(name: str, units: int, *, army_wide: bool = False) -> RuleUse:
    return RuleUse(RULEBOOK.name_of(name), units, RULEBOOK.is_applied(name), army_wide, RULEBOOK.lacks(name) or "")


def _rules_on(datasheet: Datasheet) -> Iterator[str]:
    for model in dict.fromkeys(datasheet.models):
        yield from model.rules
        for weapon in model.weapons:
            for mode in weapon.modes:
                yield from mode.rules


def _unusable_lines(unit: UnitEntry, weapons: dict[str, WeaponLines]) -> list[UnusableLine]:
    carried = dict.fromkeys(weapon.name for model in unit.models for weapon in model.weapons)
    return [line for name in carried for line in weapons[name].unusable]
