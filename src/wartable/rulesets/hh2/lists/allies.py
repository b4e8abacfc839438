"""Writing an army out so that it is still itself when it is joined to its allies' in a team game."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.detachments import inherited, leading_detachment
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.rulesets.hh2.profiles import Datasheet


def as_an_ally(army: Army) -> Army:
    """The same army, in which each unit names its detachment and each model has the army's rules that it gains."""
    leading, units = leading_detachment(army), []
    for unit, sheet in zip(army.units, datasheets(army), strict=True):
        models = tuple(_with_rules(unit, sheet, army.rules)) if sheet.detachment == leading else unit.models
        units.append(replace(unit, models=models, detachment=sheet.detachment))
    return replace(army, units=tuple(units), rules=())


def _with_rules(unit: UnitEntry, sheet: Datasheet, army_rules: tuple[str, ...]) -> Iterator[ModelEntry]:
    first = 0
    for entry in unit.models:
        profile = sheet.models[first]
        gained = inherited(army_rules, (*unit.rules, *entry.rules), UnitType(profile.unit_type, profile.sub_types))
        yield replace(entry, rules=(*entry.rules, *gained))
        first += entry.count
