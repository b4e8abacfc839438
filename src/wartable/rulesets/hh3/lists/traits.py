"""Traits. A list may give any, but those that the rules name must be found however they are typed."""

from functools import cache

from wartable.effects.rulebook import spelling
from wartable.errors import slip_for
from wartable.rulesets.hh3.profiles import trait_rule
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.titan_profiles import Crew, TitanClass
from wartable.table.terrain import ALLEGIANCES

_FACTIONS = ("Dark Angels", "Legio Titanicus")


def usual_trait(written: str) -> str:
    """A Trait as the rules spell it, or as it is written if they do not name it."""
    return _named().get(spelling(written), written)


def trait_hint(trait: str) -> str:
    """A sentence naming the Trait that one was most likely meant as; empty if it does not look misspelt."""
    return slip_for(trait, _named().values())


@cache
def _named() -> dict[str, str]:
    ending = trait_rule("")
    declared = (name.removesuffix(ending) for name in RULEBOOK.names if name.endswith(ending))
    return {spelling(trait): str(trait) for trait in (*ALLEGIANCES, *TitanClass, *Crew, *_FACTIONS, *declared)}
