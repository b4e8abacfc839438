"""The plain rules for the umpire, for questions about odds and for house rules."""

from wartable.rulesets.heresy.modifiers import declare_plain_rules, examples
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.special_rules.registry import RULEBOOK
from wartable.rulesets.hh3.terms import TACTICAL_STATUSES, Act

_STATS = [stat for stat in Stat if stat not in (Stat.W, Stat.HP)]
EXAMPLES = examples(
    _STATS,
    [*(status.name for status in TACTICAL_STATUSES), "Feel No Pain (5+)", "Shrouded (5+)", "Eternal Warrior (1)"],
)

declare_plain_rules(RULEBOOK, _STATS, Act.AIM)
