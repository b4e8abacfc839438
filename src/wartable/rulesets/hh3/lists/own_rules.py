"""The rules that a player declares in an army file."""

from collections.abc import Iterable
from functools import cache

from wartable.armies.army import Army
from wartable.armies.written_effects import FACTS, Glossary
from wartable.rulesets.heresy.lists.own_rules import OwnRules, glossary_of
from wartable.rulesets.hh3.profiles import ADVANCED, Stat, WeaponStat
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.terms import Act, Fact, Quantity, Timing, checking, fired_from
from wartable.rulesets.hh3.titan_profiles import Part

_SET_BEFORE_THE_BATTLE = (Stat.W, Stat.HP)


def own_rules(army: Army) -> OwnRules:
    """An army's own rules, in this edition's words."""
    return OwnRules.of(army, glossary)


@cache
def glossary() -> Glossary:
    """The words that they may use."""
    facts = (fact for fact in Fact if fact is not Fact.IN_GENERAL)
    terms: dict[str, Iterable[str]] = {
        "quantity": [*(stat for stat in Stat if stat not in _SET_BEFORE_THE_BATTLE), *WeaponStat, *Quantity],
        "what": Act,
        "at": Timing,
        FACTS: [*facts, *map(checking, ADVANCED), *map(fired_from, Part)],
    }
    return glossary_of(RULEBOOK, terms)
