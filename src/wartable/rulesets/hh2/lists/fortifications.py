"""The rulebook's Fortifications, which an army need only name. Their values are in `fortifications.toml`."""

import tomllib
from functools import cache
from importlib import resources

from msgspec.structs import replace

from wartable.armies.army import Army, Carried, ModelEntry
from wartable.armies.army_file import army_from_toml
from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.lists.mounts import EMPLACEMENT
from wartable.rulesets.hh2.lists.rule_names import mentions

_EMPLACED = ("Icarus lascannon", "Skyreaper battery")


def with_printed_fortifications(army: Army) -> Army:
    """An army with all that it leaves unsaid about its Fortifications filled in from the rulebook."""
    units = tuple(replace(unit, models=tuple(map(_completed, unit.models))) for unit in army.units)
    carried = {weapon.name for unit in units for model in unit.models for weapon in model.weapons}
    weapons = {name: modes for name, modes in _printed().weapons.items() if name in carried}
    return replace(army, units=units, weapons=weapons | army.weapons)


def _completed(model: ModelEntry) -> ModelEntry:
    """A model's own values stand, other than blanks and dashes."""
    name = spelling(model.name.partition(" (")[0])
    printed = next((each for each in _printed().units[0].models if spelling(each.name) == name), None)
    if printed is None:
        return model
    given = {spelling(column): (column, value) for column, value in model.profile.items() if value not in ("", "-")}
    profile = {spelling(column): (column, value) for column, value in printed.profile.items()} | given
    options = {rule: name for rule in model.rules for name in _EMPLACED if mentions(rule, [name])}
    own = [replace(each, mount=EMPLACEMENT) if mentions(each.name, _EMPLACED) else each for each in model.weapons]
    usual = [each for each in printed.weapons if not any(mentions(other.name, [each.name]) for other in own)]
    chosen = [Carried(name, EMPLACEMENT) for name in options.values() if not any(mentions(o.name, [name]) for o in own)]
    return replace(
        model,
        type=model.type or printed.type,
        profile=dict(profile.values()),
        weapons=(*usual, *own, *chosen),
        rules=(*printed.rules, *(rule for rule in model.rules if rule not in options)),
        base=model.base or printed.base,
    )


@cache
def _printed() -> Army:
    return army_from_toml(
        tomllib.loads(resources.files(__package__).joinpath("fortifications.toml").read_text("utf-8"))
    )
