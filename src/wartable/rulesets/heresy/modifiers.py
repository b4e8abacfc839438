"""Plain rules for the umpire, for questions about odds and for house rules: `Modifier (+1 BS)`, `Re-roll hits`."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from wartable.effects.rulebook import Rulebook, name_and_argument, spelling
from wartable.effects.vocabulary import Aura, Effects, Forbid, Modify, ModifyRoll, Reroll, Roll, Which
from wartable.errors import BadInputError, did_you_mean

MODIFIER = "Modifier"
_ROLLS = {"to hit": Roll.HIT, "to wound": Roll.WOUND}
_WHICH = {"1": Which.ONES, "1s": Which.ONES, "ones": Which.ONES, "failed": Which.FAILED}
_WRITTEN = re.compile(r"([+-][1-9]) ?(.+)")


def declare_plain_rules(rulebook: Rulebook, stats: Iterable[str], aim: str) -> None:
    """Declare the plain rules, for an edition's characteristics. A model forbidden to `aim` fires Snap Shots."""
    by_name = {stat.casefold(): stat for stat in stats}

    @rulebook.special_rule(MODIFIER)
    def modifier(written: str) -> Effects | None:
        match = _WRITTEN.fullmatch(written.casefold())
        if match and match[2] in by_name:
            return [Modify(by_name[match[2]], add=int(match[1]))]
        return [ModifyRoll(_ROLLS[match[2]], by=int(match[1]))] if match and match[2] in _ROLLS else None

    @rulebook.special_rule("Hit modifier")
    def hit_modifier(by: str) -> Effects | None:
        return modifier(f"{by} To Hit")

    @rulebook.special_rule("Wound modifier")
    def wound_modifier(by: str) -> Effects | None:
        return modifier(f"{by} To Wound")

    @rulebook.special_rule("Snap Shots", "Snap Shot")
    def snap_shots() -> Effects:
        return [Forbid(aim)]

    for name, roll in (("hits", Roll.HIT), ("wounds", Roll.WOUND), ("saves", Roll.SAVE)):
        rulebook.special_rule(f"Re-roll {name}")(partial(_reroll, roll))


def examples(stats: Iterable[str], rules: Sequence[str]) -> tuple[str, ...]:
    """What to suggest to an umpire: a step either way in each roll and characteristic, and then some rules."""
    return *(f"{sign}1 {modified}" for modified in ("To Hit", "To Wound", *stats) for sign in "+-"), *rules


def status_for(rulebook: Rulebook, written: str) -> str:
    """The status that gives a modifier or a special rule, spelt as the ruleset spells it."""
    written = " ".join(written.split())
    if rulebook.knows(plain := f"{MODIFIER} ({written})"):
        return plain
    name, argument = name_and_argument(written)
    effects = rulebook.effects(written) if rulebook.knows(written) else ()
    if not effects:
        raise BadInputError(
            f"'{written}' is not a modifier such as '+1 BS', nor a rule with an effect in battle, written with its "
            f"value if it has one.{did_you_mean(name, rulebook.names)}"
        )
    if any(isinstance(each.effect, Aura) for each in effects):
        raise BadInputError(f"'{written}' acts on other units. Give each of them a modifier instead.")
    name = next((known for known in rulebook.names if spelling(known) == spelling(name)), name)
    return f"{name} ({argument})" if argument else name


def _reroll(roll: Roll, which: str = "failed") -> Effects | None:
    return [Reroll(roll, _WHICH[which.casefold()])] if which.casefold() in _WHICH else None
