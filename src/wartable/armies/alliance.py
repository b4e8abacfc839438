"""Several armies as the one army of a team."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wartable.armies.army import Army, UnitEntry
from wartable.errors import BadInputError


def alliance(allies: Sequence[Army], names: Sequence[str]) -> Army:
    """An army with each ally's units in turn, which keep their own army's rules, weapons and detachments.

    `names` tell the allies apart, where two have a weapon or a detachment of one name. It has the allies' Allegiance
    if they share one.
    """
    if len(allies) == 1:
        return allies[0]
    is_united = len({ally.allegiance.casefold() for ally in allies}) == 1
    joined = Army(allies[0].ruleset, " & ".join(names), (), allegiance=allies[0].allegiance if is_united else "")
    for ally, name in zip(allies, names, strict=True):
        for rule, effects in ally.special_rules.items():
            if joined.special_rules.get(rule, effects) != effects:
                raise BadInputError(f"Two allies each declare their own rule '{rule}'. Rename that of '{name}'.")
        called = {
            weapon: weapon if joined.weapons.get(weapon, modes) == modes else f"{weapon} ({name})"
            for weapon, modes in ally.weapons.items()
        }
        joined = replace(
            joined,
            units=(*joined.units, *(_enlisted(unit, ally, name, called, len(joined.units)) for unit in ally.units)),
            weapons=joined.weapons | {called[weapon]: modes for weapon, modes in ally.weapons.items()},
            special_rules=joined.special_rules | ally.special_rules,
            reinforcement_points=joined.reinforcement_points + ally.reinforcement_points,
            command_points_spent=joined.command_points_spent + ally.command_points_spent,
        )
    return joined


def _enlisted(unit: UnitEntry, army: Army, name: str, called: Mapping[str, str], first: int) -> UnitEntry:
    models = tuple(
        replace(model, weapons=tuple(replace(each, name=called.get(each.name, each.name)) for each in model.weapons))
        for model in unit.models
    )
    return replace(
        unit,
        models=models,
        rules=(*unit.rules, *army.rules),
        parent=None if unit.parent is None else first + unit.parent,
        detachment=unit.detachment and f"{unit.detachment} ({name})",
        faction=unit.faction or army.faction,
    )
