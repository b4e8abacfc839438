"""Giving units further rules, written as in an army file."""

import tomllib
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.armies.declared_rules import special_rules
from wartable.armies.tables import TomlTable
from wartable.errors import BadInputError


def with_rules(army: Army, units: Iterable[int], rules: Sequence[str]) -> Army:
    """An army in which some units also have some rules. Each is a name, or an effect or a list of them in TOML."""
    names = [" ".join(rule.split()) for rule in rules]
    if not all(names):
        raise BadInputError("A rule to add is empty. Give its name, such as 'Shrouded (5+)'.")
    declared = {name: f"What if {n}" for n, name in enumerate(filter(_is_written_out, names), start=1)}
    written = special_rules(
        TomlTable({"special_rules": {key: _read(name) for name, key in declared.items()}}, "special_rules")
    )
    added, chosen = tuple(declared.get(name, name) for name in names), set(units)
    entries = (replace(unit, rules=unit.rules + added) if n in chosen else unit for n, unit in enumerate(army.units))
    return replace(army, units=tuple(entries), special_rules=army.special_rules | written)


def _is_written_out(rule: str) -> bool:
    return rule.startswith(("{", "["))


def _read(rule: str) -> object:
    try:
        return tomllib.loads(f"rule = {rule}")["rule"]
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = '{ effect = "Reroll", roll = "hit" }'
        raise BadInputError(f"The rule {rule} is not TOML such as {example}: {error}.") from error
