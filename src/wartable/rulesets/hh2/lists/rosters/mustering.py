"""Finding the units and models in a roster's tree. They are told by their profiles, since types cannot be trusted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import spelling
from wartable.rulesets.heresy.lists.enlisting import nearest_in_name
from wartable.rulesets.hh2.lists.roles import Role
from wartable.rulesets.hh2.lists.rosters.gear import rules_of
from wartable.rulesets.hh2.lists.rosters.issuing import Recruit, issue
from wartable.rulesets.hh2.lists.rosters.rows import has_models, is_weapon, stat_lines, unit_type
from wartable.rulesets.hh2.lists.unit_types import type_named_by

_ACT_APART = re.compile(
    r"(?:Dreadnought|Armiger|Moirax|Automata) Talon|Apothecarion|Techmarine Covenant|Medicae (?:Support|Section)",
    re.IGNORECASE,
)
"""The names and rules of entries that are bought together, and whose models then play as units of their own."""
_INDEPENDENT_CHARACTER = "Independent Character"
_INDUCTII = "Inductii Sub-type"
"""A category that a squad gains with an upgrade, and that its profiles do not show."""
_LIST_BUILDING_WORDS = re.compile(r" \(collective\)| w/ ?Options:?", re.IGNORECASE)


@dataclass(eq=False)
class Muster:
    """A unit found in a roster."""

    name: str
    role: str
    points: float
    models: list[Recruit]
    rules: list[str] = field(default_factory=list)
    parent: "Muster | None" = None
    slot: str = ""
    detachment: str = ""


def muster(entry: Selection, role: str) -> list[Muster]:
    """The unit that a selection stands for, then the units nested in it. Their points sum to the selection's."""
    inner = list(_inner_units(entry))
    others = [unit for selection in inner for unit in muster(selection, _role(selection, entry, role))]
    models = _models(entry, skipping=inner)
    own_points = entry.points - sum(each.points for each in inner)
    if not models:
        units = _under_heading(entry, others, own_points)
    elif any(map(_ACT_APART.search, (entry.name, *(rule for model in models for rule in model.rules)))):
        units = [*_one_each(models, role, own_points), *others]
    else:
        units = [Muster(entry.name, role, own_points, models), *others]
    _attach(units)
    return units


def _attach(units: Sequence[Muster]) -> None:
    """Give each retinue and transport that has no parent yet the first unit of its entry that could be one."""
    for unit in units:
        if unit.role in (Role.RETINUE, Role.DEDICATED_TRANSPORT) and unit.parent is None:
            above = units[: units.index(unit)]
            unit.parent = next((each for each in above if each.role != Role.DEDICATED_TRANSPORT), None)


def _inner_units(entry: Selection, within: Selection | None = None) -> Iterator[Selection]:
    for selection in (within or entry).selections:
        if _is_own_unit(selection, entry):
            yield selection
        else:
            yield from _inner_units(entry, selection)


def _is_own_unit(selection: Selection, entry: Selection) -> bool:
    """Whether a selection inside an entry is another unit: a transport, a retinue or a tercio's section."""
    if not has_models(selection):
        return False
    if _is_retinue(selection) or (_is_transport(selection) and not _all_vehicles(entry)):
        return True
    in_squadron = "Squadron" in entry.name and _all_vehicles(entry)
    return selection.type == "unit" and not in_squadron


def _is_retinue(selection: Selection) -> bool:
    return selection.type != "model" and any(rule.name.partition(" (")[0] == Role.RETINUE for rule in selection.rules)


def _is_transport(selection: Selection) -> bool:
    return _all_vehicles(selection) and any("Transport" in unit_type(line).sub_types for line in _lines_in(selection))


def _all_vehicles(selection: Selection) -> bool:
    return all(unit_type(line).name == "Vehicle" for line in _lines_in(selection))


def _lines_in(selection: Selection) -> Iterator[Profile]:
    return (line for each in selection.walk() for line in stat_lines(each))


def _role(selection: Selection, entry: Selection, role: str) -> str:
    if _is_transport(selection) and not _all_vehicles(entry):
        return Role.DEDICATED_TRANSPORT.value
    return Role.RETINUE.value if _is_retinue(selection) or _is_character(entry) else role


