"""An army's units as they take the field."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.effects.rulebook import spelling
from wartable.errors import naming
from wartable.rulesets.heresy.lists.bases import footprint
from wartable.rulesets.heresy.lists.disciplines import with_psychic_weapons
from wartable.rulesets.heresy.lists.holds import access, capacity
from wartable.rulesets.heresy.lists.own_rules import OwnRules
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.heresy.lists.weapons import WeaponLines, lines_of
from wartable.rulesets.hh3.lists.mounts import mounts, part_of
from wartable.rulesets.hh3.lists.own_rules import own_rules
from wartable.rulesets.hh3.lists.primes import prime_named, with_advantage
from wartable.rulesets.hh3.lists.roles import role_named
from wartable.rulesets.hh3.lists.rows import Rows, rows_of
from wartable.rulesets.hh3.lists.traits import usual_trait
from wartable.rulesets.hh3.lists.unit_types import UnitType
from wartable.rulesets.hh3.lists.weapons import armoury
from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile, Stat, Weapon, WeaponProfile
from wartable.table.terrain import ALLEGIANCES


def datasheets(army: Army) -> tuple[Datasheet, ...]:
    """One datasheet for each of an army's units, in the same order. Equal armies get the very same objects."""
    return _datasheets(msgspec.msgpack.encode(army))


class _Stores(NamedTuple):
    """What a unit draws from its army."""

    army: Army
    weapons: Mapping[str, WeaponLines[WeaponProfile]]
    own_rules: OwnRules


@lru_cache(maxsize=16)
def _datasheets(encoded: bytes) -> tuple[Datasheet, ...]:
    army = with_psychic_weapons(msgspec.msgpack.decode(encoded, type=Army), __package__)
    stores = _Stores(army, armoury(army), own_rules(army))
    sheets = []
    for number, unit in enumerate(army.units, start=1):
        with naming(f"unit {number} ({unit.name})"):
            sheets.append(_datasheet(unit, stores))
    return tuple(sheets)


def _datasheet(unit: UnitEntry, stores: _Stores) -> Datasheet:
    models: list[ModelProfile] = []
    for entry in unit.models:
        with naming(f"model '{entry.name}'"):
            models += [_model_profile(entry, unit, stores)] * entry.count
    role, faction = str(role_named(unit.role) or unit.role), _faction(unit, stores.army)
    return Datasheet(unit.name, role, unit.points, with_advantage(models, prime_named(unit.prime)), faction)


def _model_profile(model: ModelEntry, unit: UnitEntry, stores: _Stores) -> ModelProfile:
    rules = _rules(model, unit, stores.army)
    unit_type = UnitType.parse(model.type).including(*filter(None, map(UnitType.named_by, rules)))
    unit_type.check_spelling()
    rows = rows_of(model, unit_type)
    return ModelProfile(
        name=model.name,
        unit_type=unit_type.name,
        sub_types=unit_type.sub_types,
        characteristics=rows.characteristics(),
        armour_save=rows.save("SAV"),
        invulnerable_save=rows.save("INV"),
        weapons=tuple(_weapons(model, unit.name, unit_type, rows, stores)),
        special_rules=stores.own_rules.resolve(rule for rule in rules if UnitType.named_by(rule) is None),
        footprint=footprint(__package__, model, unit.name, unit_type, rules),
        traits=_traits(model, unit, stores.army),
        parts=rows.parts,
        capacity=capacity(rows.row),
        access=tuple(map(Stat, access(rows.row))) or ModelProfile.access,
    )


def _rules(model: ModelEntry, unit: UnitEntry, army: Army) -> tuple[str, ...]:
    """The army's rules are for its own Faction. A Faction's Prime Advantage is a rule like any other."""
    is_ally = bool(army.faction) and spelling(unit.faction or army.faction) != spelling(army.faction)
    prime = () if prime_named(unit.prime) else (unit.prime,)
    return distinct((*unit.rules, *model.rules, *prime, *(() if is_ally else army.rules)))


def _traits(model: ModelEntry, unit: UnitEntry, army: Army) -> tuple[str, ...]:
    """A model that has no Allegiance of its own has its army's."""
    own = list(map(usual_trait, model.traits))
    allegiance = "" if any(each in own for each in ALLEGIANCES) else army.allegiance
    return distinct((*own, allegiance, _faction(unit, army)))


def _faction(unit: UnitEntry, army: Army) -> str:
    """A unit's Faction, spelt as it first is in the army."""
    own = spelling(unit.faction or army.faction)
    written = (army.faction, *(each.faction for each in army.units))
    return usual_trait(next(each for each in written if spelling(each) == own))


def _weapons(model: ModelEntry, unit_name: str, unit_type: UnitType, rows: Rows, stores: _Stores) -> Iterator[Weapon]:
    parts = [part for part, _ in rows.parts]
    for carried, mount in zip(model.weapons, mounts(model, unit_name, unit_type), strict=True):
        if modes := lines_of(carried.name, stores.weapons).usable:
            yield Weapon(carried.name, tuple(modes), mount, part_of(carried, mount, parts))
