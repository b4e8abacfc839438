"""The tests and recoveries that follow hits and wounds."""

from wartable.dice import D6
from wartable.effects.attack import build_check
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.events import Tested
from wartable.engine.marks import Note
from wartable.engine.rolling import roll, roll_check, throw
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.afflictions import degrees
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.leadership import characteristic_test, leadership
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import routine, run_routines
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.wargear_terms import CHARGED_UP, GearAct, GearFact, GearRoutine
from wartable.rulesets.hh2.wound_rolls import lowest
from wartable.rulesets.hh2.wound_terms import (
    BLINDED,
    CONCUSSED,
    FIRED_IN_SHOCK,
    REELING,
    SHOCKED,
    WoundQuantity,
    WoundRoutine,
    of_degree,
)
from wartable.table.ranges import reaches

REGENERATION = "regeneration"
FLASH_ON = 4
FLASH_REACH = 6.0
_CONCUSSED_UNTIL = Note("concussed until the end of turn", Lasts.BATTLE)


@routine(WoundRoutine.TEST_FOR_BLINDNESS)
def _test_for_blindness(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    has_initiative = any(battle.printed(model, Stat.I) for model in battle.kinds(unit))
    if has_initiative and not (yield from characteristic_test(battle, unit, Stat.I, frozenset({GearFact.BLIND_TEST}))):
        battle.give(unit, BLINDED, rule="Blind")


@routine(GearRoutine.FLASH)
def _flash(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """A roll for each model that has passed a save, while there is an enemy near it that could be blinded."""

    def is_exposed(enemy: Unit, model: int) -> bool:
        is_immune = BLINDED.on(enemy) or all(battle.allows(kind, GearAct.FLASH) for kind in battle.kinds(enemy))
        return not is_immune and reaches(battle.field, [model], enemy.models, FLASH_REACH)

    for model in battle.models_of(unit):
        if CHARGED_UP.on(model) and model.position is not None:
            exposed = [enemy for enemy in battle.enemies_of(unit.player) if is_exposed(enemy, model.id)]
            rule = battle.allows(model.id, GearAct.FLASH)
            if exposed and (yield from roll(battle, unit, D6, "flash", rule=rule)) >= FLASH_ON:
                for enemy in exposed:
                    yield from run_routines(battle, enemy, [WoundRoutine.TEST_FOR_BLINDNESS])


@routine(WoundRoutine.TEST_FOR_CONCUSSION)
def _test_for_concussion(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """One Leadership test, from which nothing exempts a unit. Failure lasts through the next Assault phase."""
    rule, state = "Concussive", battle.state
    against, modifiers = leadership(battle, unit, NO_FACTS)
    faces = yield from throw(battle, unit.player, "leadership", 2)
    passed = sum(faces) <= max(2, min(against, 11))
    battle.tell(Tested(unit.id, passed, tuple(faces), against, (rule, *modifiers), rule="Leadership test"))
    if not passed:
        concussed = of_degree(CONCUSSED, max(degrees(unit, REELING)))
        battle.give(unit, concussed, rule=rule)
        battle.note(unit, _CONCUSSED_UNTIL.about(concussed.name), state.turn + (state.phase == Phase.ASSAULT))


@routine(WoundRoutine.RECOVER_FROM_CONCUSSION)
def _recover_from_concussion(battle: HeresyBattle, unit: Unit) -> None:
    for degree in degrees(unit, CONCUSSED):
        concussed = of_degree(CONCUSSED, degree)
        if (_CONCUSSED_UNTIL.about(concussed.name).of(unit) or 0) <= battle.state.turn:
            battle.lift(unit, concussed, rule="Concussive")


@routine(WoundRoutine.RECOVER_FROM_SHOCK)
def _recover_from_shock(battle: HeresyBattle, unit: Unit) -> None:
    for model in battle.models_of(unit):
        if FIRED_IN_SHOCK.on(model):
            battle.lift(model, SHOCKED, rule="Shock Pulse")


@routine(WoundRoutine.REGENERATE)
def _regenerate(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """Only at the end of its own player's turn."""
    if unit.player != battle.state.active:
        return
    for model in battle.models_of(unit):
        is_hurt = 0 < model.wounds < battle.model_cards[model.id].wounds
        if is_hurt and (found := lowest(battle.in_force(model.id, WoundQuantity.REGENERATE_ON))):
            need, rule = found
            check = build_check(REGENERATION, rule, need, (), bool)
            if (yield from roll_check(battle, unit, check, [model.id], model=model.id))[0].outcome:
                battle.heal(model, 1, rule=rule)
