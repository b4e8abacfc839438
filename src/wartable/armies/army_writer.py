"""Writing an Army as an army file, laid out for a player to edit."""

from collections.abc import Iterator, Mapping

import tomli_w

from wartable.armies.armoury import ABILITIES
from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode
from wartable.armies.army_file import VERSION

_WIDEST = 120


def army_as_toml(army: Army) -> str:
    """The text of an army file that reads back as this army."""
    heading = [
        *_lines(version=VERSION, ruleset=army.ruleset, name=army.name),
        *_lines(allegiance=army.allegiance, faction=army.faction, chart=army.chart, points_limit=army.points_limit),
        *_lines(reinforcement_points=army.reinforcement_points, command_points_spent=army.command_points_spent),
        *_lines(notes=army.notes, rules=army.rules),
    ]
    own_rules = [_pair(name, effects) for name, effects in army.special_rules.items()]
    blocks = [heading, *([["[special_rules]", *own_rules]] if own_rules else []), *_weapon_blocks(army.weapons)]
    for unit in army.units:
        blocks.append(_unit_block(unit, army))
        blocks.extend(_model_block(model) for model in unit.models)
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _weapon_blocks(weapons: Mapping[str, tuple[WeaponMode, ...]]) -> Iterator[list[str]]:
    plain = {name: _row(modes[0]) for name, modes in weapons.items() if len(modes) == 1 and not modes[0].name}
    yield ["[weapons]", *(_pair(name, profile) for name, profile in plain.items())]
    for name, modes in weapons.items():
        if name not in plain:
            yield [f"[weapons.{_key(name)}]", *(_pair(mode.name, _row(mode)) for mode in modes)]


def _row(mode: WeaponMode) -> Mapping[str, object]:
    return {**mode.profile, ABILITIES: mode.abilities} if mode.abilities else mode.profile


def _unit_block(unit: UnitEntry, army: Army) -> list[str]:
    parent = "" if unit.parent is None else army.units[unit.parent].name
    return [
        "[[units]]",
        *_lines(name=unit.name, role=unit.role, points=unit.points, power=unit.power),
        *_lines(parent=parent, slot=unit.slot, detachment=unit.detachment, understrength=unit.understrength),
        *_lines(faction=unit.faction, prime=unit.prime, rules=unit.rules),
    ]


def _model_block(model: ModelEntry) -> list[str]:
    weapons = tuple(map(written_weapon, model.weapons))
    return [
        "[[units.models]]",
        *_lines(name=model.name, count=model.count, type=model.type, keywords=model.keywords, factions=model.factions),
        *_lines(traits=model.traits),
        *(_lines(profile=model.profile) if model.profile or not model.profiles else ()),
        *(f"profiles.{_pair(name, row)}" for name, row in model.profiles.items()),
        *_lines(track=model.track),
        *_lines(weapons=weapons, rules=model.rules, base=model.base),
    ]


def written_weapon(weapon: Carried) -> str | dict[str, str]:
    """A carried weapon as an army file has it: its name, or a table if there is more to say."""
    where = {key: value for key, value in (("mount", weapon.mount), ("part", weapon.part)) if value}
    return {"name": weapon.name, **where} if where else weapon.name


def _lines(**values: object) -> list[str]:
    return [_line(key, value) for key, value in values.items() if value or key in ("name", "profile")]


def _line(key: str, value: object) -> str:
    """A key and its value. A list that is too long for one line has a line for each item."""
    line = _pair(key, value)
    if len(line) <= _WIDEST or not isinstance(value, tuple):
        return line
    return "\n".join([f"{_key(key)} = [", *(f"    {_inline(each)}," for each in value), "]"])


def _pair(key: str, value: object) -> str:
    return f"{_key(key)} = {_inline(value)}"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    """A value on one line, so that a profile reads like a row of the rulebook. tomli-w would spread it over many."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(key, each) for key, each in value.items()) + " }"
    if isinstance(value, tuple | list):
        return "[" + ", ".join(_inline(each) for each in value) + "]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")
