"""The rules that bear on objectives and Victory Points."""

from wartable.effects.vocabulary import Effects, Forbid, Modify, Scope, Trigger
from wartable.rulesets.hh3.missions.terms import MARK_THE_HOLDERS, SCORE_FOR_CLEARING, Worth
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Timing


@special_rule("Line")
def line(more: int) -> Effects:
    return [Modify(Worth.TACTICAL_STRENGTH, add=more), Modify(Worth.FOR_HOLDING, add=more)]


@special_rule("Vanguard")
def vanguard(points: int) -> Effects:
    return [
        Modify(Worth.FOR_CLEARING, to=points),
        Trigger(Timing.START_OF_PHASE, MARK_THE_HOLDERS),
        Trigger(Timing.END_OF_PHASE, SCORE_FOR_CLEARING),
    ]


@special_rule("Support Unit")
def support_unit(most: int) -> Effects:
    return [Modify(Worth.MOST_FOR_HOLDING, to=most)]


@special_rule("Heedless")
def heedless() -> Effects:
    return [Forbid(Act.HOLD_OBJECTIVES, scope=Scope.ANY)]


@special_rule("Expendable")
def expendable(fewer: int) -> Effects:
    return [Modify(Worth.WHEN_DESTROYED, add=-fewer)]
