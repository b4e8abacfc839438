"""The rules that bear on Checks and Repair Tests."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Aura, Effects, Modify
from wartable.rulesets.hh3.profiles import ADVANCED, Stat
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Fact, Quantity, checking

FEAR_REACH = 12


@special_rule("Fear")
def fear(by: int) -> Effects:
    losses = {min(1, by): None, **({by: unless(Fact.MASTERS_FEAR)} if by > 1 else {})}
    felt = (Modify(stat, add=-loss, when=when) for stat in ADVANCED for loss, when in losses.items())
    return [Aura(FEAR_REACH, each, enemy=True) for each in felt]


@special_rule("Auto-repair")
def auto_repair(on: int) -> Effects:
    return [Modify(Quantity.REPAIR_TEST, to=on)]


@special_rule("Cyber-familiar")
def cyber_familiar() -> Effects:
    return [Modify(Quantity.CHECK_RESULT, add=-2, when=checking(Stat.IN))]
