"""The Thousand Sons' Reaction, and their Minor Arcana."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from wartable.effects.in_force import active
from wartable.effects.vocabulary import DEFENCE, Save
from wartable.engine.decisions import Forecast, Intent, Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import bearers, has, last_shooting
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.abilities.legions.traits import in_own_movement_phase
from wartable.rulesets.hh2.abilities.psychic.checks import (
    chance_to_pass,
    dares,
    perilous_check,
    perils_of_the_warp,
    psychic_check,
)
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact
from wartable.rulesets.hh2.forecasts import points_a_wound
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.psychic_terms import PsychicAct
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.special_rules.legions.cult_arcana import IMPROVABLE_SAVES, QUICKENING
from wartable.rulesets.hh2.special_rules.legions.terms import (
    ABLAZE,
    FORESEEN,
    MIND_BREACHED,
    MIND_FORTIFIED,
    QUICKENED,
    UNNERVED,
    WARDED,
    Arcanum,
    Legion,
    LegionFact,
    LegionRoutine,
    Riposte,
    already_has,
)
from wartable.rulesets.hh2.terms import FALLING_BACK, INVULNERABLE
from wartable.rulesets.hh2.wound_terms import FIRST_VICTIM
from wartable.table.ranges import reaches

INVOKED = Note("has had its chance to use a Minor Arcana", Lasts.PHASE)
IN_PERIL = Note("suffers Perils of the Warp once it has fired", Lasts.PHASE)
RAPTORA_REACH = 12.0
_SAVED_BY_THE_MIND = 0.4
"""A guess at the share of harm that a 3+ Invulnerable Save stops and armour would not."""
_WOUNDS_FROM_PERILS = 2

_Occasion: TypeAlias = Callable[[HeresyBattle, Unit], bool]


@riposte(Riposte.FORTRESS_OF_THE_MIND)
def _fortress_of_the_mind(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    psyker = max(battle.kinds(unit), key=lambda model: battle.stat(model, Stat.LD))

    def raise_the_walls() -> Procedure[None]:
        passed = yield from psychic_check(battle, psyker, Riposte.FORTRESS_OF_THE_MIND.value)
        battle.give(unit, MIND_FORTIFIED if passed else MIND_BREACHED)
        if not passed:
            battle.note(firer, IN_PERIL)
            yield from perils_of_the_warp(battle, unit)

    def lower_them() -> Procedure[None]:
        battle.lift(unit, MIND_FORTIFIED)
        battle.lift(unit, MIND_BREACHED)
        if IN_PERIL.on(firer) and firer.models:
            yield from perils_of_the_warp(battle, firer)

    def forecast() -> Forecast:
        chance = chance_to_pass(battle, psyker)
        own, theirs = ((1 - chance) * _WOUNDS_FROM_PERILS * points_a_wound(battle, each) for each in (unit, firer))
        return Forecast(theirs, own - chance * _SAVED_BY_THE_MIND * aimed_fire(battle, firer, unit))

    all_psykers = all(battle.allows(model, PsychicAct.MANIFEST) for model in battle.kinds(unit))
    return Plan(Intent.PROTECT, forecast, raise_the_walls, lower_them) if all_psykers else None


def _invokes(battle: HeresyBattle, unit: Unit, arcanum: Arcanum, prize: str) -> Procedure[bool]:
    """Whether a unit's best Psyker with a Minor Arcana tries it and succeeds. It has one chance in a phase."""
    psykers = bearers(battle, unit, arcanum)
    if not psykers or INVOKED.about(arcanum).on(unit):
        return False
    battle.note(unit, INVOKED.about(arcanum))
    psyker = max(psykers, key=lambda model: battle.stat(model, Stat.LD))
    tries = yield from dares(battle, psyker, arcanum, prize)
    return tries and (yield from perilous_check(battle, psyker, arcanum))


def _on_its_target(arcanum: Arcanum, status: Status, prize: str) -> None:
    @before_firing(arcanum)
    def invoke(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
        unit = battle.unit_of(model)
        if (declared := last_shooting(battle, by=unit)) and (yield from _invokes(battle, unit, arcanum, prize)):
            battle.give(battle.units[declared.targets[0]], status)
        return True


def _on_itself(arcanum: Arcanum, status: Status, prize: str, is_time: _Occasion = lambda *_: True) -> None:
    @routine(arcanum)
    def invoke(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
        if is_time(battle, unit) and (yield from _invokes(battle, unit, arcanum, prize)):
            battle.give(unit, status, rule=arcanum.value)


def _has_moved_near_the_enemy(battle: HeresyBattle, unit: Unit) -> bool:
    has_moved = in_own_movement_phase(battle, unit) and HAS_MOVED.on(unit) and battle.on_table(unit)
    enemies = battle.enemies_of(unit.player) if has_moved and not FALLING_BACK.on(unit) else []
    return any(reaches(battle.field, unit.models, enemy.models, RAPTORA_REACH) for enemy in enemies)


_on_its_target(Arcanum.ATHANAEN, UNNERVED, "-1 to the target's Leadership")
_on_its_target(Arcanum.CORVIDAE, FORESEEN, "the choice of the first model wounded")
_on_itself(Arcanum.PAVONI, QUICKENED, f'{QUICKENING}" more, through any Difficult Terrain')
_on_itself(Arcanum.PYRAE, ABLAZE, "Hammer of Wrath (2)")
_on_itself(Arcanum.RAPTORA, WARDED, "a better Invulnerable Save", _has_moved_near_the_enemy)


@routine(LegionRoutine.FORGET_THE_VISION)
def _forget_the_vision(battle: HeresyBattle, target: Unit) -> None:
    battle.lift(target, FORESEEN)
    target.notes.pop(FIRST_VICTIM.name, None)


@model_fact(LegionFact.GIFTED)
def _is_gifted(battle: HeresyBattle, model: int) -> bool:
    return has(battle, model, Legion.THOUSAND_SONS.trait) and bool(battle.allows(model, PsychicAct.MANIFEST))


def _has_another_save(battle: HeresyBattle, model: int, on: int) -> bool:
    others = [each for each in battle.effects(model).at(DEFENCE) if each.rule != WARDED.name]
    now = (each.effect for each in active(others, battle.situation(model, about_model(battle, model, bearer_has))))
    return battle.profiles[model].invulnerable_save == on or any(isinstance(it, Save) and it.on == on for it in now)


for _on in IMPROVABLE_SAVES:
    model_fact(already_has(INVULNERABLE, _on))(partial(_has_another_save, on=_on))
