"""What a character carries into a campaign's battle from an earlier one."""

from wartable.effects.vocabulary import Effects, Modify
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule

SHAKEN, HUNGRY_FOR_REVENGE = "Shaken", "Hungry for Revenge"
SHAKEN_BY = Note("Leadership lost to being Shaken", Lasts.BATTLE)
"""On a model, for the rules that take its own Leadership and no modifier of the moment."""


@special_rule(SHAKEN)
def shaken(times: int) -> Effects:
    return [Modify(Stat.LD, add=-times)]


@special_rule(HUNGRY_FOR_REVENGE)
def hungry_for_revenge() -> Effects:
    return [Modify(Stat.A, add=1)]
