"""The special rules of weapons that are made to destroy machines."""

from wartable.effects.conditions import Condition, any_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify, Reroll, Roll, Trait, Trigger
from wartable.rulesets.hh2.attack_terms import any_target_has, target_has
from wartable.rulesets.hh2.shooting.terms import FiringQuantity
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import MECHANISED, Act, Fact, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import ARMOURED, PENETRATION, DamageAct, DamageQuantity
from wartable.rulesets.hh2.vehicles.terms import RAM_STRENGTH
from wartable.rulesets.hh2.wound_terms import SHOCKED, Stage, WoundRoutine, WoundTrait, afflicts

_WALKING_MACHINES = ("Dreadnought", "Automata")
_AT_A_MACHINE: Condition = any_of(ARMOURED, *map(target_has, _WALKING_MACHINES))


@special_rule("Armourbane")
def armourbane() -> Effects:
    walking = any_of(*map(target_has, _WALKING_MACHINES), any_target_has(MECHANISED))
    return [Modify(DamageQuantity.DICE_KEPT, add=1), Reroll(Roll.WOUND, when=walking)]


@special_rule("Armourbane (Melta)")
def armourbane_melta() -> Effects:
    return [Grant("Armourbane", when=Fact.HALF_RANGE)]


@special_rule("Armourbane (Melee)")
def armourbane_melee() -> Effects:
    return [Grant("Armourbane", when=Fact.MELEE)]


@special_rule("Armourbane (Ranged)")
def armourbane_ranged() -> Effects:
    return [Grant("Armourbane", when=Fact.SHOOTING)]


@special_rule("Sunder")
def sunder() -> Effects:
    return [Reroll(PENETRATION), Allow(DamageAct.REROLL_GLANCES)]


@special_rule("Lance")
def lance() -> Effects:
    return [Modify(DamageQuantity.GREATEST_ARMOUR, to=12)]


@special_rule("Wrecker")
def wrecker() -> Effects:
    return [Modify(DamageQuantity.SEVERITY, add=1)]


@special_rule("Melta Cutters")
def melta_cutters() -> Effects:
    return [Modify(RAM_STRENGTH, add=2)]


@special_rule("Exoshock")
def exoshock(on: int = 6) -> Effects:
    return [Modify(DamageQuantity.SECOND_HIT_ON, to=on)]


@special_rule("Haywire")
def haywire() -> Effects:
    return [Trait(WoundTrait.DISRUPTING, when=any_of(ARMOURED, *map(any_target_has, (*_WALKING_MACHINES, MECHANISED))))]


@special_rule("Graviton Pulse")
def graviton_pulse() -> Effects:
    return [Trait(WoundTrait.PULSING, when=unless(_AT_A_MACHINE)), Modify(FiringQuantity.GROUND_SPOILT, to=2)]


@special_rule("Graviton Collapse")
def graviton_collapse() -> Effects:
    return [
        *(Trait(trait, when=unless(ARMOURED)) for trait in (WoundTrait.COLLAPSING, WoundTrait.NO_SHROUDING)),
        Modify(DamageQuantity.DICE_KEPT, to=4),
        Modify(DamageQuantity.DICE_DISCARDED, to=0),
    ]


@special_rule("Shock Pulse")
def shock_pulse() -> Effects:
    return [afflicts(Stage.HURT, SHOCKED, when=_AT_A_MACHINE)]


@special_rule(SHOCKED.name)
def shocked() -> Effects:
    return [Forbid(Act.AIM), Trigger(Timing.END_OF_PHASE, WoundRoutine.RECOVER_FROM_SHOCK)]
