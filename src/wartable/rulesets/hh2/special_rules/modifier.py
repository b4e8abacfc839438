"""A plain modifier, for the umpire and for house rules: `Modifier (+1 BS)`, `Modifier (-1 To Hit)`."""

import re

from wartable.effects.vocabulary import Effects, Modify, ModifyRoll, Roll
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule

MODIFIER = "Modifier"
STATS = {stat.casefold(): stat for stat in Stat if stat not in (Stat.W, Stat.HP)}
ROLLS = {"to hit": Roll.HIT, "to wound": Roll.WOUND}
_WRITTEN = re.compile(r"([+-][1-9]) ?(.+)")


@special_rule(MODIFIER)
def modifier(written: str) -> Effects | None:
    match = _WRITTEN.fullmatch(written.casefold())
    if match and match[2] in STATS:
        return [Modify(STATS[match[2]], add=int(match[1]))]
    return [ModifyRoll(ROLLS[match[2]], by=int(match[1]))] if match and match[2] in ROLLS else None
