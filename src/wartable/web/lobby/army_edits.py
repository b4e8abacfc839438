"""Changes to an army's units that keep each one with its weapons, and with the unit that it was bought with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from wartable.armies.army import Army, UnitEntry, WeaponMode
from wartable.armies.cards import weapon_names
from wartable.errors import BadInputError
from wartable.typography import folded

Weapons: TypeAlias = Mapping[str, tuple[WeaponMode, ...]]


def edition(army: Army) -> str:
    """A mark that changes whenever the army does, so that an old page cannot change the wrong unit."""
    return sha256(msgspec.msgpack.encode(army)).hexdigest()[:12]


def only(army: Army, indices: Sequence[int]) -> Army:
    """An army of some of its units, and of the weapons that they carry."""
    return _unburdened(_arranged(army, indices), spare=army.weapons)


def without_unit(army: Army, index: int) -> Army:
    """An army that has lost a unit. Any that were bought with it stay."""
    if len(army.units) == 1:
        raise BadInputError("An army needs a unit. Add another first, or delete the army.")
    others = [other for other in range(len(army.units)) if other != index]
    return _unburdened(_arranged(army, others), spare=weapon_names(army.units[index]))


def with_copies(army: Army, source: Army, indices: Sequence[int]) -> Army:
    """An army with copies of another's units. Where both have a weapon of one name, its own serves."""
    if source.ruleset != army.ruleset:
        raise BadInputError(f"{source.name} is for {source.ruleset}, and {army.name} is for {army.ruleset}.")
    copied, first = only(source, indices), len(army.units)
    weapons = merged(copied.weapons, army.weapons)
    units = (replace(unit, parent=None if unit.parent is None else first + unit.parent) for unit in copied.units)
    if source.faction != army.faction:
        units = (replace(unit, faction=unit.faction or source.faction) for unit in units)
    return replace(
        army,
        units=(*army.units, *(_armed(unit, weapons) for unit in units)),
        weapons=weapons,
        special_rules=source.special_rules | army.special_rules,
    )


def with_unit(army: Army, index: int, unit: UnitEntry, profiles: Weapons, spares: Weapons) -> Army:
    """An army with a unit changed. `profiles` replace its weapons of the same names; `spares` supply any it lacks."""
    weapons = merged(spares, army.weapons, profiles)
    units = (*army.units[:index], unit, *army.units[index + 1 :])
    changed = replace(army, units=tuple(_armed(each, weapons) for each in units), weapons=weapons)
    unasked = weapons.keys() - army.weapons.keys() - profiles.keys()
    return _unburdened(changed, spare=[*weapon_names(army.units[index]), *unasked])


def in_order(army: Army) -> Army:
    """An army whose file will name the right parents: where one has a namesake, each unit follows its own."""
    order = list(_family(army, None))
    if len(order) != len(army.units):
        raise BadInputError("Two units cannot each be bought with the other.")
    names = [folded(unit.name) for unit in army.units]
    is_plain = all(unit.parent is None or names.count(names[unit.parent]) == 1 for unit in army.units)
    return army if is_plain else _arranged(army, order)


def merged(*armouries: Weapons) -> dict[str, tuple[WeaponMode, ...]]:
    """The weapons of several armouries. Of those whose names differ only in case, the last armoury's are kept."""
    merged: dict[str, tuple[WeaponMode, ...]] = {}
    for weapons in armouries:
        replaced = set(map(folded, weapons))
        merged = {name: modes for name, modes in merged.items() if folded(name) not in replaced} | dict(weapons)
    return merged


def _arranged(army: Army, indices: Sequence[int]) -> Army:
    places: dict[int | None, int] = {old: new for new, old in enumerate(indices)}
    units = (army.units[index] for index in indices)
    return replace(army, units=tuple(replace(unit, parent=places.get(unit.parent)) for unit in units))


def _unburdened(army: Army, spare: Iterable[str]) -> Army:
    """An army without those of some weapons that none of its models carries."""
    dropped = set(spare).difference(*map(weapon_names, army.units))
    return replace(army, weapons={name: modes for name, modes in army.weapons.items() if name not in dropped})


def _family(army: Army, parent: int | None) -> Iterator[int]:
    for index, unit in enumerate(army.units):
        if unit.parent == parent:
            yield index
            yield from _family(army, index)


def _armed(unit: UnitEntry, weapons: Weapons) -> UnitEntry:
    """A unit whose weapons are named just as an armoury names them."""
    spelt = {folded(name): name for name in weapons}

    def spelling(name: str) -> str:
        if folded(name) not in spelt:
            raise BadInputError(f"The weapon '{name}' has no profile. Add one under Weapon profiles.")
        return name if name in weapons else spelt[folded(name)]

    models = (
        replace(model, weapons=tuple(replace(each, name=spelling(each.name)) for each in model.weapons))
        for model in unit.models
    )
    return replace(unit, models=tuple(models))
