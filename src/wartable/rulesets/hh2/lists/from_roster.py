"""A roster as an army."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from wartable.armies import limits
from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode
from wartable.armies.roster import Force, Roster, Selection
from wartable.errors import BadInputError
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh2.lists.detachments import LEGIONES_ASTARTES
from wartable.rulesets.hh2.lists.rosters import rows
from wartable.rulesets.hh2.lists.rosters.arms import Arm
from wartable.rulesets.hh2.lists.rosters.army_rules import (
    allegiance,
    army_rules,
    chart,
    detachment_kind,
    legion_trait,
    settings,
)
from wartable.rulesets.hh2.lists.rosters.gear import WARLORD
from wartable.rulesets.hh2.lists.rosters.issuing import Recruit
from wartable.rulesets.hh2.lists.rosters.loadout import (
    master_craft_one,
    pairs_among,
    with_modes_joined,
    with_sponsons_paired,
)
from wartable.rulesets.hh2.lists.rosters.misprints import mended
from wartable.rulesets.hh2.lists.rosters.mustering import Muster, muster
from wartable.rulesets.hh2.lists.unit_types import type_named_by
from wartable.rulesets.hh2.profiles import PRIMARY

RULESET = "hh2"
_ANY_LEGION = f"{LEGIONES_ASTARTES} (X)"
_Weapons = dict[str, tuple[WeaponMode, ...]]


def army_from_roster(roster: Roster) -> Army:
    """The army that a roster lists, with its values as printed."""
    forces = sorted(roster.all_forces(), key=lambda force: detachment_kind(force) != PRIMARY)
    limits.at_most(limits.MOST_MODELS, sum(map(_most_models, forces)), "models")
    units = list(_units(forces))
    if not units:
        raise BadInputError("the roster has no units. Add some in the list builder, and export it again.")
    units[0].points += sum(rows.points(setting) for force in forces for setting in settings(force))
    notes = [note for force in forces for note in _corrections(force)]
    notes += [note for unit in units for model in unit.models for note in master_craft_one(model)]
    weapons: _Weapons = {}
    entries = tuple(_unit_entry(unit, units, weapons) for unit in units)
    return Army(
        ruleset=RULESET,
        name=roster.name or "Army",
        units=entries,
        weapons=weapons,
        rules=_tidy(army_rules(forces[0])),
        allegiance=next(filter(None, map(allegiance, forces)), ""),
        chart=chart(forces[0]),
        points_limit=roster.points_limit,
        notes=tuple(dict.fromkeys(notes)),
    )


def _corrections(force: Force) -> Iterator[str]:
    profiles = (profile for entry in force.selections for each in entry.walk() for profile in each.profiles)
    return (note for profile in profiles for note in rows.corrections(profile))


def _most_models(force: Force) -> int:
    """A bound on a detachment's models, found without making them."""
    selections = (each for entry in force.selections for each in entry.walk())
    return sum(each.number for each in selections if each.type == "model" or rows.stat_lines(each))


def _units(forces: Sequence[Force]) -> Iterator[Muster]:
    """Every unit. The first detachment's rules are the army's, and those of any other go on its units."""
    detachments: Counter[str] = Counter()
    slots: Counter[str] = Counter()
    for force in forces:
        detachment = _numbered(detachment_kind(force), detachments)
        rules = [] if force is forces[0] else [rule for rule in army_rules(force) if rule != legion_trait(force)]
        if allegiance(force) and allegiance(forces[0]) not in ("", allegiance(force)):
            rules.append(allegiance(force))
        for name, units in _choices(force):
            slot = _numbered(name, slots) if sum(unit.parent is None for unit in units) > 1 else ""
            for unit in units:
                unit.rules += rules
                unit.slot = "" if unit.parent else slot
                unit.detachment = "" if detachment == PRIMARY else detachment
                yield unit


def _numbered(name: str, used: Counter[str]) -> str:
    used[name] += 1
    return name if used[name] == 1 else f"{name} {used[name]}"


