"""The special rules that change an attack."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Backfire,
    Effects,
    ExtraHit,
    Forbid,
    ImproveAP,
    Modify,
    OnRoll,
    Repeat,
    Reroll,
    Roll,
    SucceedOn,
    Trait,
    Trigger,
)
from wartable.rulesets.hh2.psychic_terms import Power, before_attacking
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringFact
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import (
    Act,
    Fact,
    Quantity,
    Routine,
    Timing,
)
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION, DamageQuantity
from wartable.rulesets.hh2.wound_terms import NO_STRENGTH


@special_rule("Twin-linked")
def twin_linked() -> Effects:
    return [Reroll(Roll.HIT), *(Reroll(roll, when=Fact.TEMPLATE) for roll in (Roll.WOUND, PENETRATION))]


@special_rule("Master-crafted")
def master_crafted() -> Effects:
    return [Reroll(Roll.HIT, limit=1)]


@special_rule("Gets Hot")
def gets_hot() -> Effects:
    return [Backfire(on=1, when=Fact.SHOOTING)]


@special_rule("Shred")
def shred() -> Effects:
    return [Reroll(Roll.WOUND)]


@special_rule("Rending")
def rending(on: int) -> Effects:
    return [
        SucceedOn(Roll.WOUND, on),
        OnRoll(Roll.WOUND, at_least=on, then=ImproveAP(to=2)),
        Modify(DamageQuantity.BONUS_ON, to=on),
    ]


@special_rule("Breaching")
def breaching(on: int) -> Effects:
    return [OnRoll(Roll.WOUND, at_least=on, then=ImproveAP(to=2))]


@special_rule("Fleshbane")
def fleshbane() -> Effects:
    return [SucceedOn(Roll.WOUND, 2), Trait(Fact.FLESHBANE)]


@special_rule("Poisoned")
def poisoned(on: int = 4) -> Effects:
    overpowering = all_of(Fact.MELEE, Fact.STRONGER_THAN_TARGET)
    return [
        SucceedOn(Roll.WOUND, on),
        Reroll(Roll.WOUND, when=overpowering),
        Trait(Fact.POISONED),
        Modify(Quantity.STRENGTH, to=1, when=NO_STRENGTH),
    ]


@special_rule("Instant Death")
def instant_death() -> Effects:
    return [Trait(Fact.INSTANT_DEATH)]


@special_rule("Murderous Strike")
def murderous_strike(on: int) -> Effects:
    return [OnRoll(Roll.WOUND, at_least=on, then=Trait(trait)) for trait in (Fact.INSTANT_DEATH, Fact.SAVED_FIRST)]


@special_rule("Force")
def force() -> Effects:
    return [Trait(Fact.FORCE), *before_attacking(Power.FORCE)]


@special_rule("Brutal")
def brutal(wounds: int) -> Effects:
    return [Repeat(wounds)]


@special_rule("Deflagrate")
def deflagrate() -> Effects:
    return [ExtraHit()]


@special_rule("Ignores Cover")
def ignores_cover() -> Effects:
    return [Trait(Fact.IGNORES_COVER)]


@special_rule("Pinning")
def pinning() -> Effects:
    return [Trigger(Timing.AFTER_WOUNDING, Routine.PINNING_TEST)]


@special_rule("Unwieldy")
def unwieldy() -> Effects:
    return [Modify(Quantity.INITIATIVE_STEP, to=1)]


@special_rule("Two-handed")
def two_handed() -> Effects:
    return [Forbid(Act.PAIR_WEAPONS)]


@special_rule("Specialist Weapon")
def specialist_weapon() -> Effects:
    return [Forbid(Act.PAIR_WITH_ANY_WEAPON)]


@special_rule("Skyfire")
def skyfire() -> Effects:
    return [Forbid(Act.AIM, when=unless(FiringFact.AT_A_FLYER, FiringFact.AT_A_SKIMMER)), Allow(FiringAct.TRACK_FLYERS)]
