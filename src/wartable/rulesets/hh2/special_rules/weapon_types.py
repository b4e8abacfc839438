"""The types of weapon, and the rules that say how a weapon finds its hits."""

from wartable.dice import D3
from wartable.effects.vocabulary import (
    Allow,
    Damage,
    Effects,
    Forbid,
    Grant,
    Ignore,
    Modify,
    Trait,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import (
    Act,
    Fact,
    Quantity,
)


@special_rule("Melee")
def melee() -> Effects:
    """It has no Range, so nothing can fire it."""
    return []


@special_rule("Assault")
def assault() -> Effects:
    """It has none of the other types' limits."""
    return []


@special_rule("Pistol")
def pistol() -> Effects:
    return [Allow(Act.FIRE_AS_A_PAIR)]


@special_rule("Rapid Fire")
def rapid_fire() -> Effects:
    return [Modify(Quantity.SHOTS, times=2, when=Fact.HALF_RANGE), Forbid(Act.CHARGE_AFTER_FIRING)]


@special_rule("Heavy")
def heavy() -> Effects:
    return [Forbid(Act.AIM, when=Fact.MOVED), Forbid(Act.CHARGE_AFTER_FIRING)]


@special_rule("Ordnance")
def ordnance() -> Effects:
    return [
        Forbid(Act.SHOOT, when=Fact.MOVED),
        Forbid(Act.SNAP_SHOOT),
        Forbid(Act.FIRE_OTHER_WEAPONS),
        Forbid(Act.CHARGE_AFTER_FIRING),
    ]


@special_rule("Destroyer")
def destroyer() -> Effects:
    return [Damage(D3)]


@special_rule("Template", "Template Weapons")
def template() -> Effects:
    return [Trait(Fact.TEMPLATE), Grant("Ignores Cover"), Grant("Wall of Death")]


@special_rule("Wall of Death")
def wall_of_death() -> Effects:
    return [Allow(Act.RAISE_A_WALL_OF_DEATH)]


@special_rule("Blast")
def blast(diameter: int = 3) -> Effects:
    return [Modify(Quantity.BLAST, to=diameter), Trait(Fact.BLAST), Forbid(Act.SNAP_SHOOT)]


@special_rule("Relentless")
def relentless() -> Effects:
    return [
        Ignore("Heavy"),
        Ignore("Ordnance", only=Act.SHOOT),
        Ignore("Ordnance", only=Act.CHARGE_AFTER_FIRING),
        Ignore("Rapid Fire", only=Act.CHARGE_AFTER_FIRING),
    ]


@special_rule("Firing Protocols")
def firing_protocols(weapons: int) -> Effects:
    return [Modify(Quantity.WEAPONS_FIRED, add=weapons - 1)]
