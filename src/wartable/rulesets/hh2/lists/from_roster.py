"""A roster as an army."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry
from wartable.armies.roster import Force, Roster, Selection
from wartable.errors import BadInputError
from wartable.rulesets.heresy.lists import enlisting
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh2.lists.detachments import LEGIONES_ASTARTES
from wartable.rulesets.hh2.lists.rosters import rows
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


def army_from_roster(roster: Roster) -> Army:
    """The army that a roster lists, with its values as printed."""
    forces = sorted(roster.all_forces(), key=lambda force: detachment_kind(force) != PRIMARY)
    enlisting.check_size(roster, rows.stat_lines)
    units = list(_units(forces))
    if not units:
        raise BadInputError(enlisting.NO_UNITS)
    units[0].points += sum(setting.points for force in forces for setting in settings(force))
    notes = [note for force in forces for note in _corrections(force)]
    notes += [note for unit in units for model in unit.models for note in master_craft_one(model)]
    weapons: enlisting.Armoury = {}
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


def _units(forces: Sequence[Force]) -> Iterator[Muster]:
    """Every unit. The first detachment's rules are the army's, and those of any other go on its units."""
    detachments: Counter[str] = Counter()
    slots: Counter[str] = Counter()
    for force in forces:
        detachment = enlisting.numbered(detachment_kind(force), detachments)
        rules = [] if force is forces[0] else [rule for rule in army_rules(force) if rule != legion_trait(force)]
        if allegiance(force) and allegiance(forces[0]) not in ("", allegiance(force)):
            rules.append(allegiance(force))
        for name, units in _choices(force):
            slot = enlisting.numbered(name, slots) if sum(unit.parent is None for unit in units) > 1 else ""
            for unit in units:
                unit.rules += rules
                unit.slot = "" if unit.parent else slot
                unit.detachment = "" if detachment == PRIMARY else detachment
                yield unit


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
        else:
            enlisting.check_is_no_unit(entry)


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


def _unit_entry(unit: Muster, army: Sequence[Muster], weapons: enlisting.Armoury) -> UnitEntry:
    """A unit with alike models counted together, and the rules that all of them have on the unit itself."""
    rules = {model: _tidy((*unit.rules, *model.rules, *pairs_among(model.arms))) for model in unit.models}
    shared = tuple(rule for rule in enlisting.common_to(list(rules.values())) if rule != WARLORD)
    own = {model: tuple(rule for rule in rules[model] if rule not in shared) for model in unit.models}
    return UnitEntry(
        name=unit.name,
        models=enlisting.counted(_model_entry(model, own[model], weapons) for model in unit.models),
        role=unit.role,
        points=enlisting.as_points(unit.points),
        rules=shared,
        parent=army.index(unit.parent) if unit.parent else None,
        slot=unit.slot,
        detachment=unit.detachment,
    )


def _model_entry(model: Recruit, rules: tuple[str, ...], weapons: enlisting.Armoury) -> ModelEntry:
    unit_type = rows.unit_type(model.profile).including(*filter(None, map(type_named_by, model.rules)))
    arms = with_sponsons_paired(with_modes_joined(model.arms))
    carried = tuple(Carried(enlisting.name_in_armoury(arm.name, arm.modes, weapons), arm.mount) for arm in arms)
    return ModelEntry(model.name, rows.model_row(model.profile), type=str(unit_type), weapons=carried, rules=rules)


def _tidy(rules: Iterable[str]) -> tuple[str, ...]:
    """Rules once each, without those that only name a unit type, and the stray numbers that catalogues hold."""
    named = (rule for rule in distinct(map(mended, rules)) if any(map(str.isalpha, rule)))
    return tuple(rule for rule in named if type_named_by(rule) is None)
