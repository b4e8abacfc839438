"""The rules by which shooting unnerves a unit, and the Reactions by which it braces itself."""

from wartable.effects.vocabulary import Effects, Grant, Modify, Trigger
from wartable.rulesets.hh3.profiles import Stat, trait_rule
from wartable.rulesets.hh3.shooting.terms import SHIELDWALL, SMOKESCREEN, Unnerve
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import PINNED, ROUTED, STUNNED, SUPPRESSED, Timing


@special_rule("Panic")
def panic(penalty: int = 0) -> Effects:
    return [Unnerve(ROUTED, penalty)]


@special_rule("Pinning")
def pinning(penalty: int = 0) -> Effects:
    return [Unnerve(PINNED, penalty)]


@special_rule("Suppressive")
def suppressive(penalty: int = 0) -> Effects:
    return [Unnerve(SUPPRESSED, penalty, on_a_hit=True)]


@special_rule("Stun")
def stun(penalty: int = 0) -> Effects:
    return [Unnerve(STUNNED, penalty, on_a_hit=True)]


@special_rule(trait_rule("Shield"))
def shield() -> Effects:
    return [Trigger(Timing.SHOT_AT, SHIELDWALL.label), Trigger(Timing.CHARGED, SHIELDWALL.label)]


@special_rule(SHIELDWALL.name)
def behind_a_shieldwall() -> Effects:
    return [Modify(Stat.T, add=1)]


@special_rule(trait_rule("Smokescreen"))
def smokescreen() -> Effects:
    return [Trigger(Timing.SHOT_AT, SMOKESCREEN.label)]


@special_rule(SMOKESCREEN.name)
def behind_a_smokescreen() -> Effects:
    return [Grant("Shrouded (5+)")]