def _choices(force: Force) -> Iterator[tuple[str, list[Muster]]]:
    """The name of each entry in a detachment, and the units that it stands for."""
    trait = legion_trait(force)
    for entry in force.selections:
        if rows.has_models(entry):
            units = muster(entry, role=entry.primary_category.rstrip(":"))
            if trait and _is_of_the_legion(entry):
                for unit in units:
                    _enrol(unit, trait)
            yield entry.name, units
        elif entry.type in ("unit", "model"):
            raise BadInputError(f"'{entry.name}' has no model with a profile. Finish or remove it, and export again.")


def _is_of_the_legion(entry: Selection) -> bool:
    """Catalogues mark such units with a category, a blank for the trait, or only the names of their profiles."""
    lines = (line for each in entry.walk() for line in rows.stat_lines(each))
    return (
        LEGIONES_ASTARTES in entry.categories
        or any(line.name.startswith("Legion") for line in lines)
        or any(each.name == _ANY_LEGION for each in entry.walk())
    )


def _enrol(unit: Muster, trait: str) -> None:
    """Give a unit its Legion's trait, in the place of any blank that was left for it."""
    unit.rules = [trait, *(rule for rule in unit.rules if rule != _ANY_LEGION)]
    for model in unit.models:
        model.rules = [rule for rule in model.rules if rule != _ANY_LEGION]


def _unit_entry(unit: Muster, army: Sequence[Muster], weapons: _Weapons) -> UnitEntry:
    """A unit with alike models counted together, and the rules that all of them have on the unit itself."""
    rules = {model: _tidy((*unit.rules, *model.rules, *pairs_among(model.arms))) for model in unit.models}
    shared = tuple(
        rule for rule in rules[unit.models[0]] if rule != WARLORD and all(rule in each for each in rules.values())
    )
    alike: Counter[object] = Counter()
    entries: dict[object, ModelEntry] = {}
    for model in unit.models:
        entry = _model_entry(model, tuple(rule for rule in rules[model] if rule not in shared), weapons)
        carried = frozenset(Counter(entry.weapons).items())
        likeness = (entry.name, entry.type, tuple(entry.profile.items()), carried, frozenset(entry.rules))
        entries.setdefault(likeness, entry)
        alike[likeness] += 1
    models = tuple(replace(entry, count=alike[likeness]) for likeness, entry in entries.items())
    points = round(unit.points, 2)
    return UnitEntry(
        name=unit.name,
        models=models,
        role=unit.role,
        points=int(points) if points == int(points) else points,
        rules=shared,
        parent=army.index(unit.parent) if unit.parent else None,
        slot=unit.slot,
        detachment=unit.detachment,
    )


def _model_entry(model: Recruit, rules: tuple[str, ...], weapons: _Weapons) -> ModelEntry:
    unit_type = rows.unit_type(model.profile).including(*filter(None, map(type_named_by, model.rules)))
    arms = with_sponsons_paired(with_modes_joined(model.arms))
    carried = tuple(Carried(_name_in_armoury(arm, weapons), arm.mount) for arm in arms)
    return ModelEntry(model.name, rows.model_row(model.profile), type=str(unit_type), weapons=carried, rules=rules)


def _name_in_armoury(arm: Arm, weapons: _Weapons) -> str:
    """Add a weapon to the army's, numbering it if another of that name has a different profile."""
    names = (arm.name if number == 1 else f"{arm.name} #{number}" for number in count(1))
    return next(name for name in names if weapons.setdefault(name, arm.modes) == arm.modes)


def _tidy(rules: Iterable[str]) -> tuple[str, ...]:
    """Rules once each, without those that only name a unit type, and the stray numbers that catalogues hold."""
    named = (rule for rule in distinct(map(mended, rules)) if any(map(str.isalpha, rule)))
    return tuple(rule for rule in named if type_named_by(rule) is None)
