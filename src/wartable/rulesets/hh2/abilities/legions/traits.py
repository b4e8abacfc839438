"""The facts and procedures of the Legions' traits and common rules."""

from wartable.effects.in_force import active
from wartable.effects.vocabulary import DEFENCE, Mitigate, Modify
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import (
    all_have,
    any_has,
    has,
    last_shooting,
    models_when,
    opponents_in_combat,
)
from wartable.rulesets.hh2.assault.melee_weapons import wielded
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.lists.detachments import kind_of
from wartable.rulesets.hh2.missions.terms import DEEP_STRUCK
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.profiles import PRIMARY, Stat, WeaponProfile
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.shooting.terms import SHOT_AT
from wartable.rulesets.hh2.special_rules.legions.command_terms import HAMMERFALL
from wartable.rulesets.hh2.special_rules.legions.terms import (
    FEEL_NO_PAIN,
    HAWKS,
    IMPROVABLE,
    IT_WILL_NOT_DIE,
    SHROUDED,
    STRENGTH_OF_WISDOM,
    WARDED,
    Legion,
    LegionFact,
    LegionRoutine,
    already_has,
)
from wartable.rulesets.hh2.terms import PINNED, RAN, Act, Phase, Quantity
from wartable.rulesets.hh2.vehicles.terms import BULK, DISEMBARKED, FLAT_OUT, ZOOMING
from wartable.table.measure import within
from wartable.table.ranges import reaches

WISDOM_REACH = 6.0
TALONS_BEYOND = 8.0
VEHICLE_COUNTS_AS = 10
LEADERLESS = Note("began the phase with no Character or Chosen Warrior", Lasts.PHASE)
UNTIL_ITS_NEXT_TURN = (HAWKS, HAMMERFALL, WARDED)
"""The statuses that end as their bearer's own turn begins."""
_RUSHES = (RAN, JUMPING, DISEMBARKED, DEEP_STRUCK, FLAT_OUT)
_JUMP_PACKS = ("Warhawk Jump Pack", "Legion Warhawk Jump Pack", "Corvid Pattern Jump Pack", "Jump Pack")
_TARTAROS = ("Tartaros Terminator Armour", "Legion Tartaros Terminator Armour")

model_fact(LegionFact.VEHICLE)(lambda battle, model: has(battle, model, "Vehicle"))
model_fact(LegionFact.INFANTRY)(lambda battle, model: has(battle, model, "Infantry"))
model_fact(LegionFact.CAVALRY)(lambda battle, model: has(battle, model, "Cavalry"))
model_fact(LegionFact.ARTILLERY)(lambda battle, model: has(battle, model, "Artillery", "Automated Artillery"))
model_fact(LegionFact.IMMOBILE)(lambda battle, model: not battle.printed(model, Stat.M))
model_fact(LegionFact.STURDY)(lambda battle, model: battle.model_cards[model].wounds > 1)
model_fact(LegionFact.IN_THE_PRIMARY_DETACHMENT)(
    lambda battle, model: kind_of(battle.datasheets[battle.own_unit(model).id].detachment) == PRIMARY
)
table_fact(LegionFact.PINNED)(lambda _, unit: PINNED.on(unit))
table_fact(LegionFact.CANNOT_RUN)(lambda battle, unit: bool(battle.forbids(unit, Act.RUN)))


