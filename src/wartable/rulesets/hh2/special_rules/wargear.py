"""Wargear. The Armour Save that a suit of armour gives is already in its wearer's profile."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Save, Scope
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act


@special_rule("Power Armour", "Artificer Armour")
def armour() -> Effects:
    return []


@special_rule("Iron Halo")
def iron_halo() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Refractor Field")
def refractor_field() -> Effects:
    return [Save(INVULNERABLE, 5)]


@special_rule("Tartaros Terminator Armour")
def tartaros_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 5)]


@special_rule("Cataphractii Terminator Armour")
def cataphractii_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 4), Forbid(Act.SWEEP, scope=Scope.ANY)]


@special_rule("Frag Grenades")
def frag_grenades() -> Effects:
    return [Allow(Act.KEEP_INITIATIVE, scope=Scope.ANY)]
