"""The Dark Angels."""

from wartable.effects.conditions import all_of, any_of
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Save, Scope, Trigger
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.terms import AssaultFact, AssaultTiming, playing
from wartable.rulesets.hh3.attacks.terms import INVULNERABLE, AttackAct, target_has, weapon_has, weapon_named
from wartable.rulesets.hh3.profiles import Stat, WeaponStat, trait_rule
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Fact, Quantity

_OF_THE_ORDER = weapon_has(terms.SWORD_OF_THE_ORDER)
_SWORDS = "Chainsword", "Power sword", "Force sword", "Paragon blade"


@special_rule("The Angels of Death", "The Angel of Death")
def the_angels_of_death() -> Effects:
    return [Modify(Quantity.LEAST_LEADERSHIP, to=6), Allow(Act.MASTER_FEAR)]


@special_rule(terms.SWORD_OF_THE_ORDER)
def sword_of_the_order() -> Effects:
    in_hand = all_of(playing(terms.SWORD_OF_THE_ORDER), any_of(_OF_THE_ORDER, *map(weapon_named, _SWORDS)))
    return [
        Trigger(AssaultTiming.FACE_OFF, terms.SWORD_OF_THE_ORDER),
        Modify(WeaponStat.AM, add=-1, when=in_hand),
        Grant("Critical Hit (6+)", when=in_hand),
        Grant("Critical Hit (5+)", when=all_of(in_hand, weapon_has("Critical Hit"))),
    ]


@special_rule(terms.VENGEANCE)
def vengeance_of_the_first_legion() -> Effects:
    return [Trigger(AssaultTiming.AFTER_THE_LAST_STEP, terms.VENGEANCE, scope=Scope.ALL)]


@special_rule(terms.VENGEFUL.name)
def vengeful() -> Effects:
    return [Grant("Shred (6+)", when=_OF_THE_ORDER)]


@special_rule("Companions")
def companions() -> Effects:
    return [Forbid(AttackAct.BE_PICKED_OUT, when=all_of(Fact.SHOOTING, terms.A_LORD_OF_CALIBAN), scope=Scope.ANY)]


@special_rule("Cytheron Pattern Aegis")
def cytheron_pattern_aegis() -> Effects:
    """One is enough for a Shieldwall."""
    return [Save(INVULNERABLE, 5), Grant(trait_rule("Shield"), scope=Scope.ANY)]


@special_rule("Augurs of Weakness")
def augurs_of_weakness() -> Effects:
    return [Grant("Armourbane", when=target_has("Vehicle"))]


@special_rule("Reaper of Hosts", "Reapers of Hosts")
def reaper_of_hosts() -> Effects:
    return [Modify(Stat.A, add=1, when=AssaultFact.OUTNUMBERED)]


@special_rule("Paladin of the Hekatonystika")
def paladin_of_the_hekatonystika() -> Effects:
    """Its greatsword and its Order are chosen in the list."""
    return [Modify(Stat.WS, add=1)]
