"""The plain rules for the umpire, for questions about odds and for house rules."""

from wartable.rulesets.heresy.modifiers import declare_plain_rules, examples
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import RULEBOOK
from wartable.rulesets.hh2.terms import PINNED, Act

_STATS = [stat for stat in Stat if stat not in (Stat.W, Stat.HP)]
EXAMPLES = examples(
    _STATS, [PINNED.name, "Fearless", "Stubborn", "Relentless", "Feel No Pain (5+)", "Shrouded (5+)", "Fleet (2)"]
)

declare_plain_rules(RULEBOOK, _STATS, Act.AIM)
