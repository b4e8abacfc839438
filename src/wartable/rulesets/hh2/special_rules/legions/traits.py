"""The Legiones Astartes rule of each Legion. The Dark Angels' is in `hexagrammaton`."""

from wartable.effects.conditions import AllOf, all_of, any_of, unless
from wartable.effects.vocabulary import (
    Allow,
    Effects,
    Forbid,
    Grant,
    Ignore,
    Incoming,
    Modify,
    ModifyRoll,
    Reroll,
    Roll,
    Scope,
    Trigger,
    Which,
)
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.attack_terms import bearer_has, target_has, weapon_has
from wartable.rulesets.hh2.missions.terms import FirstTurn
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringFact, FiringTiming
from wartable.rulesets.hh2.special_rules.legions import weapon_families as family
from wartable.rulesets.hh2.special_rules.legions.advanced_reactions import reaction_of
from wartable.rulesets.hh2.special_rules.legions.terms import (
    HAWKS,
    IMPROVABLE,
    IT_WILL_NOT_DIE,
    SHROUDED,
    STRENGTH_OF_WISDOM,
    Legion,
    LegionFact,
    LegionRoutine,
    already_has,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import CHARGED_THROUGH_TERRAIN, FALLING_BACK, PINNED, RAN, Act, Fact, Quantity, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED, RAM_FORCE, RAM_HITS

OBFUSCATION = 2
_ON_THE_CHARGE = AssaultFact.MADE_A_CHARGE
_NO_VEHICLE = unless(bearer_has("Vehicle"))


@special_rule(Legion.EMPERORS_CHILDREN.trait)
def flawless_execution() -> Effects:
    """The step is gained after every other modifier, so that a model which would strike last strikes at step 2."""
    step = Quantity.INITIATIVE_STEP
    return [
        Modify(step, add=1, when=_ON_THE_CHARGE),
        Modify(step, to=2, when=all_of(_ON_THE_CHARGE, LegionFact.STRIKES_LAST)),
        *(Ignore(rule, only=step, when=_ON_THE_CHARGE) for rule in ("Unwieldy", CHARGED_THROUGH_TERRAIN.name)),
        ModifyRoll(Roll.HIT, 1, when=all_of(FiringFact.IN_A_REACTION, bearer_has("Vehicle"))),
        *reaction_of(Legion.EMPERORS_CHILDREN),
    ]


@special_rule(Legion.IRON_WARRIORS.trait)
def wrack_and_ruin() -> Effects:
    machine = any_of(*map(target_has, ("Dreadnought", "Automata", "Vehicle", "Building")))
    return [Modify(Quantity.STRENGTH, add=1, when=machine), *reaction_of(Legion.IRON_WARRIORS)]


@special_rule(Legion.WHITE_SCARS.trait)
def swift_of_action() -> Effects:
    return [
        Modify(Stat.M, add=1, when=unless(LegionFact.IMMOBILE)),
        Allow(FirstTurn.ROLL_ANOTHER_DIE, when=LegionFact.IN_THE_PRIMARY_DETACHMENT),
        *reaction_of(Legion.WHITE_SCARS),
    ]


@special_rule(Legion.SPACE_WOLVES.trait)
def bestial_savagery() -> Effects:
    on_foot = LegionFact.INFANTRY
    no_runner = AllOf((unless(LegionFact.VEHICLE), any_of(unless(on_foot), LegionFact.CANNOT_RUN)))
    return [
        *(Ignore(RAN.name, only=act, when=on_foot, scope=Scope.ALL) for act in (Act.SHOOT, Act.CHARGE)),
        Forbid(Act.AIM, when=Fact.RAN),
        Modify(Stat.WS, add=1, when=all_of(_ON_THE_CHARGE, no_runner)),
        Modify(RAM_FORCE, add=1),
        *reaction_of(Legion.SPACE_WOLVES),
    ]


@special_rule(Legion.IMPERIAL_FISTS.trait)
def discipline_and_resolve() -> Effects:
    return [
        ModifyRoll(Roll.HIT, 1, when=all_of(Fact.SHOOTING, any_of(family.BOLT, family.AUTO))),
        *reaction_of(Legion.IMPERIAL_FISTS),
    ]


@special_rule(Legion.NIGHT_LORDS.trait)
def a_talent_for_murder() -> Effects:
    weak = any_of(
        target_has(PINNED.name),
        target_has(FALLING_BACK.name),
        AllOf((Fact.MELEE, AssaultFact.OUTNUMBERS)),
        AllOf((Fact.SHOOTING, LegionFact.OUTNUMBERS_ITS_TARGET)),
    )
    return [
        *(ModifyRoll(roll, 1, when=weak, scope=Scope.ALL) for roll in (Roll.WOUND, PENETRATION)),
        *reaction_of(Legion.NIGHT_LORDS),
    ]


@special_rule(Legion.BLOOD_ANGELS.trait)
def encarmine_fury() -> Effects:
    return [ModifyRoll(Roll.WOUND, 1, when=_ON_THE_CHARGE), Modify(RAM_FORCE, add=1), *reaction_of(Legion.BLOOD_ANGELS)]


@special_rule("Blessed Auto-simulacra")
def blessed_auto_simulacra() -> Effects:
    """Only the Iron Hands have it, so their trait always improves its roll from a 6."""
    return [Grant(f"{IT_WILL_NOT_DIE} (5+)")]


@special_rule(Legion.IRON_HANDS.trait)
def the_medusas_scales() -> Effects:
    return [
        Incoming(Modify(Quantity.STRENGTH, add=-1), when=all_of(Fact.SHOOTING, _NO_VEHICLE)),
        Grant(f"{IT_WILL_NOT_DIE} (6+)", when=LegionFact.VEHICLE),
        *(
            Grant(f"{IT_WILL_NOT_DIE} ({on - 1}+)", when=all_of(LegionFact.VEHICLE, already_has(IT_WILL_NOT_DIE, on)))
            for on in IMPROVABLE
        ),
        *reaction_of(Legion.IRON_HANDS),
    ]


@special_rule(Legion.WORLD_EATERS.trait)
def violence_incarnate() -> Effects:
    return [Modify(Stat.A, add=1, when=_ON_THE_CHARGE), *reaction_of(Legion.WORLD_EATERS)]


@special_rule(Legion.ULTRAMARINES.trait)
def the_strength_of_wisdom() -> Effects:
    aimed = unless(weapon_has("Blast"), weapon_has("Barrage"))
    return [
        Trigger(FiringTiming.BEFORE_FIRING, LegionRoutine.FOLLOW_THEIR_FIRE),
        ModifyRoll(Roll.HIT, 1, when=all_of(bearer_has(STRENGTH_OF_WISDOM.name), Fact.SHOOTING, aimed)),
        *reaction_of(Legion.ULTRAMARINES),
    ]


@special_rule(Legion.DEATH_GUARD.trait)
def remorseless() -> Effects:
    steady = unless(Fact.RAN, LegionFact.HURRIED)
    advancing = all_of(LegionFact.OWN_MOVEMENT_PHASE, steady)
    return [
        Allow(Act.IGNORE_DIFFICULT_TERRAIN, when=advancing, scope=Scope.ALL),
        *(Ignore(status.name, only=Act.MOVE, when=advancing) for status in (PINNED, CREW_STUNNED)),
        Forbid(Act.RUN, when=LegionFact.PINNED),
        Ignore("Heavy", only=Act.AIM, when=steady),
        Ignore("Ordnance", only=Act.SHOOT, when=steady),
        Allow(FiringAct.FIRE_AS_IF_STATIONARY, when=steady),
        *reaction_of(Legion.DEATH_GUARD),
    ]


@special_rule(Legion.SONS_OF_HORUS.trait)
def merciless_fighters() -> Effects:
    clash = any_of(_ON_THE_CHARGE, AssaultFact.WAS_CHARGED)
    return [
        Incoming(Modify(Quantity.STRENGTH, add=-1), when=all_of(Fact.MELEE, _NO_VEHICLE, clash), scope=Scope.ALL),
        Modify(RAM_HITS, add=3),
        *reaction_of(Legion.SONS_OF_HORUS),
    ]


@special_rule(Legion.WORD_BEARERS.trait)
def true_believers() -> Effects:
    return [Modify(Quantity.LEAST_LEADERSHIP, to=6), Allow(Act.WIN_DRAWS), *reaction_of(Legion.WORD_BEARERS)]


@special_rule(Legion.SALAMANDERS.trait)
def blood_of_fire() -> Effects:
    burning = any_of(family.FLAME, family.MELTA, family.PLASMA, family.VOLKITE)
    return [
        Incoming(ModifyRoll(Roll.WOUND, -1), when=burning),
        Grant(f"{IT_WILL_NOT_DIE} (6+)", when=LegionFact.STURDY),
        *reaction_of(Legion.SALAMANDERS),
    ]


@special_rule(Legion.RAVEN_GUARD.trait)
def shadow_and_fury() -> Effects:
    return [
        Grant("Infiltrate", when=LegionFact.TALON),
        Grant(f"{SHROUDED} (6+)", when=LegionFact.TALONS_SHOT_FROM_AFAR),
        Reroll(Roll.WOUND, Which.ONES, when=all_of(Fact.MELEE, _ON_THE_CHARGE, LegionFact.FALCON)),
        Trigger(Timing.END_OF_PHASE, LegionRoutine.TAKE_WING),
        *reaction_of(Legion.RAVEN_GUARD),
    ]


@special_rule(HAWKS.name)
def hawks() -> Effects:
    return [
        Grant(f"{SHROUDED} (6+)"),
        Grant(f"{SHROUDED} (5+)", when=already_has(SHROUDED, 6)),
        Trigger(Timing.START_OF_TURN, LegionRoutine.LAPSE),
    ]


@special_rule(Legion.ALPHA_LEGION.trait)
def lies_and_obfuscation() -> Effects:
    return [Modify(Quantity.VEIL, add=OBFUSCATION), *reaction_of(Legion.ALPHA_LEGION)]
