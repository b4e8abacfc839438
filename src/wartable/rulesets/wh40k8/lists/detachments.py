"""The twelve Detachments, how an army's units fall into them, and the Command Points that they give."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wartable.armies.army import Army, UnitEntry
from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.keywords import Keyword, keyword
from wartable.rulesets.wh40k8.lists.abilities import abilities_of, arguments, says
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of, role_named
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.phrases.list_building import EXTRA_COMMAND_POINTS, KNIGHT_LANCE
from wartable.rulesets.wh40k8.profiles import Role

BATTLE_FORGED_BONUS = 3
_LANCE_BENEFITS = (0, 3, 3, 6)
"""By the number of its TITANIC units."""
_LABEL = re.compile(r"(?P<kind>.*?)(?: detachment)?(?: \d+)?(?: ?[(:].*)?", re.IGNORECASE)
_Slots = Mapping[Role, tuple[int, int]]


class Chart(NamedTuple):
    """One kind of Detachment."""

    name: str
    command_points: int
    slots: _Slots
    """The least and the most units of each Battlefield Role that it may have at all."""
    has_transports: bool = False
    """Whether it may have a Dedicated Transport for each other choice."""
    of_one_faction: bool = True


def _line(*slots: tuple[int, int]) -> _Slots:
    roles = (Role.HQ, Role.TROOPS, Role.ELITES, Role.FAST_ATTACK, Role.HEAVY_SUPPORT, Role.FLYER)
    return dict(zip(roles, (*slots, (0, 2)), strict=True))


SUPER_HEAVY = Chart("Super-heavy", 3, {Role.LORD_OF_WAR: (3, 5)})
FORTIFICATION_NETWORK = Chart("Fortification Network", 0, {Role.FORTIFICATION: (1, 3)}, of_one_faction=False)
AUXILIARY_SUPPORT = Chart(
    "Auxiliary Support",
    -1,
    {role: (0, 1) for role in Role if role not in (Role.LORD_OF_WAR, Role.FORTIFICATION)},
    of_one_faction=False,
)
CHARTS = (
    Chart("Patrol", 0, _line((1, 2), (1, 3), (0, 2), (0, 2), (0, 2)), has_transports=True),
    Chart("Battalion", 5, _line((2, 3), (3, 6), (0, 6), (0, 3), (0, 3)), has_transports=True),
    Chart("Brigade", 12, _line((3, 5), (6, 12), (3, 8), (3, 5), (3, 5)), has_transports=True),
    Chart("Vanguard", 1, _line((1, 2), (0, 3), (3, 6), (0, 2), (0, 2)), has_transports=True),
    Chart("Spearhead", 1, _line((1, 2), (0, 3), (0, 2), (0, 2), (3, 6)), has_transports=True),
    Chart("Outrider", 1, _line((1, 2), (0, 3), (0, 2), (3, 6), (0, 2)), has_transports=True),
    Chart("Supreme Command", 1, {Role.HQ: (3, 5), Role.ELITES: (0, 1), Role.LORD_OF_WAR: (0, 1)}, has_transports=True),
    SUPER_HEAVY,
    Chart("Air Wing", 1, {Role.FLYER: (3, 5)}),
    Chart("Super-heavy Auxiliary", 0, {Role.LORD_OF_WAR: (1, 1)}, of_one_faction=False),
    FORTIFICATION_NETWORK,
    AUXILIARY_SUPPORT,
)
_CHARTS = {spelling(chart.name): chart for chart in CHARTS}


class Detachment(NamedTuple):
    """The units of an army that have one label, such as 'Battalion 2'."""

    label: str
    chart: Chart | None
    """None if the label is not one of the twelve Detachments'."""
    units: tuple[UnitEntry, ...]

    @property
    def choices(self) -> list[UnitEntry]:
        """One unit for each datasheet taken. Units that were bought together fill one slot between them."""
        bought = [unit for unit in self.units if unit.parent is None]
        firsts = {unit.slot: unit for unit in reversed(bought)}
        return [unit for unit in bought if not unit.slot or firsts[unit.slot] is unit]


def chart_named(label: str) -> Chart | None:
    """The kind of Detachment that a label names: 'Battalion', 'Battalion Detachment 2' or 'Battalion (Cadians)'."""
    match = _LABEL.fullmatch(label)
    return _CHARTS.get(spelling(match["kind"])) if match else None


