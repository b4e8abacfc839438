"""The rules that a player declares in an army file."""

from collections.abc import Iterable
from functools import cache

from wartable.armies.army import Army
from wartable.armies.written_effects import FACTS, Glossary
from wartable.rulesets.heresy.lists.own_rules import OwnRules, glossary_of
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact, AssaultQuantity
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules import RULEBOOK, list_building
from wartable.rulesets.hh2.terms import Act, Fact, Quantity, Routine, Timing, game_turn

_SET_BEFORE_THE_BATTLE = (Stat.W, Stat.HP)
_GAME_TURNS = range(1, 11)


def own_rules(army: Army) -> OwnRules:
    """An army's own rules, in this edition's words."""
    return OwnRules.of(army, glossary)


@cache
def glossary() -> Glossary:
    """The words that they may use."""
    facts = (fact for fact in Fact if fact is not Fact.IN_GENERAL)
    terms: dict[str, Iterable[str]] = {
        "quantity": [*(stat for stat in Stat if stat not in _SET_BEFORE_THE_BATTLE), *Quantity, *AssaultQuantity],
        "what": [*Act, *AssaultAct, *FiringAct, *list_building.Listing],
        "at": Timing,
        "procedure": Routine,
        "name": Fact,
        FACTS: [*facts, *map(game_turn, _GAME_TURNS), *AssaultFact],
    }
    return glossary_of(RULEBOOK, terms)
