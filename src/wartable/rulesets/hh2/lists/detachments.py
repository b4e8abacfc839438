"""The detachment that each unit is in, and the army's rules that it gains there."""

import re
from collections.abc import Iterable

from wartable.armies.army import Army, UnitEntry
from wartable.effects.rulebook import name_and_argument, spelling
from wartable.errors import BadInputError, unknown
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.lists.unit_types import UnitType
from wartable.rulesets.hh2.profiles import PRIMARY

ALLIED, LORDS_OF_WAR = "Allied", "Lords of War"
LEGIONES_ASTARTES = "Legiones Astartes"
_KINDS = {spelling(kind): kind for kind in (PRIMARY, ALLIED, LORDS_OF_WAR)} | {"lordofwar": LORDS_OF_WAR}
_NAME = re.compile(r"(?P<kind>.*?)(?: detachment)?(?P<number> \d+)?(?P<ally> \(.*\))?", re.IGNORECASE | re.DOTALL)
_OF_NO_LEGION = frozenset(("Assassin", "Automata", "Building", "Daemon", "Fortification", "Knight", "Titan"))
"""The types and sub-types that serve beside a Legion, and have its trait only if their own rules say so."""


def detachment_of(unit: UnitEntry, army: Army) -> str:
    """A unit's detachment: the one that it names, else its parent's, else the one that its role belongs in."""
    line = [unit, *_bought_with(unit, army)]
    if written := next((each.detachment for each in line if each.detachment), None):
        return _usual_name(written)
    return LORDS_OF_WAR if role_named(line[-1].role) is Role.LORDS_OF_WAR else PRIMARY


def kind_of(detachment: str) -> str:
    """A detachment's name without its number, or the name of the ally whose it is."""
    return detachment.partition(" (")[0].rstrip("0123456789 ")


def leading_detachment(army: Army) -> str:
    """The detachment whose rules are the army's: the Primary, or the first in a list that lacks one."""
    detachments = [detachment_of(unit, army) for unit in army.units]
    return PRIMARY if PRIMARY in detachments else next(iter(detachments), PRIMARY)


def legion_named_by(rule: str) -> str | None:
    """The Legion in a rule such as 'Legiones Astartes (Night Lords)'."""
    name, legion = name_and_argument(rule)
    return legion if spelling(name) == spelling(LEGIONES_ASTARTES) and legion != "X" else None


def inherited(army_rules: Iterable[str], own_rules: Iterable[str], unit_type: UnitType) -> list[str]:
    """The army's rules that a model gains: all but a Legion's trait, if it has another or can have none."""
    apart = any(map(legion_named_by, own_rules)) or not _OF_NO_LEGION.isdisjoint((unit_type.name, *unit_type.sub_types))
    return [rule for rule in army_rules if not (apart and legion_named_by(rule))]


def _bought_with(unit: UnitEntry, army: Army) -> list[UnitEntry]:
    """A unit's parent, its parent's parent, and so on."""
    parents: list[int] = []
    while unit.parent is not None:
        if unit.parent in parents:
            raise BadInputError(f"'{unit.name}' and its parent were each bought with the other. Remove one 'parent'.")
        parents.append(unit.parent)
        unit = army.units[unit.parent]
    return [army.units[index] for index in parents]


def _usual_name(written: str) -> str:
    match = _NAME.fullmatch(written)
    if match is None or spelling(match["kind"]) not in _KINDS:
        raise unknown("detachment", written, dict.fromkeys(_KINDS.values()))
    return _KINDS[spelling(match["kind"])] + (match["number"] or "") + (match["ally"] or "")
