"""The rules that change how a Vehicle takes damage."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore, Incoming, Modify
from wartable.rulesets.hh2.attack_terms import hit_on, weapon_has
from wartable.rulesets.hh2.profiles import Stat, WeaponType
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Fact, Quantity
from wartable.rulesets.hh2.vehicles.damage_terms import DamageAct, DamageQuantity, Result
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED


@special_rule("Reinforced Sub-type")
def reinforced() -> Effects:
    return [Forbid(Result.SHAKEN), Ignore(CREW_STUNNED.name, only=Act.AIM)]


@special_rule("Catastrophic Damage")
def catastrophic_damage() -> Effects:
    """How a Super-heavy Vehicle, a Lumbering Flyer, a Knight or a Titan is damaged. Their sub-types grant it."""
    return [*(Forbid(result) for result in Result), Allow(DamageAct.DIE_CATASTROPHICALLY)]


@special_rule("Catastrophic Explosion")
def catastrophic_explosion() -> Effects:
    return [Modify(DamageQuantity.CATASTROPHE_AP, to=2)]


@special_rule("Catastrophic Destruction")
def catastrophic_destruction() -> Effects:
    return [Modify(DamageQuantity.CATASTROPHE_AP, to=1)]


@special_rule("Deadly Cargo")
def deadly_cargo() -> Effects:
    return [Modify(DamageQuantity.COOK_OFF_ON, to=6)]


@special_rule("Void Shields", "Void Shield")
def void_shields(shields: int = 1) -> Effects:
    return [Modify(DamageQuantity.SHIELDS, add=shields)]


@special_rule("Flare Shield")
def flare_shield() -> Effects:
    shielded = all_of(Fact.SHOOTING, hit_on(Stat.FRONT), unless(weapon_has(WeaponType.DESTROYER)))
    return [
        Incoming(Modify(Quantity.STRENGTH, add=-1), when=shielded),
        Incoming(Modify(Quantity.STRENGTH, add=-2), when=all_of(shielded, any_of(Fact.BLAST, Fact.TEMPLATE))),
    ]
