"""Plain rules for questions about odds and for house rules, under the names that players say."""

from wartable.effects.vocabulary import Effects, Forbid, Reroll, Roll, Which
from wartable.rulesets.hh2.special_rules.modifier import modifier
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act

_WHICH = {"1": Which.ONES, "1s": Which.ONES, "ones": Which.ONES, "failed": Which.FAILED}


@special_rule("Snap Shots", "Snap Shot")
def snap_shots() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule("Re-roll hits")
def reroll_hits(which: str = "failed") -> Effects | None:
    return _reroll(Roll.HIT, which)


@special_rule("Re-roll wounds")
def reroll_wounds(which: str = "failed") -> Effects | None:
    return _reroll(Roll.WOUND, which)


@special_rule("Re-roll saves")
def reroll_saves(which: str = "failed") -> Effects | None:
    return _reroll(Roll.SAVE, which)


@special_rule("Hit modifier")
def hit_modifier(by: str) -> Effects | None:
    return modifier(f"{by} To Hit")


@special_rule("Wound modifier")
def wound_modifier(by: str) -> Effects | None:
    return modifier(f"{by} To Wound")


def _reroll(roll: Roll, which: str) -> Effects | None:
    return [Reroll(roll, _WHICH[which.casefold()])] if which.casefold() in _WHICH else None
