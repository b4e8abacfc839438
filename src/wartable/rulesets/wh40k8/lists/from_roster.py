"""The army that a roster lists."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from wartable.armies import limits
from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.roster import Force, Roster, Selection
from wartable.armies.splitting import free_slot, shares, tidy
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, naming
from wartable.rulesets.wh40k8.lists.detachments import benefit, chart_named, detachments
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.lists.rosters.gear import Text, texts_on
from wartable.rulesets.wh40k8.lists.rosters.heraldry import role_of, sub_factions, usual_factions
from wartable.rulesets.wh40k8.lists.rosters.mustering import muster
from wartable.rulesets.wh40k8.lists.rosters.scribe import Colours, Scribe
from wartable.rulesets.wh40k8.lists.rosters.squads import squads

RULESET = "wh40k8"
_FORCE = re.compile(r"(?P<name>.*?)(?: (?P<command_points>[-+]?\d{1,2}) ?CP)?")
_EARNED = re.compile(r"battle-forged cp|detachment cp", re.IGNORECASE)
_SET_ASIDE = re.compile(r"reinforcement points", re.IGNORECASE)


def army_from_roster(roster: Roster) -> Army:
    """A roster's units, with each ability read into phrases where all of its text is understood."""
    scribe = Scribe(roster)
    forces = [force for force in roster.all_forces() if any(map(rows.has_models, force.selections))]
    entries = [entry for force in roster.all_forces() for entry in force.selections]
    armoury = {spelling(each.name): each for entry in entries for each in entry.walk() if _is_a_weapon(each)}
    units: list[UnitEntry] = []
    for label, force in zip(_labels(forces), forces, strict=True):
        colours = Colours(force.name, list(_shared_texts(force)), sub_factions(force), usual_factions(force))
        for entry in filter(rows.has_models, force.selections):
            with naming(entry.name):
                units += (replace(unit, detachment=label) for unit in _choice(entry, units, armoury, scribe, colours))
            limits.at_most(limits.MOST_MODELS, sum(model.count for unit in units for model in unit.models), "models")
    if not units:
        raise BadInputError("this roster has no units. Add some, and export it again.")
    set_aside = [entry for entry in entries if _SET_ASIDE.search(entry.name) and not rows.has_models(entry)]
    for entry in entries:
        if not rows.has_models(entry) and entry not in set_aside and rows.cost(entry, rows.POINTS):
            units[0] = _paying_for(entry, units[0], scribe.notes)
    army_wide = _common([unit.rules for unit in units]) if len(units) > 1 else ()
    army = Army(
        ruleset=RULESET,
        name=roster.name or "Army",
        units=tuple(replace(unit, rules=_without(unit.rules, army_wide)) for unit in units),
        weapons=scribe.weapons,
        rules=army_wide,
        points_limit=roster.points_limit,
        notes=tuple(dict.fromkeys(scribe.notes)),
        reinforcement_points=round(sum(rows.cost(entry, rows.POINTS) for entry in set_aside)),
        command_points_spent=-round(
            sum(rows.cost(entry, rows.COMMAND_POINTS) for entry in entries if not _EARNED.search(entry.name))
        ),
    )
    return replace(army, notes=tuple(dict.fromkeys((*_disputes(army, forces), *army.notes))))


def _is_a_weapon(selection: Selection) -> bool:
    return bool(selection.profiles) and all(map(rows.is_weapon, selection.profiles))


def _labels(forces: Sequence[Force]) -> Iterator[str]:
    """The label of each force's Detachment. An unbound force has none."""
    seen: Counter[str] = Counter()
    for force in forces:
        match = _FORCE.fullmatch(force.name)
        assert match is not None, "the pattern matches any single line"
        chart = chart_named(match["name"])
        name = chart.name if chart else "" if "unbound" in force.name.casefold() else match["name"]
        seen[name] += 1
        yield f"{name} {seen[name]}" if name and seen[name] > 1 else name


def _disputes(army: Army, forces: Sequence[Force]) -> Iterator[str]:
    """A note for each Detachment whose Command Points are not what the roster says."""
    named = {label: _FORCE.fullmatch(force.name) for label, force in zip(_labels(forces), forces, strict=True)}
    for each in detachments(army):
        match, ours = named.get(each.label), benefit(army, each)
        if each.chart and match and match["command_points"] and int(match["command_points"]) != ours:
            theirs = f"The roster gives a {each.chart.name} Detachment {match['command_points']} Command Points."
            yield f"{theirs} It has the rulebook's {ours:+}."


def _shared_texts(force: Force) -> Iterator[Text]:
    """A Detachment's rules, and those of its choices that are not units. A Stratagem only costs Command Points."""
    yield from (Text(rule.name, rule.text) for rule in force.rules)
    for entry in force.selections:
        if not (rows.has_models(entry) or rows.cost(entry, rows.COMMAND_POINTS) or rows.cost(entry, rows.POINTS)):
            yield from (text for each in entry.walk() for text in texts_on(each))


def _choice(
    entry: Selection, earlier: Sequence[UnitEntry], armoury: Mapping[str, Selection], scribe: Scribe, colours: Colours
) -> list[UnitEntry]:
    """The units that one selection puts on the table. Their points and Power Ratings add up to its own."""
    role, parts = str(role_of(entry) or ""), squads(entry.name, muster(entry, armoury), scribe.notes)
    costs = [sum(model.points for model in squad.models) for squad in parts]
    points, powers = (shares(rows.cost(entry, kind), costs) for kind in (rows.POINTS, rows.POWER))
    is_a_squadron = sum(not squad.is_an_escort for squad in parts) > 1
    slot = free_slot(entry.name, {unit.slot for unit in earlier})
    units = []
    for squad, cost, power in zip(parts, points, powers, strict=True):
        models, rules = _with_shared_rules_apart(scribe.models(squad, role, colours))
        unit = UnitEntry(squad.name, models, role, cost, rules, power=round(power))
        units.append(
            replace(unit, parent=len(earlier)) if squad.is_an_escort else replace(unit, slot=slot * is_a_squadron)
        )
    return units


def _with_shared_rules_apart(models: Sequence[ModelEntry]) -> tuple[tuple[ModelEntry, ...], tuple[str, ...]]:
    shared = _common([model.rules for model in models])
    return tuple(replace(model, rules=_without(model.rules, shared)) for model in models), shared


def _paying_for(entry: Selection, unit: UnitEntry, notes: list[str]) -> UnitEntry:
    """A unit that bears the cost of something that has no models, such as a defence line."""
    points, power = rows.cost(entry, rows.POINTS), round(rows.cost(entry, rows.POWER))
    notes.append(f"{entry.name} has no profile and is not set up. Its {points:g} points are counted with {unit.name}.")
    return replace(unit, points=tidy(unit.points + points), power=unit.power + power, rules=(*unit.rules, entry.name))


def _common(lists: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(rule for rule in lists[0] if all(rule in each for each in lists))


def _without(rules: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    return tuple(rule for rule in rules if rule not in others)