@table_fact(LegionFact.OWN_MOVEMENT_PHASE)
def in_own_movement_phase(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether it is the Movement phase of a unit's player."""
    return battle.state.phase == Phase.MOVEMENT and battle.state.active == unit.player


def _feels_no_pain(battle: HeresyBattle, model: int, on: int) -> bool:
    rolls = [each for each in battle.effects(model).at(DEFENCE) if each.rule == FEEL_NO_PAIN]
    now = active(rolls, battle.situation(model, about_model(battle, model, bearer_has))) if rolls else ()
    return any(isinstance(each.effect, Mitigate) and each.effect.on == on for each in now)


def _register_values(on: int) -> None:
    model_fact(already_has(FEEL_NO_PAIN, on))(lambda battle, model: _feels_no_pain(battle, model, on))
    model_fact(already_has(SHROUDED, on))(lambda battle, model: has(battle, model, f"{SHROUDED} ({on}+)"))
    model_fact(already_has(IT_WILL_NOT_DIE, on))(lambda battle, model: has(battle, model, f"{IT_WILL_NOT_DIE} ({on}+)"))


for _on in IMPROVABLE:
    _register_values(_on)


@routine(LegionRoutine.LAPSE)
def _lapse(battle: HeresyBattle, unit: Unit) -> None:
    if unit.player == battle.state.active:
        for status in UNTIL_ITS_NEXT_TURN:
            for marked in (unit, *battle.models_of(unit)):
                battle.lift(marked, status, rule=status.name)


# Spite of the Legion


@routine(LegionRoutine.SEEK_THE_LEADERLESS)
def _seek_the_leaderless(battle: HeresyBattle, unit: Unit) -> None:
    """Noted before the charges, so that a leader who then falls in the combat still counts."""
    if battle.state.phase == Phase.ASSAULT and unit.player == battle.state.active:
        for enemy in battle.enemies_of(unit.player):
            if not any_has(battle, enemy, "Character", "Chosen Warriors"):
                battle.note(enemy, LEADERLESS)


@table_fact(LegionFact.CHARGED_THE_LEADERLESS)
def _charged_the_leaderless(battle: HeresyBattle, unit: Unit) -> bool:
    return MADE_A_CHARGE.on(unit) and any(
        LEADERLESS.on(enemy) and WAS_CHARGED.on(enemy) for enemy in opponents_in_combat(battle, unit)
    )


# Emperor's Children, Night Lords, Ultramarines and Death Guard


@model_fact(LegionFact.STRIKES_LAST)
def _strikes_last(battle: HeresyBattle, model: int) -> bool:
    modifiers = battle.effects(model, wielded(battle, model)).at(Quantity.INITIATIVE_STEP)
    return any(isinstance(each.effect, Modify) and each.effect.to == 1 for each in modifiers)


@table_fact(LegionFact.OUTNUMBERS_ITS_TARGET)
def _outnumbers_its_target(battle: HeresyBattle, unit: Unit) -> bool:
    declared = last_shooting(battle, by=unit)
    if declared is None:
        return False
    own, theirs = (
        sum(_counts_as(battle, model) for model in models_when(battle, each, declared))
        for each in (unit, battle.units[declared.targets[0]])
    )
    return own > theirs


def _counts_as(battle: HeresyBattle, model: int) -> int:
    return VEHICLE_COUNTS_AS if has(battle, model, "Vehicle") else battle.value(model, BULK, 1)


@before_firing(LegionRoutine.FOLLOW_THEIR_FIRE)
def _follow_their_fire(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
    mark = battle.give if _is_near_earlier_firers(battle, model) else battle.lift
    mark(battle.models[model], STRENGTH_OF_WISDOM)
    yield from ()
    return True


def _is_near_earlier_firers(battle: HeresyBattle, model: int) -> bool:
    unit = battle.unit_of(model)
    declared = last_shooting(battle, by=unit)
    if declared is None or battle.state.phase != Phase.SHOOTING or not battle.on_table(unit):
        return False
    return any(
        other is not unit
        and SHOT_AT.of(other) == declared.targets[0]
        and all_have(battle, other, Legion.ULTRAMARINES.trait)
        and reaches(battle.field, [model], other.models, WISDOM_REACH)
        for other in battle.units_of(unit.player)
    )


@model_fact(LegionFact.HURRIED)
def _is_hurried(battle: HeresyBattle, model: int) -> bool:
    unit = battle.unit_of(model)
    rushed = any(status.on(unit) or status.on(battle.models[model]) for status in _RUSHES)
    return rushed or has(battle, model, "Cavalry", "Artillery")


# Raven Guard


@model_fact(LegionFact.FALCON)
def _is_a_falcon(battle: HeresyBattle, model: int) -> bool:
    heavy_infantry = has(battle, model, "Infantry") and has(battle, model, "Heavy")
    return heavy_infantry or has(battle, model, "Dreadnought", *_JUMP_PACKS, *_TARTAROS)


@model_fact(LegionFact.TALON)
def _is_a_talon(battle: HeresyBattle, model: int) -> bool:
    of_the_legion = has(battle, model, Legion.RAVEN_GUARD.trait)
    return of_the_legion and has(battle, model, "Infantry") and not _is_a_falcon(battle, model)


@table_fact(LegionFact.TALONS_SHOT_FROM_AFAR)
def _talons_shot_from_afar(battle: HeresyBattle, unit: Unit) -> bool:
    declared = last_shooting(battle, at=unit)
    from_afar = declared is not None and not within(declared.inches, TALONS_BEYOND)
    return from_afar and all(_is_a_talon(battle, model) for model in battle.kinds(unit))


@routine(LegionRoutine.TAKE_WING)
def _take_wing(battle: HeresyBattle, unit: Unit) -> None:
    for model in battle.models_of(unit) if in_own_movement_phase(battle, unit) else ():
        swift_vehicle = has(battle, model.id, "Vehicle") and has(battle, model.id, "Fast", "Flyer")
        at_speed = any(status.on(unit) or status.on(model) for status in (RAN, FLAT_OUT, ZOOMING))
        if at_speed and (swift_vehicle or has(battle, model.id, "Cavalry")):
            battle.give(model, HAWKS)
