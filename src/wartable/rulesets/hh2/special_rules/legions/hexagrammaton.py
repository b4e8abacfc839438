"""The Dark Angels. A wing's sub-type only marks its members: the Legion's trait gives a unit one wing's benefits."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Effects,
    Grant,
    Incoming,
    Modify,
    ModifyRoll,
    Reroll,
    Roll,
    Trigger,
    Which,
)
from wartable.rulesets.hh2.attack_terms import any_target_has, target_has, weapon_named
from wartable.rulesets.hh2.special_rules.legions import weapon_families as family
from wartable.rulesets.hh2.special_rules.legions.advanced_reactions import reaction_of
from wartable.rulesets.hh2.special_rules.legions.terms import (
    DREAD,
    FEEL_NO_PAIN,
    IMPROVABLE,
    Legion,
    LegionFact,
    LegionRoutine,
    Wing,
    already_has,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Quantity, Timing
from wartable.rulesets.hh2.vehicles.terms import CRUISING_BONUS, RAM_FORCE
from wartable.rulesets.hh2.wound_terms import WoundQuantity


def _declare(wing: Wing) -> None:
    @special_rule(wing.value, f"{wing} Sub-type")
    def membership() -> Effects:
        return [Allow(wing.member)]


for _wing in Wing:
    _declare(_wing)


@special_rule(Legion.DARK_ANGELS.trait)
def the_hexagrammaton() -> Effects:
    return [
        ModifyRoll(Roll.HIT, 1, when=all_of(Fact.SHOOTING, family.BOLT_SMALL_ARM, Wing.STORMWING.in_effect)),
        ModifyRoll(Roll.HIT, 1, when=all_of(Fact.MELEE, family.SWORD, Wing.DEATHWING.in_effect)),
        Modify(RAM_FORCE, add=1, when=Wing.DEATHWING.in_effect),
        *_dreadwing(),
        Reroll(Roll.HIT, Which.ONES, when=all_of(target_has("Vehicle"), Wing.IRONWING.in_effect)),
        Modify(Quantity.SNAP_SHOT_SKILL, to=2, when=all_of(LegionFact.VEHICLE, Wing.IRONWING.in_effect)),
        ModifyRoll(Roll.WOUND, 1, when=all_of(any_target_has("Independent Character"), Wing.FIREWING.in_effect)),
        *_ravenwing(),
        Trigger(Timing.START_OF_TURN, LegionRoutine.CHOOSE_A_WING),
        Grant(DREAD),
        *reaction_of(Legion.DARK_ANGELS),
    ]


@special_rule("The Blade")
def the_blade() -> Effects:
    """Corswain's, which counts as one of the Deathwing's swords."""
    return [ModifyRoll(Roll.HIT, 1, when=all_of(Fact.MELEE, weapon_named("The Blade"), Wing.DEATHWING.in_effect))]


def _dreadwing() -> Effects:
    forbidden = any_of(family.FLAME, family.PLASMA, family.VOLKITE, family.PHOSPHEX)
    return [
        Incoming(Modify(Quantity.STRENGTH, add=-1), when=all_of(forbidden, Wing.DREADWING.in_effect)),
        Incoming(Modify(WoundQuantity.POISONED_ON, add=1), when=all_of(Fact.POISONED, Wing.DREADWING.in_effect)),
    ]


def _ravenwing() -> Effects:
    painless = (already_has(FEEL_NO_PAIN, on) for on in IMPROVABLE)
    riding = all_of(LegionFact.CAVALRY, Wing.RAVENWING.in_effect, unless(*painless))
    return [
        Modify(Quantity.RUN, add=1, when=all_of(unless(LegionFact.VEHICLE), Wing.RAVENWING.in_effect)),
        Reroll(Roll.MITIGATION, when=riding),
        Modify(CRUISING_BONUS, add=2, when=Wing.RAVENWING.in_effect),
    ]
