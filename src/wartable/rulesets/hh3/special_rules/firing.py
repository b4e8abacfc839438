"""The rules that say which weapons may be fired, at what, and how they find their mark."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify
from wartable.rulesets.hh3.attacks.terms import AttackFact, target_has
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile, trait_rule
from wartable.rulesets.hh3.shooting.terms import WAR_ENGINES, FiringAct, FiringFact, FiringQuantity, Grenade
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, provoked_by

FRAG_GRENADE = WeaponProfile("Frag grenades", 6, 1, ('Blast (3")',), ("Assault",), max_range=6, ranged_strength=3)


def titan_gunnery() -> Effects:
    """How a Titan or an Ordinatus shoots and reacts."""
    return [
        Allow(FiringAct.SPLIT_STEADILY),
        Allow(FiringAct.TAKE_AIM, when=all_of(Fact.VOLLEY, FiringFact.DEFENSIVE)),
        Forbid(Act.REACT, when=unless(FiringFact.HEAVY_FIRE, *map(provoked_by, WAR_ENGINES))),
    ]


@special_rule(trait_rule("Assault"))
def assault() -> Effects:
    return [Allow(FiringAct.VOLLEY)]


@special_rule(trait_rule("Defensive"))
def defensive() -> Effects:
    return [Allow(FiringAct.DEFEND)]


@special_rule(trait_rule("Tactical"))
def tactical() -> Effects:
    return [Allow(FiringAct.DEFEND), Allow(FiringAct.VOLLEY)]


@special_rule(trait_rule("Strategic"))
def strategic() -> Effects:
    return [Forbid(FiringAct.DEFEND), Allow(FiringAct.FIRE_OFF_THE_TABLE)]


@special_rule(trait_rule("Strike"))
def strike() -> Effects:
    return [Forbid(FiringAct.DEFEND), Forbid(Act.SHOOT, when=unless(FiringFact.TITANIC_TARGET))]


@special_rule("Pistol")
def pistol() -> Effects:
    return [Allow(FiringAct.FIRE_IN_PAIRS)]


@special_rule("Firing Protocols")
def firing_protocols(weapons: int) -> Effects:
    return [Modify(FiringQuantity.WEAPONS, to=weapons)]


@special_rule("Limited")
def limited(uses: int) -> Effects:
    return [Modify(FiringQuantity.USES, to=uses)]


@special_rule("Macro-auspex")
def macro_auspex() -> Effects:
    return [Forbid(Act.AIM, when=unless(AttackFact.HUGE_TARGET))]


@special_rule("Power Hungry")
def power_hungry() -> Effects:
    return [Allow(FiringAct.DRAIN_POWER), Forbid(Act.SHOOT, when=Fact.REACTING)]


@special_rule("Skyfire")
def skyfire() -> Effects:
    return [Allow(FiringAct.TAKE_AIM, when=all_of(target_has("Flyer"), unless(Fact.UNDER_A_STATUS)))]


@special_rule("Blast")
def blast(diameter: int) -> Effects:
    return [Modify(FiringQuantity.BLAST, to=diameter)]


@special_rule("Template")
def template() -> Effects:
    """The weapon's Range names the template that is laid."""
    return []


@special_rule("Barrage")
def barrage(dice: int = 0) -> Effects:
    return [Allow(FiringAct.FIRE_UNSEEN), Modify(FiringQuantity.INDIRECT_DICE, to=dice)]


@special_rule("Frag Grenades")
def frag_grenades() -> Effects:
    return [Grenade(Weapon(FRAG_GRENADE.name, (FRAG_GRENADE,)))]
