"""The Titan and Ordinatus Sub-types, and the special rules of the Legio Titanicus that bear on them."""

from wartable.effects.vocabulary import Effects, Modify
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.titans.terms import SHIELD_ARMOUR, SHIELDS_COLLAPSED, VOID_SHIELDS


@special_rule("Titan Void Shield Array")
def titan_void_shield_array(shields: int) -> Effects:
    return [Modify(VOID_SHIELDS, add=shields), Modify(SHIELD_ARMOUR, to=13)]


@special_rule("Shield-breaker")
def shield_breaker(shields: int) -> Effects:
    return [Modify(SHIELDS_COLLAPSED, to=shields)]
