"""An army's units as they take the field."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.printed import columns
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, naming
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.heresy.lists.bases import footprint
from wartable.rulesets.heresy.lists.disciplines import with_psychic_weapons
from wartable.rulesets.heresy.lists.holds import access, capacity
from wartable.rulesets.heresy.lists.own_rules import OwnRules
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.heresy.lists.weapons import WeaponLines, lines_of
from wartable.rulesets.hh2.buildings.terms import EMPLACEMENT_MOUNTED, FRONT_FIRE_POINTS
from wartable.rulesets.hh2.lists import holds
from wartable.rulesets.hh2.lists.detachments import detachment_of, inherited, leading_detachment
from wartable.rulesets.hh2.lists.fortifications import with_printed_fortifications
from wartable.rulesets.hh2.lists.mounts import EMPLACEMENT, mounts
from wartable.rulesets.hh2.lists.own_rules import own_rules
from wartable.rulesets.hh2.lists.unit_types import ARMOURED_TYPES, UnitType, type_named_by
from wartable.rulesets.hh2.lists.weapons import armoury
from wartable.rulesets.hh2.profiles import USUAL_ACCESS, Datasheet, ModelProfile, Mount, Stat, Weapon, WeaponProfile

WARRIOR_COLUMNS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
ARMOURED_COLUMNS = ("BS", "Front", "Side", "Rear", "HP")
FURTHER_ARMOURED_COLUMNS = ("WS", "S", "I", "A", "Inv", "Capacity", "Access", "Fire Points")


def datasheets(army: Army) -> tuple[Datasheet, ...]:
    """One datasheet for each of an army's units, in the same order. Equal armies get the very same objects."""
    return _datasheets(msgspec.msgpack.encode(army))


class _Stores(NamedTuple):
    """What a unit draws from its army."""

    weapons: Mapping[str, WeaponLines[WeaponProfile]]
    own_rules: OwnRules
    army_rules: Sequence[str] = ()


@lru_cache(maxsize=16)
def _datasheets(encoded: bytes) -> tuple[Datasheet, ...]:
    army = with_psychic_weapons(with_printed_fortifications(msgspec.msgpack.decode(encoded, type=Army)), __package__)
    stores = _Stores(armoury(army), own_rules(army))
    leading = leading_detachment(army)
    sheets = []
    for number, unit in enumerate(army.units, start=1):
        detachment = detachment_of(unit, army)
        with naming(f"unit {number} ({unit.name})"):
            models = _models(unit, stores._replace(army_rules=army.rules) if detachment == leading else stores)
        sheets.append(Datasheet(unit.name, unit.role, unit.points, models, unit.parent, unit.slot, detachment))
    return tuple(sheets)


def _models(unit: UnitEntry, stores: _Stores) -> tuple[ModelProfile, ...]:
    models: list[ModelProfile] = []
    for entry in unit.models:
        with naming(f"model '{entry.name}'"):
            models += [_model_profile(entry, unit, stores)] * entry.count
    return tuple(models)


def _model_profile(model: ModelEntry, unit: UnitEntry, stores: _Stores) -> ModelProfile:
    rules = distinct((*unit.rules, *model.rules))
    unit_type = UnitType.parse(model.type).including(*filter(None, map(type_named_by, rules)))
    unit_type.check_spelling()
    row = _row(model, unit_type)
    with_armys = distinct((*rules, *inherited(stores.army_rules, rules, unit_type)))
    with_armys = (*with_armys, *[FRONT_FIRE_POINTS] * holds.fires_only_ahead(row))
    return ModelProfile(
        name=model.name,
        unit_type=unit_type.name,
        sub_types=unit_type.sub_types,
        characteristics=_characteristics(row, unit_type),
        armour_save=_save(row, "Sv"),
        invulnerable_save=_save(row, "Inv"),
        weapons=tuple(_weapons(model, mounts(model, unit.name, unit_type), stores.weapons)),
        special_rules=stores.own_rules.resolve(rule for rule in with_armys if type_named_by(rule) is None),
        footprint=footprint(__package__, model, unit.name, unit_type, rules),
        capacity=capacity(row),
        access=tuple(map(Stat, access(row))) or USUAL_ACCESS,
        fire_points=holds.fire_points(row),
    )


def _row(model: ModelEntry, unit_type: UnitType) -> dict[str, str]:
    if unit_type.name == "Vehicle":
        return columns(model.profile, ("M", *ARMOURED_COLUMNS), FURTHER_ARMOURED_COLUMNS)
    if unit_type.name in ARMOURED_TYPES:
        return columns(
            holds.with_size(model.profile, unit_type.sub_types), ARMOURED_COLUMNS, ("M", *FURTHER_ARMOURED_COLUMNS)
        )
    return columns(model.profile, WARRIOR_COLUMNS, ["Inv"])


def _characteristics(row: Mapping[str, str], unit_type: UnitType) -> dict[Stat, int]:
    characteristics = {}
    for stat in Stat:
        with naming(stat):
            characteristics[stat] = values.characteristic(row.get(stat, "-"))
    vital = (Stat.HP,) if unit_type.name == "Vehicle" else () if Stat.HP in row else (Stat.S, Stat.T, Stat.W)
    if unit_type.name in ARMOURED_TYPES and not vital and not characteristics[Stat.HP]:
        characteristics[Stat.W] = 1  # nothing can harm a barricade, and with no Wound it would be a casualty
    for stat in vital:
        if not characteristics[stat]:
            raise BadInputError(f"{stat} must be 1 or more, or the model is a casualty before the battle begins.")
    return characteristics


def _save(row: Mapping[str, str], column: str) -> int | None:
    with naming(column):
        return values.save(row.get(column, "-"))


def _weapons(
    model: ModelEntry, mounted: Iterable[Mount], weapons: Mapping[str, WeaponLines[WeaponProfile]]
) -> Iterator[Weapon]:
    for carried, mount in zip(model.weapons, mounted, strict=True):
        if modes := lines_of(carried.name, weapons).usable:
            if spelling(carried.mount) == spelling(EMPLACEMENT):
                modes = [replace(mode, special_rules=(*mode.special_rules, EMPLACEMENT_MOUNTED)) for mode in modes]
            yield Weapon(carried.name, tuple(modes), mount)
