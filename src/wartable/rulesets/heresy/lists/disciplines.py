"""The psychic weapons that come with a Psychic Discipline. Their values are in each edition's `disciplines.toml`."""

from msgspec.structs import replace

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.starters import army_in, with_units
from wartable.effects.rulebook import spelling

_HEADING = spelling("Psychic Discipline")


def with_psychic_weapons(army: Army, package: str) -> Army:
    """An army whose Psykers have the weapons of their disciplines. The army's own weapon of a name stands."""
    printed = army_in(package, "disciplines.toml")
    units = tuple(replace(it, models=tuple(_armed(model, it, printed) for model in it.models)) for it in army.units)
    return with_units(army, units, printed)


def _armed(model: ModelEntry, unit: UnitEntry, printed: Army) -> ModelEntry:
    known = {spelling(rule).removeprefix(_HEADING) for rule in (*unit.rules, *model.rules)}
    disciplines = (each for each in printed.units[0].models if spelling(each.name) in known)
    granted = dict.fromkeys(weapon for each in disciplines for weapon in each.weapons)
    own = {spelling(weapon.name) for weapon in model.weapons}
    return replace(model, weapons=(*model.weapons, *(each for each in granted if spelling(each.name) not in own)))
