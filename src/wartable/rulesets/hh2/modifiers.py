"""What the umpire can give a unit."""

from wartable.effects.rulebook import name_and_argument, spelling
from wartable.effects.vocabulary import Aura
from wartable.errors import BadInputError, did_you_mean
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.special_rules.modifier import MODIFIER, STATS
from wartable.rulesets.hh2.terms import PINNED

_MODIFIED = ("To Hit", "To Wound", *STATS.values())
EXAMPLES = (
    *(f"{sign}1 {modified}" for modified in _MODIFIED for sign in "+-"),
    *(PINNED.name, "Fearless", "Stubborn", "Relentless", "Feel No Pain (5+)", "Shrouded (5+)", "Fleet (2)"),
)


def status_for(written: str) -> str:
    """The status that gives a modifier or a special rule, spelt as the ruleset spells it."""
    written = " ".join(written.split())
    if RULEBOOK.knows(plain := f"{MODIFIER} ({written})"):
        return plain
    name, argument = name_and_argument(written)
    effects = RULEBOOK.effects(written) if RULEBOOK.knows(written) else ()
    if not effects:
        raise BadInputError(
            f"'{written}' is not a modifier such as '+1 BS', nor a rule with an effect in battle, written with its "
            f"value if it has one.{did_you_mean(name, RULEBOOK.names)}"
        )
    if any(isinstance(each.effect, Aura) for each in effects):
        raise BadInputError(f"'{written}' acts on other units. Give each of them a modifier instead.")
    name = next((known for known in RULEBOOK.names if spelling(known) == spelling(name)), name)
    return f"{name} ({argument})" if argument else name
