"""The Warlord, and the Core Warlord Traits."""

from wartable.effects.vocabulary import Allow, Aura, Effects, Modify, Scope, Trigger
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Quantity, Routine, Timing


@special_rule("Warlord")
def warlord() -> Effects:
    return [Allow(Act.COMMAND)]


@special_rule("Bloody-handed")
def bloody_handed() -> Effects:
    return [Aura(12, Modify(Quantity.COMBAT_RESULT, add=1)), Modify(Quantity.ASSAULT_REACTIONS, add=1)]


@special_rule("Stoic Defender")
def stoic_defender() -> Effects:
    return [
        Trigger(Timing.AFTER_WOUNDING, Routine.PINNING_TEST, scope=Scope.ANY),
        Modify(Quantity.SHOOTING_REACTIONS, add=1),
    ]


@special_rule("Ever-vigilant")
def ever_vigilant() -> Effects:
    return [Allow(Act.LEAD_THE_RUN), Modify(Quantity.RUN, add=1), Modify(Quantity.MOVEMENT_REACTIONS, add=1)]
