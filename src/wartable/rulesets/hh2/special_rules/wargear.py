"""Armour, fields and shields. The Armour Save that a suit of armour gives is already in its wearer's profile."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Effects,
    Forbid,
    Grant,
    Incoming,
    Modify,
    ModifyRoll,
    Reroll,
    Roll,
    Save,
    Scope,
    Trait,
    Trigger,
)
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.attack_terms import hit_on, weapon_has, weapon_named
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact, Quantity, Timing
from wartable.rulesets.hh2.wargear_terms import CHARACTERISTIC_TEST, GearAct, GearRoutine, invulnerable_on

CYBER_FAMILIAR = "Cyber-familiar"
DRAGONSCALE = "Dragonscale Storm Shield"
PROTEUS = "Proteus-pattern Storm Shield"
BEYOND_IMPROVING = frozenset({CYBER_FAMILIAR, DRAGONSCALE, PROTEUS})
"""The rules whose Invulnerable Saves nothing makes better."""
_IMPROVABLE_SAVES = (4, 5, 6)
_ION_SHIELD = {Stat.FRONT: 4, Stat.SIDE: 5}


def _shield(save: int) -> Effects:
    """A shield that takes up one of its bearer's hands."""
    return [
        Save(INVULNERABLE, save),
        Forbid(Act.PAIR_WEAPONS),
        Forbid(AssaultAct.STRIKE, when=weapon_has("Two-handed")),
    ]


def _one_better() -> Effects:
    return [Save(INVULNERABLE, save - 1, when=invulnerable_on(save)) for save in _IMPROVABLE_SAVES]


@special_rule("Power Armour", "Artificer Armour")
def armour() -> Effects:
    return []


@special_rule("Reinforced Void Armour", "Heavy Void Armour", "Heavy Artificer Armour")
def reinforced_void_armour() -> Effects:
    return [Grant("Heavy Sub-type")]


@special_rule("Iron Halo")
def iron_halo() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Refractor Field")
def refractor_field() -> Effects:
    return [Save(INVULNERABLE, 5)]


@special_rule("Tartaros Terminator Armour", "Legion Tartaros Terminator Armour")
def tartaros_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 5)]


@special_rule("Indomitus Terminator Armour", "Legion Indomitus Terminator Armour")
def indomitus_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 5)]


@special_rule("Cataphractii Terminator Armour", "Legion Cataphractii Terminator Armour")
def cataphractii_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 4), Forbid(Act.SWEEP, scope=Scope.ANY)]


@special_rule("Gorgon Terminator Armour")
def gorgon_terminator_armour() -> Effects:
    flash = Allow(GearAct.FLASH), Trigger(Timing.END_OF_PHASE, GearRoutine.FLASH)
    return [Save(INVULNERABLE, 5), Grant("Feel No Pain (5+)"), *flash]


@special_rule("Aquilon Pattern Terminator Armour", "Aquilon Terminator Armour")
def aquilon_terminator_armour() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Auric Battleplate")
def auric_battleplate() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Auric Warplate")
def auric_warplate() -> Effects:
    return [Save(INVULNERABLE, 6)]


@special_rule("Auric Demi-plate")
def auric_demi_plate() -> Effects:
    return [Save(INVULNERABLE, 6)]


@special_rule("Panoply of the Assassin")
def panoply_of_the_assassin() -> Effects:
    return [Save(INVULNERABLE, 4)]


@special_rule("Armour of the Forest and the Mantle of the Champion")
def armour_of_the_forest() -> Effects:
    return [Save(INVULNERABLE, 4), Save(INVULNERABLE, 3, when=Fact.MELEE)]


@special_rule("Combat Shield")
def combat_shield() -> Effects:
    return [Save(INVULNERABLE, 6)]


@special_rule("Boarding Shield")
def boarding_shield() -> Effects:
    return _shield(5)


@special_rule("Praesidium Shield")
def praesidium_shield() -> Effects:
    return _shield(5)


@special_rule("Gravis Praesidium Shield")
def gravis_praesidium_shield() -> Effects:
    return _shield(4)


@special_rule("Vigil Storm Shield", "Vigil Pattern Storm Shield")
def vigil_storm_shield() -> Effects:
    return _shield(3)


@special_rule(PROTEUS, "Proteus Storm Shield")
def proteus_storm_shield() -> Effects:
    return _shield(4)


@special_rule(DRAGONSCALE, "Dragonscale Shield")
def dragonscale_storm_shield() -> Effects:
    return [*_shield(5), *_one_better()]


@special_rule("Ramjet Diffraction Grid")
def ramjet_diffraction_grid() -> Effects:
    shielded = all_of(Fact.SHOOTING, any_of(hit_on(Stat.SIDE), hit_on(Stat.REAR)), unless(weapon_has("Destroyer")))
    return [
        Incoming(Modify(Quantity.STRENGTH, add=-1), when=shielded),
        Incoming(Modify(Quantity.STRENGTH, add=-2), when=all_of(shielded, any_of(Fact.BLAST, Fact.TEMPLATE))),
    ]


@special_rule("Hexagrammatic Wards")
def hexagrammatic_wards() -> Effects:
    psychic = any_of(weapon_has("Psychic Focus"), weapon_named("Aetheric Lightning"))
    return [Incoming(ModifyRoll(Roll.WOUND, by=-1), when=psychic)]


@special_rule("Ion Shield")
def ion_shield() -> Effects:
    effects: Effects = []
    for facing, save in _ION_SHIELD.items():
        shielded = f"shots at the {facing}"
        effects += [
            Incoming(Trait(shielded), when=all_of(Fact.SHOOTING, hit_on(facing))),
            Save(INVULNERABLE, save, when=shielded),
        ]
    return effects


@special_rule(CYBER_FAMILIAR)
def cyber_familiar() -> Effects:
    return [Save(INVULNERABLE, 6), *_one_better(), Reroll(CHARACTERISTIC_TEST)]


@special_rule("Frag Grenades")
def frag_grenades() -> Effects:
    return [Allow(Act.KEEP_INITIATIVE, scope=Scope.ANY)]


@special_rule("Death-sworn Companions")
def death_sworn_companions() -> Effects:
    return [Forbid(GearAct.BE_PICKED_OUT)]
