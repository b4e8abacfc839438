"""Whether an army keeps to the rules for choosing one."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wartable.armies.army import Army, Verdict
from wartable.errors import did_you_mean
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists import detachments as forged
from wartable.rulesets.wh40k8.lists import squadrons
from wartable.rulesets.wh40k8.lists.abilities import says
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of, role_named
from wartable.rulesets.wh40k8.lists.detachments import Detachment
from wartable.rulesets.wh40k8.profiles import Role

OPEN_PLAY = ("only-war", "annihilation", "hold-at-all-costs", "death-or-glory")
"""The missions for which any collection of units is an army."""
WARLORD = "Warlord"
HAS_A_TRAIT = "Has a Warlord Trait"
"""Marks a Warlord whose trait is from a codex. It is not an ability of its own."""
AS_A_TRAIT = "as a Warlord Trait"
"""The qualifier that tells that trait from his other abilities."""
CORE_TRAITS = ("Legendary Fighter", "Inspiring Leader", "Tenacious Survivor")
_TOO_BROAD = frozenset({"CHAOS", "IMPERIUM", "AELDARI", "YNNARI", "TYRANIDS"})
_UNLIMITED_ROLES = (Role.TROOPS, Role.DEDICATED_TRANSPORT)


class EventLimit(NamedTuple):
    """The organised event guidelines, for games of up to so many points."""

    points: int
    most: int
    """Of Detachments, and of any one datasheet."""


EVENT_LIMITS = (EventLimit(1000, 2), EventLimit(2000, 3), EventLimit(3000, 4))


def check(army: Army, points: int | None = None, mission: str | None = None) -> Verdict:
    """Judge an army for a mission, or with none for matched play, within a points limit or else its own."""
    limit, is_matched = points or army.points_limit, mission not in OPEN_PLAY
    groups = forged.detachments(army)
    problems = [*_over_the_limit(army, limit), *_warlord(army, is_needed=is_matched), *squadrons.problems(army)]
    if is_matched:
        problems += [*_battle_forged(army, groups), *_factions(army, groups), *_at_an_event(army, groups, limit)]
    problems += _understrength(groups, is_matched=is_matched)
    unchecked = _unchecked_in_matched_play(army, limit) if is_matched else _unchecked_in_open_play(army, groups)
    datasheets = "What each datasheet allows: its unit's size, its wargear and their points."
    return Verdict(tuple(dict.fromkeys(problems)), (*unchecked, *squadrons.unchecked(army), datasheets))


def _over_the_limit(army: Army, limit: int) -> Iterator[str]:
    total = army.points + army.reinforcement_points
    if limit and total > limit:
        set_aside = f", with {army.reinforcement_points:,} reinforcement points" if army.reinforcement_points else ""
        yield f"The army costs {total:,g} points{set_aside}, which is {total - limit:,g} over the limit of {limit:,}."


def _warlord(army: Army, *, is_needed: bool) -> Iterator[str]:
    models = [(unit, model, (*unit.rules, *model.rules)) for unit in army.units for model in unit.models]
    warlords = sum(model.count for _, model, rules in models if says(rules, WARLORD))
    if warlords > 1:
        yield f"The army has {warlords} Warlords, and may have only one."
    elif not warlords and is_needed:
        yield f'A matched play roster must name its Warlord. Add "{WARLORD}" to the rules of one model.'
    for unit, model, rules in models:
        is_warlord, traits = says(rules, WARLORD), [trait for trait in CORE_TRAITS if says(rules, trait)]
        if is_warlord and role_named(unit.role) is Role.FORTIFICATION:
            yield f"{unit.name} is a Fortification, and cannot be the Warlord."
        if traits and not (is_warlord and Keyword.CHARACTER in keywords_of(model)):
            yield f"{model.name} has {traits[0]}, and only a Warlord that is a CHARACTER may have a Warlord Trait."
        if len(traits) > 1:
            yield f"{model.name} has {len(traits)} Warlord Traits, and may have only one."


def _battle_forged(army: Army, groups: list[Detachment]) -> Iterator[str]:
    for group in groups:
        if group.chart is None:
            names = ", ".join(dict.fromkeys(unit.name for unit in group.units))
            hint = did_you_mean(group.label, (chart.name for chart in forged.CHARTS))
            label = f" '{group.label}' is not one of the twelve.{hint}" if group.label else ""
            yield f"A matched play army must be Battle-forged, and these units are in no Detachment: {names}.{label}"
        yield from forged.faults(group)
    earned = forged.command_points_earned(army)
    if army.command_points_spent > max(earned, 0):
        yield f"The list spends {army.command_points_spent} Command Points, and the army has {max(earned, 0)}."


def _factions(army: Army, groups: list[Detachment]) -> Iterator[str]:
    aligned = tuple(unit for unit in army.units if not any(Keyword.UNALIGNED in keywords_of(m) for m in unit.models))
    if forged.shared_factions(aligned) == frozenset():
        yield "Army Faction: the army's units have no Faction keyword in common."
    for group in groups:
        shared = forged.shared_factions(group.units)
        if group.chart not in (None, forged.FORTIFICATION_NETWORK) and shared and shared <= _TOO_BROAD:
            only = " and ".join(sorted(shared))
            yield f"{forged.title_of(group)} breaks Battle Brothers: its units have only {only} in common."


def _at_an_event(army: Army, groups: list[Detachment], limit: int) -> Iterator[str]:
    if (event := _event_limit(army, limit)) is None:
        return
    game = f"An organised event of up to {event.points:,} points"
    if (count := sum(group.chart is not None for group in groups)) > event.most:
        yield f"{game} allows {event.most} Detachments, and the army has {count}."
    limited = (unit for group in groups for unit in group.choices if role_named(unit.role) not in _UNLIMITED_ROLES)
    for name, times in Counter(unit.name for unit in limited).items():
        if times > event.most:
            yield f"{game} allows a datasheet {event.most} times, and the army has {name} {times} times."


def _event_limit(army: Army, limit: int) -> EventLimit | None:
    points = limit or army.points + army.reinforcement_points
    return next((each for each in EVENT_LIMITS if points <= each.points), None)


def _understrength(groups: list[Detachment], *, is_matched: bool) -> Iterator[str]:
    short = [(unit, group) for group in groups for unit in group.choices if unit.understrength]
    for name, times in Counter(unit.name for unit, _ in short).items():
        if times > 1:
            yield f"The army has {times} understrength units of {name}, and may have one of each kind."
    for unit, group in short:
        if is_matched and group.chart is not forged.AUXILIARY_SUPPORT:
            yield f"{unit.name} is understrength, so in matched play it must be in an Auxiliary Support Detachment."


def _unchecked_in_matched_play(army: Army, limit: int) -> Iterator[str]:
    if not limit:
        yield "The points limit: the list gives none."
    if _event_limit(army, limit) is None:
        yield f"The limits for organised events: the guidelines stop at {EVENT_LIMITS[-1].points:,} points."
    if names := dict.fromkeys(unit.name for unit in army.units if not forged.factions_of(unit)):
        yield f"The Factions of units that have no Faction keywords: {', '.join(names)}."
    if names := dict.fromkeys(unit.name for unit in army.units if not unit.role and unit.parent is None):
        yield f"The slots of units that have no Battlefield Role: {', '.join(names)}."


def _unchecked_in_open_play(army: Army, groups: list[Detachment]) -> Iterator[str]:
    if any(group.label for group in groups) and not forged.is_battle_forged(army):
        yield "Its Detachments, which open play does not need. It is not Battle-forged, so it has no Command Points."