def _is_character(entry: Selection) -> bool:
    return _INDEPENDENT_CHARACTER in (*entry.categories, *(rule.name for rule in entry.rules))


def _models(selection: Selection, skipping: Sequence[Selection], offered: Sequence[Profile] = ()) -> list[Recruit]:
    """The models on and inside a selection, with their gear. `offered` are profiles that its parent holds for it."""
    inside = [each for each in selection.selections if each not in skipping and each.number]
    lines = stat_lines(selection)
    borrowers = [each for each in inside if lines and selection.type == "unit" and _lacks_profile(each)]
    holders = [each for each in inside if has_models(each) or each in borrowers]
    models = [model for each in holders for model in _models(each, skipping, lines if each in borrowers else ())]
    unclaimed = [line for line in lines or offered if all(line.name != model.profile.name for model in models)]
    own = _recruits(selection, unclaimed) if unclaimed and not borrowers else []
    if bearers := own if own and selection.type != "unit" else own + models:
        _equip(bearers, selection, [each for each in inside if each not in holders])
    return own + models


def _lacks_profile(selection: Selection) -> bool:
    return selection.type == "model" and not has_models(selection)


def _recruits(selection: Selection, lines: Sequence[Profile]) -> list[Recruit]:
    """The models that a selection is itself. Of several profiles, it has the one nearest its name."""
    line = nearest_in_name(lines, selection.name)
    unused = [f"Second profile: {each.name}" for each in stat_lines(selection) if each.name != line.name]
    name = _LIST_BUILDING_WORDS.sub("", selection.name)
    return [Recruit(name, line, selection.points / selection.number, rules=[*unused]) for _ in range(selection.number)]


def _equip(models: Sequence[Recruit], selection: Selection, upgrades: Sequence[Selection]) -> None:
    """Give models a selection's rules, the weapons and wargear whose profiles are on it, and its upgrades."""
    present = {name for model in models for name in unit_type(model.profile).sub_types}
    rules = [rule.name for rule in selection.rules if type_named_by(rule.name) not in present]
    if _INDEPENDENT_CHARACTER in selection.categories and len(models) == 1:
        rules.append(_INDEPENDENT_CHARACTER)
    if _INDUCTII in selection.categories:
        rules.append(_INDUCTII)
    for model in models:
        model.rules += rules
    carried = [profile for profile in selection.profiles if profile not in stat_lines(selection)]
    built_in = [Selection(profile.name, profiles=(profile,)) for profile in carried if not is_weapon(profile)]
    if weapons := tuple(filter(is_weapon, carried)):
        built_in.append(Selection(" and ".join(("Built in", *(each.name for each in weapons))), profiles=weapons))
    issue([*built_in, *(each for each in upgrades if not _only_names(each, selection))], models)


def _only_names(upgrade: Selection, selection: Selection) -> bool:
    """Whether an upgrade is the free choice to stay as named, like 'Centurion' among a Centurion's Consul options."""
    bare = not (upgrade.profiles or upgrade.rules or upgrade.selections or upgrade.points)
    return bare and spelling(upgrade.name) in map(spelling, (selection.name, *selection.name.split()))


def _under_heading(heading: Selection, units: list[Muster], own_points: float) -> list[Muster]:
    """Units bought under a heading with no models, like a tercio. Their own profiles give their types."""
    upgrades = [each for each in heading.selections if not has_models(each)]
    rules = [rule.name for rule in heading.rules if type_named_by(rule.name) is None]
    for unit in units:
        if unit.role != Role.DEDICATED_TRANSPORT:
            unit.rules += [*rules, *(rule for upgrade in upgrades for rule in rules_of(upgrade))]
    if units:
        units[0].points += own_points
    return units


def _one_each(models: Sequence[Recruit], role: str, total: float) -> list[Muster]:
    """A unit for each model. The first also bears what was paid for them all."""
    units = [Muster(model.name, role, model.points, [model]) for model in models]
    units[0].points += total - sum(unit.points for unit in units)
    return units
