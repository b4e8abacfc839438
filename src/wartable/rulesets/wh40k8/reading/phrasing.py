"""Writes a clause as phrases with their qualifiers."""

import re
from dataclasses import dataclass

from wartable.rulesets.wh40k8.reading.clauses import Clause, UnreadableError
from wartable.rulesets.wh40k8.reading.parts import WITH_A_PAIR, Link, Reach, Says, Sort, When, Who, Whom
from wartable.rulesets.wh40k8.reading.recipients import against, attackers, is_ours, recipients

_SUFFERED = {"Hit modifier": "To be hit", "Wound modifier": "To be wounded"}
_BY_WEAPON = {"in the fight phase": ["in melee"], "in the shooting phase": ["when shooting", "not in overwatch"]}
"""An attack's phase is told by its weapon, so that the odds, which have no phase, take these abilities in."""
_BY_PHASE = ("Ignore wounds", "Targets the closest")
"""These are asked about with no weapon in hand."""
_GOES_WITHOUT_SAYING = {
    "in melee": ("Extra attacks", "Most attacks"),
    "when shooting": ("Shoots", "Sniper", "Indirect fire"),
}
_FRIENDLY_AURA = re.compile(r'for friendly (?:(\[.+\]) )?units within (\d+")')


@dataclass(frozen=True)
class Bearer:
    """What is being read for: a model, or a weapon of which its model has so many."""

    is_weapon: bool = False
    count: int = 1


def write(clause: Clause, bearer: Bearer) -> list[str]:
    """A clause's phrases, each with its qualifiers. There are none if it is not about this bearer."""
    subjects = [who.words for who in clause.each(Who) if who.words != "it"]
    conditions = [when.qualifier for when in clause.each(When)]
    target, reach = clause.only(Whom), clause.only(Reach)
    is_suffered = target is not None and is_ours(target, reach)
    if target and is_suffered:
        conditions, subjects = [*conditions, *attackers(subjects)], [target.words]
    elif target:
        conditions += against(target)
    _check(clause, bearer, is_suffered=is_suffered)
    if WITH_A_PAIR in conditions and bearer.count > 1:
        raise UnreadableError  # each of the pair would give the effect
    whose = recipients(subjects, reach, is_weapon=bearer.is_weapon)
    if whose is None or WITH_A_PAIR in conditions:
        return []
    effects = [_suffered(says) if is_suffered else says for says in clause.effects]
    return [_qualified(phrase, says.sort, conditions, whose) for says in effects for phrase in says.phrases]


def _check(clause: Clause, bearer: Bearer, *, is_suffered: bool) -> None:
    """Refuse a clause whose parts do not go together, or do not suit the bearer."""
    sorts, target = {says.sort for says in clause.effects}, clause.only(Whom)
    is_an_attack = sorts <= {Sort.ATTACK, Sort.WEAPON}
    suits = is_an_attack and not is_suffered if bearer.is_weapon else Sort.WEAPON not in sorts
    is_against_us = is_suffered or all(says.phrases[0].startswith("Charges against") for says in clause.effects)
    if not suits or (target and not is_an_attack) or (Link.OPPONENT in clause.parts and not is_against_us):
        raise UnreadableError
    reach = clause.only(Reach)
    if target and reach and not is_suffered and clause.parts.index(reach) > clause.parts.index(target):
        raise UnreadableError  # it may be the target that must be in reach


def _suffered(says: Says) -> Says:
    """An attacker's effect, as its target has it."""
    parts = [phrase.partition(" (") for phrase in says.phrases]
    if not all(name in _SUFFERED for name, _, _ in parts):
        raise UnreadableError
    return Says(tuple(f"{_SUFFERED[name]} ({argument}" for name, _, argument in parts), Sort.DEFENCE)


def _qualified(phrase: str, sort: Sort, conditions: list[str], whose: list[str]) -> str:
    if sort is not Sort.MODEL and not phrase.startswith(_BY_PHASE):
        conditions = [each for condition in conditions for each in _BY_WEAPON.get(condition, [condition])]
    conditions = [each for each in conditions if not phrase.startswith(_GOES_WITHOUT_SAYING.get(each, ()))]
    if phrase.startswith("Hits on") and "in overwatch" in conditions:
        phrase, conditions = phrase.replace("Hits", "Overwatch hits"), [c for c in conditions if c != "in overwatch"]
    if phrase == "Lends Leadership":
        if (aura := _FRIENDLY_AURA.fullmatch("".join(whose))) is None:
            raise UnreadableError
        phrase, whose = f"{phrase} ({': '.join(filter(None, (aura[2], aura[1])))})", []
    return ", ".join(dict.fromkeys([phrase, *conditions, *whose]))