def detachments(army: Army) -> list[Detachment]:
    """An army's Detachments in the order listed. A unit that was bought with another is in that one's."""
    labels: dict[str, str] = {}
    members: dict[str, list[UnitEntry]] = {}
    for unit in army.units:
        label = unit.detachment or ("" if unit.parent is None else army.units[unit.parent].detachment)
        members.setdefault(labels.setdefault(spelling(label), label), []).append(unit)
    return [Detachment(label, chart_named(label), tuple(units)) for label, units in members.items()]


def factions_of(unit: UnitEntry) -> frozenset[str]:
    """A unit's Faction keywords."""
    return frozenset(keyword(faction) for model in unit.models for faction in model.factions)


def shared_factions(units: tuple[UnitEntry, ...]) -> frozenset[str] | None:
    """The Faction keywords common to those of some units that have any. None if none has."""
    known = [factions for unit in units if (factions := factions_of(unit))]
    return frozenset.intersection(*known) if known else None


def faults(detachment: Detachment) -> Iterator[str]:
    """Each way in which a Detachment breaks its slots or its restrictions."""
    chart, title = detachment.chart, title_of(detachment)
    if chart is None:
        return
    roles = Counter(role_named(unit.role) for unit in detachment.choices if unit.role)
    transports = roles.pop(Role.DEDICATED_TRANSPORT, 0) if chart.has_transports else 0
    for role in Role:
        least, most = chart.slots.get(role, (0, 0))
        if roles[role] < least:
            yield f"{title} needs at least {least} {role}, and has {roles[role] or 'none'}."
        elif roles[role] > most:
            yield f"{title} may have {f'at most {most}' if most else 'no'} {role}, and has {roles[role]}."
    if transports > roles.total():
        yield f"{title} may have a Dedicated Transport for each other choice: it has {transports} for {roles.total()}."
    if chart is AUXILIARY_SUPPORT and len(detachment.choices) > 1:
        yield f"{title} may have only one unit, and has {len(detachment.choices)}."
    if chart.of_one_faction and shared_factions(detachment.units) == frozenset():
        yield f"{title} must be of one Faction, and its units have no Faction keyword in common."


def title_of(detachment: Detachment) -> str:
    """A Detachment as the subject of a sentence."""
    is_plain = detachment.chart is not None and detachment.chart is not FORTIFICATION_NETWORK
    return f"The {detachment.label}" + " Detachment" * (is_plain and "detachment" not in detachment.label.casefold())


def is_battle_forged(army: Army) -> bool:
    """Whether all of an army's units are in Detachments that keep to their slots and restrictions."""
    return all(each.chart and not any(faults(each)) for each in detachments(army))


def command_points_earned(army: Army) -> int:
    """What an army's Detachments would give it as a Battle-forged army."""
    return BATTLE_FORGED_BONUS + sum(benefit(army, each) for each in detachments(army)) + _from_the_warlord(army)


def benefit(army: Army, detachment: Detachment) -> int:
    """The Command Points that one of an army's Detachments gives."""
    if is_a_lance(army, detachment):
        titanic = sum(Keyword.TITANIC in keywords_of(unit.models[0]) for unit in detachment.units)
        return _LANCE_BENEFITS[min(titanic, len(_LANCE_BENEFITS) - 1)]
    return detachment.chart.command_points if detachment.chart else 0


def is_a_lance(army: Army, detachment: Detachment) -> bool:
    """Whether a Detachment is a Super-heavy one, all of whose units have Knight Lance."""
    have_it = (says((*army.rules, *abilities_of(unit)), KNIGHT_LANCE) for unit in detachment.units)
    return detachment.chart is SUPER_HEAVY and all(have_it)


def _from_the_warlord(army: Army) -> int:
    units = (list(filter(ABILITIES.is_applied, abilities_of(unit))) for unit in army.units)
    warlord = next((abilities for abilities in units if says(abilities, "Warlord")), [])
    return max((int(each.strip('+" ')) for each in arguments(warlord, EXTRA_COMMAND_POINTS)), default=0)


def command_points(army: Army) -> int | None:
    """The Command Points with which an army begins a battle. None if it is not Battle-forged."""
    return max(0, command_points_earned(army) - army.command_points_spent) if is_battle_forged(army) else None
