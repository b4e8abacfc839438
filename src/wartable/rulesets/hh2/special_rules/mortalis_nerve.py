"""How units react, and how they break, in a Zone Mortalis."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.morale_terms import (
    BLIND_PANIC,
    BOLT,
    BRACED,
    CHARGE_DECLARED,
    CORE_REACTION,
    DISPLACE,
    JOSTLED,
    LOST_A_COMBAT,
    SUPPRESSING,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing


@special_rule("Zone Mortalis Reactions")
def zone_mortalis_reactions() -> Effects:
    return [
        Forbid(CORE_REACTION),
        Trigger(Timing.ENEMY_MOVED, SUPPRESSING.name),
        Trigger(Timing.SHOT_AT, DISPLACE),
        Trigger(CHARGE_DECLARED, BRACED.name),
    ]


@special_rule(
    "Reactions in Zone Mortalis", *(f"ZM {each} Phase Reactions" for each in ("Movement", "Shooting", "Assault"))
)
def reactions_on_a_roster() -> Effects:
    """A Zone Mortalis gives these to every army in it, and no army takes them into the open."""
    return []


@special_rule(SUPPRESSING.name)
def suppress() -> Effects:
    return [Forbid(Act.AIM), Grant("Pinning")]


@special_rule(BRACED.name)
def brace() -> Effects:
    return [Allow(Act.PASS_MORALE_CHECKS, when=LOST_A_COMBAT), Forbid(Act.FAIL_MORALE_BY_CHOICE)]


@special_rule("Nowhere to Hide")
def nowhere_to_hide() -> Effects:
    return [Modify(AssaultQuantity.SWEEP, add=1), Allow(BOLT)]


@special_rule(BLIND_PANIC)
def blind_panic() -> Effects:
    return [Trigger(JOSTLED, BLIND_PANIC)]
